#pragma once

#include "overlay/paint.hpp"

namespace statescope::detail {

// A state's chip above a point of the game's window, behind all of ImGui's windows.
void PaintWorldLabel(const Names& names, StateId state, ImVec2 point);

}  // namespace statescope::detail
