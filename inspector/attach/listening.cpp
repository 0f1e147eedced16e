#include "attach/listening.hpp"

#include <stdexcept>

#include "attach/private_file.hpp"
#include "base/os.hpp"
#include "base/strings.hpp"
#include "remote/address.hpp"
#include "remote/handshake.hpp"
#include "remote/user_token.hpp"

namespace statescope::detail {
namespace {

// Returns 100 random bits, written in characters that are hard to misread.
std::string NewToken() {
  constexpr std::string_view kLetters = "abcdefghijkmnpqrstuvwxyz23456789";
  std::string token = RandomBytes(20);
  for (char& letter : token) letter = kLetters[static_cast<unsigned char>(letter) % kLetters.size()];
  return token;
}

// Reads the user's token, or makes one. Empty where no file can be kept private.
std::string ProvideUserToken() {
  for (const std::filesystem::path& file : UserTokenFiles()) {
    std::error_code ignored;
    std::filesystem::create_directory(file.parent_path(), ignored);
    // Two tools that start at once must end up with the same token.
    const os::FolderLock lock(file.parent_path());
    if (ReadTokenIn(file).empty()) {
      // The file is missing or unusable, as when other users could read it, so it is replaced with a new token.
      std::filesystem::remove(file, ignored);
      if (!WriteNewPrivateFile(file, NewToken() + "\n")) continue;
    }
    if (std::string token = ReadTokenIn(file); !token.empty()) return token;
  }
  return {};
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
  const bool takes_other_games = address || !starts_game;
  if (takes_other_games) {
    token = Trimmed(os::EnvironmentVariable("STATESCOPE_TOKEN"));
    token_source = TokenSource::Environment;
  }
  // The user's lasting token is used only on loopback. For other machines the token is printed and passed around, so a
  // new one is made.
  if (token.empty() && takes_other_games && endpoint.IsLoopback()) {
    token = ProvideUserToken();
    token_source = TokenSource::UsersFile;
  }
  if (token.empty()) {
    token = NewToken();
    token_source = TokenSource::MadeUp;
  }
}

std::string Listening::SettingsToType() const {
  const std::string address = endpoint.IsAny() ? "THIS_MACHINE_IP:" + std::to_string(endpoint.port)
                              : endpoint.Text() == ParseAddress("").endpoint.Text() ? "1"
                                                                                    : endpoint.Text();
  if (token_source == TokenSource::UsersFile) return "STATESCOPE_CONNECT=" + address;
  return "STATESCOPE_CONNECT=" + address +
         " STATESCOPE_TOKEN=" + (token_source == TokenSource::MadeUp ? token : "YOUR_TOKEN");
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
