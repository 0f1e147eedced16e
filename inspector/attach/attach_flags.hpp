// "[--listen [ADDRESS]] [-- GAME ARGS...]", which the viewer and the console share.
#pragma once

#include <CLI/CLI.hpp>
#include <optional>

namespace statescope::detail {

struct AttachFlags {
  // Takes what follows "--" as the game's command, and returns how many arguments are left for CLI11.
  int TakeGame(int argc, char** argv) {
    char** const mark = std::find(argv, argv + argc, std::string_view("--"));
    if (mark != argv + argc) game.assign(mark + 1, argv + argc);
    return static_cast<int>(mark - argv);
  }

  void AddTo(CLI::App& command) {
    command
        .add_option_function<std::string>(
            "--listen", [this](const std::string& given) { address = given; },
            "Wait for games here; 127.0.0.1:17357 if left out. Beyond this machine, a game needs the token that is "
            "printed")
        ->expected(0, 1)
        ->option_text("[ADDRESS]");
    command.footer("After --, a game and its arguments: it is started, attached, and ended with this program.");
  }

  std::optional<std::string> address;
  std::vector<std::string> game;
};

}  // namespace statescope::detail
