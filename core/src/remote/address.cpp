#include "remote/address.hpp"

#include <algorithm>
#include <charconv>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

struct Parts {
  std::string_view host;
  std::optional<std::string_view> port{};
};

Parts Split(std::string_view text) {
  if (!text.empty() && text.find_first_not_of(kDecimalDigits) == std::string_view::npos) return {{}, text};
  if (text.size() > 2 && text.front() == '[') {
    if (text.back() == ']') return {text.substr(1, text.size() - 2)};
    if (const std::size_t end = text.find("]:"); end != std::string_view::npos)
      return {text.substr(1, end - 1), text.substr(end + 2)};
  }
  if (std::count(text.begin(), text.end(), ':') != 1) return {text};
  return {text.substr(0, text.find(':')), text.substr(text.find(':') + 1)};
}

}  // namespace

ParsedAddress ParseAddress(std::string_view text) {
  text = Trimmed(text);
  const auto refuse = [&](const char* why) {
    return ParsedAddress{{}, "\"" + Printable(Cut(text, 100)) + "\": " + why};
  };
  const Parts parts = Split(text);
  std::uint16_t port = kDefaultPort;
  if (parts.port) {
    const char* const last = parts.port->data() + parts.port->size();
    const auto [end, error] = std::from_chars(parts.port->data(), last, port);
    if (error != std::errc() || end != last)
      return refuse("the port must be a number up to 65535, as in 127.0.0.1:17357");
  }
  const bool is_local = parts.host.empty() || SameName(parts.host, "localhost");
  const std::optional<os::Endpoint> endpoint = os::Endpoint::Of(is_local ? "127.0.0.1" : std::string(parts.host), port);
  if (endpoint && text.find('\0') == std::string_view::npos) return {*endpoint, {}};
  return refuse(
      "the host must be numeric, as in 192.168.1.20:17357, or localhost; looking up a name could block the game");
}

}  // namespace statescope::detail
