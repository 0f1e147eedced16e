#include "views/faults.hpp"

#include "analysis/problem_text.hpp"
#include "base/strings.hpp"
#include "history/stays.hpp"
#include "indexing/problem_finder.hpp"

namespace statescope::detail {

namespace {

using FaultKey = std::tuple<ProblemKind, TypeId, std::uint16_t, std::uint16_t>;

// Problems with equal keys are one fault. Lost Gotos are told apart by source line, while flapping and off-chart edges
// are told apart by state, whichever line entered it.
FaultKey FaultKeyOf(const Names& names, const ProblemEntry& problem) {
  const StateId state = names.StateAt(problem.site);
  const StateId other = names.StateAt(problem.other);
  switch (problem.kind) {
    case ProblemKind::LostGoto:
      return {problem.kind, problem.type, problem.site, problem.other};
    case ProblemKind::Flapping:
      return {problem.kind, problem.type, std::min(state, other), std::max(state, other)};
    case ProblemKind::OffChart:
      return {problem.kind, problem.type, state, other};
    case ProblemKind::GotoNowChain:
      return {problem.kind, problem.type, 0, 0};
    default:
      return {problem.kind, problem.type, state, 0};
  }
}

void AddBouts(const History& history, const MachineLog& machine, const ProblemEntry& problem,
              std::vector<Fault::Occurrence>& found) {
  const Series& visits = machine.visits;
  const std::size_t end = visits.CountUntil(EndOf(FrameOf(problem.last)));
  std::size_t start = visits.CountBefore(problem.first);
  for (std::size_t stay = start, stays = 1; stay < end; ++stays) {
    const std::size_t next = FirstAfterStay(history, machine, stay);
    if (next >= end || visits[next].Frame() - visits[stay].Frame() > problem.frames) {
      if (stays >= kFlappingChanges) found.push_back({visits[start].at, machine.id});
      start = next;
      stays = 0;
    }
    stay = next;
  }
}

void AddEdgesTaken(const MachineLog& machine, const ProblemEntry& problem, std::vector<Fault::Occurrence>& found) {
  const Series& visits = machine.visits;
  for (std::size_t index = 0; index < visits.size(); ++index) {
    const Event visit = visits[index];
    if (Event::IsOrdinary(visit.Kind()) && visit.Where() == problem.site && visits.SiteBefore(index) == problem.other)
      found.push_back({visit.at, machine.id});
  }
}

}  // namespace

std::string Fault::Identity(const History& history) const {
  const Names& names = history.names;
  const auto [kind, type, a, b] = FaultKeyOf(names, first);
  const auto name = [&](std::uint16_t id) {
    return names.NameOf(first.kind == ProblemKind::LostGoto ? names.StateAt(id) : id);
  };
  std::string one = name(a);
  std::string other = name(b);
  if (kind == ProblemKind::Flapping && other < one) one.swap(other);
  return ByteWriter().Number(kind).String(names.Types()[type].name).String(one).String(other).Bytes();
}

std::string Fault::Message(const History& history) const {
  const std::string message = detail::Message(history, first);
  return machine_count > 1 ? message + " " + Grouped(machine_count) + " " + history.names.Types()[first.type].name +
                                 " machines have this fault."
                           : message;
}

std::vector<Fault::Occurrence> Fault::Occurrences(const History& history) const {
  std::vector<Occurrence> found;
  const FaultKey key = FaultKeyOf(history.names, first);
  for (const ProblemEntry* problem : OpenProblems(history)) {
    if (FaultKeyOf(history.names, *problem) != key) continue;
    const std::size_t before = found.size();
    if (const MachineLog* const machine = history.machines.ById(problem->machine)) {
      if (problem->IsOfQuickChanges()) AddBouts(history, *machine, *problem, found);
      if (problem->kind == ProblemKind::OffChart) AddEdgesTaken(*machine, *problem, found);
      for (std::size_t i = 0; problem->kind == ProblemKind::LostGoto && i < machine->Marks().size(); ++i) {
        const Event mark = machine->Marks()[i];
        if (mark.Kind() == EventKind::Lost && mark.Where() == problem->site && mark.Extra() == problem->other)
          found.push_back({mark.at, machine->id});
      }
    }
    if (found.size() != before) continue;
    found.push_back({problem->first, problem->machine});
    if (FrameOf(problem->last) != FrameOf(problem->first)) found.push_back({problem->last, problem->machine});
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<Fault> OpenFaults(const History& history) {
  std::map<FaultKey, std::size_t> places;
  std::vector<Fault> faults;
  for (const ProblemEntry* problem : OpenProblems(history)) {
    const auto [place, is_new] = places.emplace(FaultKeyOf(history.names, *problem), faults.size());
    if (is_new) faults.push_back({*problem, {}});
    faults[place->second].machines.push_back(problem->machine);
  }
  // The problem log counts the machines that it had no room to list. Subtracting those that History still holds leaves
  // the number that have been dropped.
  std::map<FaultKey, std::int64_t> gone;
  for (const ProblemEntry& problem : history.problems.Entries()) {
    if (problem.unlisted != 0 && history.has_pulse && history.machines.dropped_machines != 0)
      gone[FaultKeyOf(history.names, problem)] += static_cast<std::int64_t>(problem.unlisted);
  }
  if (!gone.empty()) {
    history.machines.All().ForEach([&](const MachineLog& machine) {
      for (const ProblemEntry& problem : machine.UnlistedProblems()) --gone[FaultKeyOf(history.names, problem)];
    });
  }
  for (const auto& [key, place] : places) {
    std::vector<MachineId>& machines = faults[place].machines;
    std::sort(machines.begin(), machines.end());
    machines.erase(std::unique(machines.begin(), machines.end()), machines.end());
    faults[place].machine_count = machines.size() + static_cast<std::uint64_t>(std::max<std::int64_t>(gone[key], 0));
  }
  return faults;
}

std::string FactAbout(const History& history, const MachineLog& machine) {
  if (!machine.IsLive()) return {};
  if (const std::uint64_t frames = FramesNotRun(history, machine); frames != 0)
    return (machine.status.is_polled ? "not polled for at least " : "not updated for at least ") +
           Counted(frames, "frame");
  const std::uint64_t rate = machine.status.updates_per_frame;
  return rate == 0 ? "" : rate == 2 ? "updated twice a frame" : "updated " + Counted(rate, "time") + " a frame";
}

}  // namespace statescope::detail
