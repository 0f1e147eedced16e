// The console is `statescope debug`, a prompt that debugs one attached game. Target holds the connection and reports
// what the game does, and Commands carries out what is typed.
//
// The input may be a person or a script. Each command therefore waits until the game has carried it out, so that a
// script gives the same result however fast the game runs. Input is read on another thread, so that the game is served
// while the prompt waits.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace statescope::detail {

// How a script ended. A session at a terminal always ends as Fine.
enum class ConsoleOutcome { Fine, GameCrashed, Mistake };

// Runs the console until the user quits or the input ends. Throws if it cannot start.
ConsoleOutcome RunConsole(const std::optional<std::string>& address, const std::vector<std::string>& game);

}  // namespace statescope::detail
