#pragma once

#include <map>

#include "overlay/compat.hpp"
#include "overlay/subject.hpp"
#include "views/machine_list.hpp"

namespace statescope::detail {

// Lets a gamepad pause, step and select a machine. Both bumpers must be held, since the game reads the same buttons.
class Gamepad {
 public:
  void Update(Subject& subject, Selection& selection, const ListOptions& list);

 private:
  bool Pressed(compat::PadButton button, bool repeats);

  std::map<compat::PadButton, float> m_seconds_held;  // A button that is up has no entry.
  int m_read_in = -2;                                 // The ImGui frame in which the buttons were last read.
  bool m_listens = false;
};

}  // namespace statescope::detail
