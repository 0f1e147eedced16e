#pragma once

#include <functional>
#include <statescope/history.hpp>

#include "history/reason.hpp"

namespace statescope::detail {

// Calls `visit` for every transition of every machine, oldest first.
void ForEachTransition(const History& history, const std::function<void(const Transition&)>& visit);

// The state that a visit came from. It is 0 for a machine's first visit, and after a load.
inline StateId StateBefore(const History& history, const Series& visits, std::size_t index) {
  return visits[index].IsEdge() ? history.names.StateAt(visits.SiteBefore(index)) : StateId{0};
}

// Whether a stack was emptied and refilled in that visit's frame, which reads as one change from state to state.
inline bool Replaces(const History& history, const Series& visits, std::size_t index) {
  return index > 0 && index < visits.size() && visits[index].IsEdge() && visits[index - 1].Text() == 0 &&
         visits[index - 1].Frame() == visits[index].Frame() && history.names.StateAt(visits[index - 1].Where()) == 0;
}

// The cause of a visit in words. It leaves out the conditions that merely held.
inline std::string ReasonOf(const History& history, const Event& visit) {
  if (visit.IsResumed() && visit.Text() == 0) return "resumed";
  return visit.Kind() == EventKind::Forced ? "forced by the user" : ReadReason(history, visit.Text()).cause;
}

struct Totals {
  std::uint64_t kept = 0;  // How many transitions History still has.
  std::uint64_t lost = 0;
  std::uint64_t lost_others = 0;  // How many notes, lost requests and watched values were dropped.
  bool is_partial = false;        // An unknown number more were in a part of the file that could not be read.
  bool is_lost_at_most = false;   // Some of the dropped events may have been in frames that were taken back.
  bool has_muted = false;
};
Totals CountTotals(const History& history);
// The machine that entered a state most recently, or null if none has.
const MachineLog* LastToEnter(const History& history);
// "12,480 transitions kept, none dropped". It avoids the word "lost", which users know from lost requests.
std::string Describe(const Totals& totals);

}  // namespace statescope::detail
