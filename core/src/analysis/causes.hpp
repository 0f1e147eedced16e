// Who caused a transition: the linked notes that belong to it.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// "hit by Archer 2"
struct Cause {
  Moment at = 0;
  MachineId machine = 0;  // The other machine, or 0 if History does not have it.
  std::string text;
};

// `mark` must be a linked note.
Cause CauseIn(const History& history, const Event& mark);
// The last few linked notes that led to that visit, oldest first.
std::vector<Cause> CausesOf(const History& history, const MachineLog& machine, std::size_t visit);
// "hit by Archer 2, hit by Archer 3"
std::string Joined(const std::vector<Cause>& causes);

// As Event::Repeats, but the values that a condition puts in a reason may differ.
bool IsAlike(const History& history, const Event& a, const Event& b);

}  // namespace statescope::detail
