#pragma once

#include "base/os_socket.hpp"

namespace statescope::detail {

constexpr std::uint16_t kDefaultPort = 17357;

struct ParsedAddress {
  os::Endpoint endpoint;
  std::string fault;  // Why the text is not an address. It is empty on success.
};

// Parses "host:port", "host", ":port", "port" or "[::1]:port". The host defaults to this machine, and the port to
// kDefaultPort.
ParsedAddress ParseAddress(std::string_view text);

}  // namespace statescope::detail
