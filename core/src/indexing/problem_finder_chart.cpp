// Edges that the game's chart does not have.
#include <algorithm>
#include <map>
#include <utility>

#include "history/retype.hpp"
#include "history/stays.hpp"
#include "indexing/problem_finder.hpp"

namespace statescope::detail {
namespace {

bool LeavesChart(const History& history, TypeId type, SiteId from, SiteId to) {
  const Names& names = history.names;
  return history.design.IsOffChart(names, type, names.StateAt(from), names.StateAt(to));
}

// Changes in the frame of a machine's birth, as in a constructor, only set it up, so the chart does not apply to them.
bool IsNewborn(const MachineLog& machine, Moment moment) { return FrameOf(moment) == FrameOf(machine.born); }

}  // namespace

bool IsOffChart(const History& history, const MachineLog& machine, std::size_t index) {
  const Event visit = machine.visits[index];
  return Event::IsOrdinary(visit.Kind()) && !IsNewborn(machine, visit.at) &&
         LeavesChart(history, machine.type, machine.visits.SiteBefore(index), visit.Where()) &&
         !IsRepeat(history, machine, index);
}

void ProblemFinder::CheckEdge(const MachineLog& machine, SiteId from) {
  if (!IsNewborn(machine, m_history.Now()) && LeavesChart(m_history, machine.type, from, machine.status.site))
    Report(machine, Draft(ProblemKind::OffChart, machine.status.site, from, m_history.Now()));
}

void ProblemFinder::JudgeByChart() {
  const auto reconsider = [&](ProblemEntry& problem) {
    if (problem.kind == ProblemKind::OffChart && !LeavesChart(m_history, problem.type, problem.other, problem.site))
      problem.count = 0;
  };
  ProblemLog& log = m_history.problems;
  for (std::size_t i = 0; i < log.Entries().size(); ++i) reconsider(log[i]);
  ++log.revision;

  std::vector<ProblemEntry> found;
  m_history.machines.All().ForEach([&](MachineLog& machine) {
    for (std::size_t i = 0; i < machine.UnlistedProblems().size(); ++i) reconsider(machine.extras->problems[i]);
    FindEdgesOffChart(machine, found);
  });
  ReportPastEdges(std::move(found));
}

void ProblemFinder::JudgeByChart(MachineLog& machine) {
  if (!m_history.design.HasChart()) return;
  // Existing problems are carried over to the new type. Searching again would miss edges that the budget has dropped.
  std::vector<ProblemEntry> found;
  const auto carry_over = [&](ProblemEntry& problem) {
    if (problem.kind != ProblemKind::OffChart || problem.machine != machine.id || problem.count == 0) return;
    if (LeavesChart(m_history, machine.type, problem.other, problem.site)) {
      ProblemEntry& carried = found.emplace_back(problem);
      carried.site = DefinedTwin(m_history.names, problem.site, machine.type);
      carried.other = DefinedTwin(m_history.names, problem.other, machine.type);
      carried.unlisted = 0;
    }
    problem.count = 0;
    ++m_history.problems.revision;
  };
  for (std::size_t i = 0; i < m_history.problems.Entries().size(); ++i) carry_over(m_history.problems[i]);
  for (std::size_t i = 0; i < machine.UnlistedProblems().size(); ++i) carry_over(machine.extras->problems[i]);
  FindEdgesOffChart(machine, found);
  ReportPastEdges(std::move(found));
}

void ProblemFinder::FindEdgesOffChart(const MachineLog& machine, std::vector<ProblemEntry>& found) const {
  const Series& visits = machine.visits;
  std::map<std::pair<SiteId, SiteId>, std::size_t> places;
  for (std::size_t index = 0; index < visits.size(); ++index) {
    if (!IsOffChart(m_history, machine, index)) continue;
    const Event visit = visits[index];
    const auto [place, is_new] = places.try_emplace({visit.Where(), visits.SiteBefore(index)}, found.size());
    if (is_new) found.push_back(Draft(ProblemKind::OffChart, visit.Where(), visits.SiteBefore(index), visit.at));
    ProblemEntry& problem = found[place->second];
    problem.machine = machine.id;
    problem.count += is_new ? 0 : 1;
    problem.last = visit.at;
  }
}

void ProblemFinder::ReportPastEdges(std::vector<ProblemEntry> found) {
  // Report the earliest first, since the log has a limit. These edges are in the past, so no breakpoint hears of them.
  std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  Listener* const breakpoints = std::exchange(listener, nullptr);
  for (const ProblemEntry& problem : found) {
    const MachineLog& machine = *m_history.machines.ById(problem.machine);
    const ProblemEntry* const known = Find(machine, problem.kind, problem.site, problem.other);
    if (known == nullptr || known->count == 0) Report(machine, problem);
  }
  listener = breakpoints;
}

std::string UseChartOn(History& history, std::string_view text) {
  std::string fault = history.design.AddChart(text);
  if (fault.empty()) ProblemFinder(history).JudgeByChart();
  ++history.revision;
  return fault;
}

}  // namespace statescope::detail
