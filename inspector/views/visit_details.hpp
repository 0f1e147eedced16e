// What the timeline and the state chips say about the visit or the mark under the pointer. Every text here is
// printable.
#pragma once

#include "analysis/causes.hpp"
#include "analysis/folds.hpp"
#include "analysis/phrases.hpp"
#include "views/spans.hpp"

namespace statescope::detail {

struct VisitDetails {
  Event visit;
  StateId state = 0;
  StateId from = 0;  // 0 for a machine's first visit, and after a load.
  std::string tooltip;
};
// Describes the visit of that span which the machine was in at that frame.
VisitDetails FindVisitInSpan(const History& history, const Folds& folds, const MachineLog& machine, const Span& span,
                             std::uint64_t frame);

struct CausedChange {
  std::uint64_t frame = 0;
  std::vector<Cause> causes;
};
// Returns the machine's last change up to that moment. It has no causes if there was no change.
CausedChange FindCausedChange(const History& history, const MachineLog& machine, Moment at);

std::string TooltipOfMark(const History& history, const Event& mark);
std::string TooltipOfJump(const TimeJump& jump);
// "S_CHASE, asked for at guard.cpp:62: saw the player". The site and the reason may be 0.
std::string TooltipOfState(const History& history, StateId state, SiteId site, TextId reason);

}  // namespace statescope::detail
