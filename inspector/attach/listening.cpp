#include "attach/listening.hpp"

#include <stdexcept>

#include "base/os.hpp"
#include "base/strings.hpp"
#include "remote/address.hpp"
#include "remote/handshake.hpp"

namespace statescope::detail {
namespace {

// 100 bits, in letters that are hard to misread.
std::string NewToken() {
  constexpr std::string_view kLetters = "abcdefghijkmnpqrstuvwxyz23456789";
  std::string token = RandomBytes(20);
  for (char& letter : token) letter = kLetters[static_cast<unsigned char>(letter) % kLetters.size()];
  return token;
}

}  // namespace

Listening::Listening(const std::optional<std::string>& address, bool starts_game) {
  const ParsedAddress parsed = ParseAddress(address.value_or(starts_game ? ":0" : ""));
  if (!parsed.fault.empty()) throw std::runtime_error("--listen " + parsed.fault);
  endpoint = parsed.endpoint;
  socket = os::Socket::Listen(endpoint);
  if (!socket.IsOpen()) {
    throw std::runtime_error("cannot listen on " + endpoint.Text() + ": " +
                             (socket.FoundPortBusy()
                                  ? "the port is busy, perhaps with another viewer; --listen takes another port"
                                  : socket.Error().message()));
  }
  endpoint.port = socket.LocalPort();
  if (address || !starts_game) token = Trimmed(os::EnvironmentVariable("STATESCOPE_TOKEN"));
  token_is_users = !token.empty();
  if (token.empty() && (starts_game || !endpoint.IsLoopback())) token = NewToken();
}

std::string Listening::SettingsToType() const {
  const std::string address = endpoint.IsAny() ? "THIS_MACHINE_IP:" + std::to_string(endpoint.port)
                              : endpoint.Text() == ParseAddress("").endpoint.Text() ? "1"
                                                                                    : endpoint.Text();
  return "STATESCOPE_CONNECT=" + address +
         (token.empty() ? "" : " STATESCOPE_TOKEN=" + (token_is_users ? "YOUR_TOKEN" : token));
}

std::map<std::string, std::string> Listening::Environment(bool waits_to_start,
                                                          const std::vector<Breakpoint>& breakpoints) const {
  std::string lines;
  for (const Breakpoint& breakpoint : breakpoints) lines += breakpoint.ToLine() + "\n";
  const std::string loopback = (endpoint.is_v6 ? "[::1]:" : "127.0.0.1:") + std::to_string(endpoint.port);
  return {{"STATESCOPE_CONNECT", endpoint.IsAny() ? loopback : endpoint.Text()},
          {"STATESCOPE_TOKEN", token},
          {"STATESCOPE_LAUNCH", waits_to_start ? "wait" : "run"},
          {"STATESCOPE_LAUNCH_BREAKPOINTS", lines}};
}

}  // namespace statescope::detail
