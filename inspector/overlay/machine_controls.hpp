#pragma once

#include "overlay/subject.hpp"

namespace statescope::detail {

// The selected machine's name, and the buttons that freeze, step and force it.
void DrawMachineControls(Subject& subject, const Selection& selection, const MachineLog& machine);

void ToggleFreeze(Subject& subject, const MachineLog& machine);
// One menu entry, disabled where the state cannot be forced.
void DrawForceEntry(Subject& subject, const MachineLog& machine, StateId state, const std::string& text);

}  // namespace statescope::detail
