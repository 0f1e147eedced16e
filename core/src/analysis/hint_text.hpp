// Hints in plain sentences, and the rules that settle them.
#pragma once

#include "analysis/hints.hpp"

namespace statescope::detail {

// The kind of problem that the hint would be if it were certain. Silencing that kind hides the hint too.
ProblemKind ProblemKindOf(const HintEntry& hint);
// The guess, and then the facts that it rests on.
std::string Message(const History& history, const HintEntry& hint);
std::vector<Problem> ListHints(const History& history);

// Each of these covers the whole type of the hint's machine.
Rule LimitRuleFor(const History& history, const HintEntry& hint);
Rule IdleRuleFor(const History& history, const HintEntry& hint);
Rule DismissalOf(const History& history, const HintEntry& hint);
// The call that sets one of those rules in every run: statescope::MarkIdle("Door", "S_CLOSED");
std::string CodeFor(const Rule& rule);

}  // namespace statescope::detail
