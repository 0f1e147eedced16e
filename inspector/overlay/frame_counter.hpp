#pragma once

namespace statescope::detail {

// From now on, tells the game of each frame of the current ImGui context. The hooks for that are taken out again
// when this module unloads.
void CountUiFrames();

}  // namespace statescope::detail
