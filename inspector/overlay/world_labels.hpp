#pragma once

#include "overlay/paint.hpp"
#include "overlay/subject.hpp"

namespace statescope::detail {

// A state's chip above a point of the game's window, behind all of ImGui's windows. The machine's name goes above that
// if `is_named`, or while the pointer is on the chip. Returns whether the chip was clicked.
bool DrawWorldLabel(const History& history, const MachineLog& machine, StateId state, ImVec2 point, bool is_named);

}  // namespace statescope::detail
