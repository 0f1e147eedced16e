// The one place that starts a process: an editor for the overlay, or a game for a tool. What happens afterwards
// differs, and belongs to Launched and to Child. It is written against the OS alone, since it is compiled into users'
// games.
//
// Each platform's Spawn is inline, in spawn_posix.hpp or spawn_windows.hpp, so that a tool can use it with or without
// linking the overlay.
#pragma once

#include <map>
#include <string>

namespace statescope::detail::os {

// What the new process has in common with this one.
enum class Sharing {
  Terminal,  // It reads our input, writes to our output, and gets our Ctrl-C.
  Output,    // It only writes to our output.
  Nothing,   // It has none of our files, and may outlive us. Its program must be given by an absolute path.
};

// Variables that are added to our own environment, or that replace ours of the same name.
using AddedVariables = std::map<std::string, std::string>;

}  // namespace statescope::detail::os
