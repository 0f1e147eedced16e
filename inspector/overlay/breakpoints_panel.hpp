#pragma once

#include "overlay/subject.hpp"

namespace statescope::detail {

void DrawBreakpoints(Subject& subject);

// Whether the user, and not the game's code, has set one with this condition.
bool HasBreakpoint(const Subject& subject, const Breakpoint& condition);
void ToggleBreakpoint(Subject& subject, Breakpoint condition);

}  // namespace statescope::detail
