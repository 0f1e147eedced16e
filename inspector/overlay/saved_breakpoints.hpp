#pragma once

#include "controls/controls.hpp"

namespace statescope::detail {

// Keeps the overlay's breakpoints and ImGui's ini file in step. Call once a frame.
void SyncSavedBreakpoints(Controls& controls, bool is_new_session);

}  // namespace statescope::detail
