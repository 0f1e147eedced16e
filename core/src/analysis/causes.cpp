#include "analysis/causes.hpp"

#include "history/labels.hpp"
#include "history/linked_note.hpp"
#include "history/reason.hpp"

namespace statescope::detail {

namespace {

// Whether the mark lies between that visit and the one before. A capture of format 2 may have lost the order of visits
// within their frames, and then no note is taken as a cause.
bool LeadsUpTo(const Series& visits, std::size_t visit, const Event& mark) {
  const std::size_t first = visits.CountBefore(StartOf(mark.Frame()));
  const bool has_lost_order =
      first < visits.size() && visits[first].IsTransition() && visits[first].at == StartOf(mark.Frame());
  // A visit that was dropped may have come between them.
  if (has_lost_order || (first == 0 && visits.Lost() != 0 && visit == 0)) return false;
  return visits.CountBefore(mark.at) == visit;
}

}  // namespace

Cause CauseIn(const History& history, const Event& mark) {
  const LinkedNote note = LinkedNote::Unpack(history.TextOf(mark.Text()));
  const MachineLog* const other = history.machines.ById(note.machine);
  return {mark.at, other != nullptr ? other->id : 0,
          std::string(note.text) + (note.text.empty() || note.label.empty() ? "" : " ") +
              (other != nullptr ? LabelOf(history, *other) : std::string(note.label))};
}

std::vector<Cause> CausesOf(const History& history, const MachineLog& machine, std::size_t visit) {
  constexpr std::size_t kMostCauses = 4;
  const Series& marks = machine.Marks();
  const Event entry = machine.visits[visit];
  std::vector<Cause> causes;
  if (marks.empty() || !entry.IsEdge() || entry.Kind() == EventKind::Forced) return causes;
  const Moment since = visit > 0 ? machine.visits[visit - 1].at : 0;
  const std::size_t end = marks.CountUntil(entry.at);
  for (std::size_t i = end; i > 0 && end - i < LinkedNote::kMostAwaiting && causes.size() < kMostCauses; --i) {
    const Event mark = marks[i - 1];
    if (mark.at < since || mark.Kind() == EventKind::Cancelled) break;
    if (mark.Kind() != EventKind::LinkedNote || !LeadsUpTo(machine.visits, visit, mark)) continue;
    if (LinkedNote::AwaitsUpdate(mark) || entry.RequestFrame() <= mark.Frame() + mark.Extra())
      causes.insert(causes.begin(), CauseIn(history, mark));
  }
  return causes;
}

std::string Joined(const std::vector<Cause>& causes) {
  std::string text;
  for (std::size_t i = 0; i < causes.size(); ++i) {
    if (i == 0 || causes[i].text != causes[i - 1].text) text += (i != 0 ? ", " : "") + causes[i].text;
  }
  return text;
}

bool IsAlike(const History& history, const Event& a, const Event& b) {
  if (a.Repeats(b)) return true;
  if (a.Kind() != b.Kind() || a.Where() != b.Where()) return false;
  if (a.Kind() == EventKind::LinkedNote) return a.Text() == b.Text();
  return (a.IsVisit() || a.Extra() == b.Extra()) && IsSameReason(history, a.Text(), b.Text());
}

}  // namespace statescope::detail
