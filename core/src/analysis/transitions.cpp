#include "analysis/transitions.hpp"

#include <queue>

#include "base/strings.hpp"

namespace statescope::detail {

void ForEachTransition(const History& history, const std::function<void(const Transition&)>& visit) {
  struct Entry {
    Moment at;
    const MachineLog* machine;
    std::size_t index;
  };
  // The queue has one entry for each machine, since all the events unpacked would take many times the budget.
  const auto is_later = [](const Entry& a, const Entry& b) {
    return a.at != b.at ? a.at > b.at : a.machine->id > b.machine->id;
  };
  std::priority_queue<Entry, std::vector<Entry>, decltype(is_later)> entries(is_later);
  history.machines.All().ForEach([&](const MachineLog& machine) {
    if (!machine.visits.empty()) entries.push({machine.visits[0].at, &machine, 0});
  });

  const Names& names = history.names;
  Transition transition;
  while (!entries.empty()) {
    const Entry entry = entries.top();
    entries.pop();
    const Series& visits = entry.machine->visits;
    if (entry.index + 1 < visits.size()) entries.push({visits[entry.index + 1].at, entry.machine, entry.index + 1});
    const Event event = visits[entry.index];
    if (!event.IsTransition()) continue;
    transition.frame = event.Frame();
    transition.machine = history.NameOf(*entry.machine);
    transition.machine_id = entry.machine->id;
    transition.from = names.NameOf(StateBefore(history, entry.machine->visits, entry.index));
    transition.to = names.NameOf(names.StateAt(event.Where()));
    transition.reason = ReasonOf(history, event);
    transition.file = names.FileAt(event.Where());
    transition.line = names.Sites()[event.Where()].line;
    transition.sampled = event.IsSampled();
    transition.resumed = event.IsResumed();
    visit(transition);
  }
}

Totals CountTotals(const History& history) {
  Totals totals{0, history.machines.dropped_transitions, 0, history.is_partial};
  totals.is_lost_at_most = history.MayHaveDroppedUnborn();
  totals.has_muted = !history.rules.muted.empty();
  history.machines.All().ForEach([&](const MachineLog& machine) {
    const Series& visits = machine.visits;
    totals.is_lost_at_most |= visits.IsLostAtMost() || machine.Marks().IsLostAtMost();
    totals.lost += visits.Lost();
    totals.lost_others += machine.Marks().Lost();
    for (const auto& watch : machine.Watches()) {
      totals.lost_others += watch->samples.Lost();
      totals.is_lost_at_most |= watch->samples.IsLostAtMost();
    }
    totals.kept += visits.size();
    if (machine.placed == Placed::Never) return;
    for (std::size_t i = 0; i < visits.size() && (i == 0 || machine.placed == Placed::Anywhere); ++i)
      totals.kept -= visits[i].IsTransition() ? 0 : 1;
  });
  return totals;
}

const MachineLog* LastToEnter(const History& history) {
  const MachineLog* last = nullptr;
  history.machines.All().ForEach([&](const MachineLog& machine) {
    if (!machine.visits.empty() && (last == nullptr || last->visits.back().at < machine.visits.back().at))
      last = &machine;
  });
  return last;
}

std::string Describe(const Totals& totals) {
  std::string text = Counted(totals.kept, "transition") + " kept";
  if (totals.lost != 0 || totals.lost_others != 0) {
    const std::string others =
        totals.lost_others != 0 ? " and " + Grouped(totals.lost_others) + " notes and values" : "";
    text += (totals.is_lost_at_most ? ", up to " : ", ") + Grouped(totals.lost) + " older ones" + others +
            " dropped to stay in the memory budget";
  } else if (!totals.is_partial && !totals.has_muted) {
    text += ", none dropped";
  }
  if (totals.has_muted) text += "; muted ones are not counted";
  return totals.is_partial ? text + "; more may be missing, since the capture is partial" : text;
}

}  // namespace statescope::detail
