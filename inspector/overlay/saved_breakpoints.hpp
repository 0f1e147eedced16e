#pragma once

#include <set>

#include "controls/controls.hpp"

namespace statescope::detail {

// Keeps the overlay's breakpoints and ImGui's settings in step.
class SavedBreakpoints {
 public:
  // Call once a frame.
  void Sync(Controls& controls);

 private:
  std::set<std::string> m_lines;  // As of the last call. Any other in the settings has just been loaded.
  bool m_has_imported = false;
};

}  // namespace statescope::detail
