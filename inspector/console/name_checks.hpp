// Looks up the names that a user types. If there is no such name in the run, the message suggests the nearest one.
#pragma once

#include <optional>

#include "commands/breakpoint.hpp"
#include "console/words.hpp"
#include "history/history.hpp"

namespace statescope::detail {

// These throw if nothing has that name.
std::vector<const MachineLog*> RequireMachines(const History& history, const std::string& name);
std::vector<const MachineLog*> RequireLiveMachines(const History& history, const std::string& name);
StateId StateCalled(const History& history, TypeId type, const std::string& name);

struct NameWarning {
  std::string Text() const { return fact + nearest.advice; }

  std::string fact;
  Nearest nearest;
};
// Empty if the run has had the breakpoint's machine and state.
std::optional<NameWarning> NameWarningFor(const History& history, const Breakpoint& breakpoint);

}  // namespace statescope::detail
