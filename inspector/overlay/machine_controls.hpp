#pragma once

#include "overlay/subject.hpp"

namespace statescope::detail {

// The selected machine's name, and the buttons that freeze, step and force it.
void DrawMachineControls(Subject& subject, Selection& selection, const MachineLog& machine);

void ToggleFreeze(Subject& subject, const MachineLog& machine);

}  // namespace statescope::detail
