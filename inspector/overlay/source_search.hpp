// Finds a source file on this machine, by the name that the compiler gave it. That name is often relative to a folder
// that nobody recorded, or absolute on the machine that built the game.
#pragma once

#include "overlay/launch.hpp"
#include "views/source_folders.hpp"

namespace statescope::detail {

// Looks in the folders that the user has named for this program, and then near the game's working folder and its
// executable.
os::LocalFile FindSource(const History& history, std::string_view file);

// If the file is in that folder, FindSource looks there from now on, in later runs too. Otherwise it returns why not.
std::string RememberSourceFolder(const History& history, std::string_view file, std::string_view folder);

struct Excerpt {
  int first_line = 0;
  std::vector<std::string> lines;
  std::string fault;
};
Excerpt ReadExcerpt(std::string_view path, int line, int context);

}  // namespace statescope::detail
