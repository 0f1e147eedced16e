// The rules that settle a hint.
#pragma once

#include "analysis/hints.hpp"

namespace statescope::detail {

// Each of these covers the whole type of the hint's machine.
Rule LimitRuleFor(const History& history, const HintEntry& hint);
Rule IdleRuleFor(const History& history, const HintEntry& hint);
Rule DismissalOf(const History& history, const HintEntry& hint);
// The call that sets one of those rules in every run: statescope::MarkIdle("Door", "S_CLOSED");
std::string CodeFor(const Rule& rule);

}  // namespace statescope::detail
