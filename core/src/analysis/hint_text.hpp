// Hints in plain sentences.
#pragma once

#include "analysis/hints.hpp"

namespace statescope::detail {

// The kind of problem that the hint would be if it were certain. Silencing that kind hides the hint too.
ProblemKind ProblemKindOf(const HintEntry& hint);
// The guess, and then the facts that it rests on.
std::string Message(const History& history, const HintEntry& hint);
std::vector<Problem> ListHints(const History& history);

}  // namespace statescope::detail
