#include "views/event_row.hpp"

#include "analysis/transitions.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"

namespace statescope::detail {
namespace {

std::string CauseText(const History& history, const EventRow& row) {
  const auto with_text = [&](const char* word) { return word + (row.text.empty() ? "" : ": " + row.text); };
  switch (row.event.Kind()) {
    case EventKind::Sampled:
      return with_text("sampled");
    case EventKind::Forced:
      return "forced by the user";
    case EventKind::Loaded:
    case EventKind::SampledLoaded:
      return with_text("loaded");
    case EventKind::Lost:
      return "lost: overwritten by " + history.names.NameOf(history.names.StateAt(row.event.Extra()));
    case EventKind::Cancelled:
      return with_text("cancelled");
    case EventKind::Note:
    case EventKind::LinkedNote:
      return with_text("note");
    case EventKind::Mispredicted:
      return "mispredicted: it was in this state before the rollback";
    case EventKind::Resumed:
      return with_text("resumed");
    case EventKind::Placed:
      if (history.names.StateAt(row.event.Where()) != 0) return row.text;
      if (row.event.BeginsMutedGap()) return "muted from here: its changes are not kept";
      return row.event.Where() != 0 ? with_text("left for no state") : "ended";
    case EventKind::Frozen:
      return "frozen by the user";
    case EventKind::Thawed:
      return "thawed by the user";
    case EventKind::SteppedAlone:
      return "stepped alone by the user";
    default:
      return row.text;
  }
}

}  // namespace

EventRow RowFor(const History& history, const Folds& folds, const MachineLog& machine, const Series& series,
                Stay events, bool is_fold) {
  const Series& visits = machine.visits;
  EventRow row;
  row.machine = machine.id;
  row.event = series[events.first];
  row.text = ReadReason(history, row.event.Text()).Text();
  row.count = events.count;
  row.last = series[events.first + events.count - 1].at;
  if (row.event.Kind() == EventKind::LinkedNote) row.text = (row.link = CauseIn(history, row.event)).text;
  if (!row.event.IsVisit()) {
    row.from = history.names.StateAt(visits.SiteBefore(visits.CountUntil(row.event.at)));
    return row;
  }
  row.from = row.event.IsTransition() ? StateBefore(history, series, events.first)
                                      : history.names.StateAt(series.SiteBefore(events.first));
  row.is_fold = is_fold;
  // Counting the steps reads each of them, which a long stay is spared unless it may have repeats.
  constexpr std::size_t kMostCounted = 128;
  if (is_fold && (events.count <= kMostCounted || folds.HasRepeats(machine.type)))
    row.count = CountSteps(history, machine, events);
  if (const std::vector<Cause> causes = CausesOf(history, machine, events.first); !causes.empty()) {
    row.text += (row.text.empty() ? "" : ", ") + Joined(causes);
    row.link = causes.back();
  }
  if (events.first > 0 && !IsRepeat(history, machine, events.first)) {
    const std::size_t began = FirstOfStay(history, machine, events.first - 1);
    // Leave the length out after a fold, whose own row shows it, and after a stay whose start was dropped.
    if (!folds.Continues(history.names, machine, began) && !IsStartUnknown(history, machine, began))
      row.stayed = row.event.Frame() - series[began].Frame();
  }
  if (row.count > 1) row.partner = history.names.StateAt(series[events.first + 1].Where());
  return row;
}

std::string WhyOf(const History& history, const EventRow& row) {
  std::string cause = CauseText(history, row);
  if (row.count == 1) return cause;
  if (row.is_fold)
    return Counted(row.count, "step") + " to frame " + std::to_string(FrameOf(row.last)) +
           (cause.empty() ? "" : ": " + cause);
  std::string repeats = "\xC3\x97" + Grouped(row.count);  // The multiplication sign is in every ImGui font.
  if (row.event.IsVisit()) {
    const bool reenters = row.partner == history.names.StateAt(row.event.Where());
    repeats += reenters ? ", re-entered" : ", flapping with " + history.names.NameOf(row.partner);
  }
  return cause.empty() ? repeats : repeats + (row.event.IsVisit() ? ": " : " ") + cause;
}

std::string RowText(const History& history, const EventRow& row) {
  const Names& names = history.names;
  const MachineLog* const machine = history.machines.ById(row.machine);
  std::string text = std::to_string(row.event.Frame());
  for (const std::string& column :
       {machine != nullptr ? LabelOf(history, *machine) : "", names.NameOf(row.from),
        names.NameOf(names.StateAt(row.event.Where())), row.stayed ? std::to_string(*row.stayed) : "",
        WhyOf(history, row), names.PlaceOf(row.event.Where())}) {
    text += "\t" + Printable(column);
  }
  return text;
}

}  // namespace statescope::detail
