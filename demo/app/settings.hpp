#pragma once

#include <string>
#include <utility>
#include <variant>

#include "game/world.hpp"

namespace demo {

struct Settings {
  Options game;
  std::uint64_t frames = 0;  // 0 plays until the window is closed.
  bool paused = false;
  bool fast = false;
  bool story = false;
  std::string screenshot;
  std::string capture;
  std::string font;
  float scale = 0;
  std::pair<int, int> size{1280, 940};
};

// Returns an exit code instead of settings if help was asked for, or a flag was wrong.
std::variant<Settings, int> ParseFlags(int argc, char** argv);

}  // namespace demo
