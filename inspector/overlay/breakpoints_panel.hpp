#pragma once

#include "overlay/subject.hpp"

namespace statescope::detail {

void DrawBreakpoints(Subject& subject);

// The overlay's own breakpoint with this condition, if there is one.
bool HasBreakpoint(const Subject& subject, const Breakpoint& condition);
void ToggleBreakpoint(Subject& subject, Breakpoint condition);

}  // namespace statescope::detail
