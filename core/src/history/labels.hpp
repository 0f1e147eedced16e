// What a machine is called on screen, and which machines a name that the user typed means.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// The machine's name, with a number where several machines have that name: "Guard #2".
std::string LabelOf(const History& history, const MachineLog& machine);
// The label, after its parent's where that is needed to tell whose it is: "Actor #3's Gun #17".
std::string FullLabelOf(const History& history, const MachineLog& machine);
// Whether that is the machine's name, label or type, in any letter case. An empty name matches every machine.
bool IsCalled(const History& history, const MachineLog& machine, std::string_view name);
// The machines for which IsCalled() is true, in order of creation.
std::vector<const MachineLog*> MachinesCalled(const History& history, std::string_view name);

}  // namespace statescope::detail
