// Checks and completes the names in a breakpoint, by what the run has shown so far. A misspelt name would otherwise
// just never stop the game. The overlay and the console both ask here, and each words the answer in its own way.
#pragma once

#include <optional>
#include <set>

#include "commands/breakpoint.hpp"
#include "history/history.hpp"

namespace statescope::detail {

enum class NameOfA { Machine, State, Watch, Value, Condition };

// Returns the types that have this name, even if none of their machines is kept, and the types of the machines that
// have it. An empty name means every type.
std::set<TypeId> TypesCalled(const History& history, const std::string& name);
// Returns 0 if the type has no such state. An exact match wins over one that differs in letter case.
StateId FindStateCalled(const History& history, TypeId type, const std::string& name);

// Returns the names that contain `typed`, the likeliest first, within the machines and the watch that `scope` names.
std::vector<std::string> Completions(const History& history, const Breakpoint& scope, NameOfA what,
                                     std::string_view typed);

struct UnseenName {
  NameOfA what;
  std::string name;
};
// Returns the first part of the breakpoint that matches nothing in the run.
std::optional<UnseenName> FindUnseenName(const History& history, const Breakpoint& breakpoint);
// Describes FindUnseenName's result, as in "no state of that name seen yet". It is empty if every name matches.
std::string ShortNameWarning(const History& history, const Breakpoint& breakpoint);

}  // namespace statescope::detail
