#pragma once

#include "base/os_socket.hpp"

namespace statescope::detail {

constexpr std::uint16_t kDefaultPort = 17357;

struct ParsedAddress {
  os::Endpoint endpoint;
  std::string fault;  // Empty if it is an address.
};

// "host:port", "host", ":port", "port" or "[::1]:port". What is left out is this machine, or the default port.
ParsedAddress ParseAddress(std::string_view text);

}  // namespace statescope::detail
