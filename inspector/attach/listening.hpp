// Where a tool listens, and what a game must be told to reach it.
#pragma once

#include <map>

#include "base/os_socket.hpp"
#include "commands/breakpoint.hpp"

namespace statescope::detail {

struct Listening {
  // With no address, it listens on the default port, or on a free one if the tool starts the game. Throws if it cannot.
  Listening(const std::optional<std::string>& address, bool starts_game);

  // Returns the variables that a user sets to attach a game, such as "STATESCOPE_CONNECT=1". The token is included
  // unless a game can find it by itself.
  std::string SettingsToType() const;
  // Returns the variables for a game that this tool starts.
  std::map<std::string, std::string> Environment(bool waits_to_start,
                                                 const std::vector<Breakpoint>& breakpoints = {}) const;

  os::Endpoint endpoint;
  os::Socket socket;
  std::string token;
  enum class TokenSource { Environment, UsersFile, MadeUp };
  TokenSource token_source = TokenSource::MadeUp;
};

}  // namespace statescope::detail
