#pragma once

#include <set>

#include "views/current_game.hpp"

namespace statescope::detail {

// Keeps the overlay's breakpoints and ImGui's settings in step.
class SavedBreakpoints {
 public:
  // Call once a frame.
  void Sync(CurrentGame& game);

 private:
  // Every breakpoint line that has been in use, so any other line in the settings must have just been loaded. The lines
  // of removed breakpoints stay here, since a second ImGui context still holds them until it is next drawn.
  std::set<std::string> m_known_lines;
  bool m_has_imported = false;
};

}  // namespace statescope::detail
