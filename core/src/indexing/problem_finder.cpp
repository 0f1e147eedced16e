// Keeping the list of problems, and the rules that need no counting.
#include "indexing/problem_finder.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "history/labels.hpp"

namespace statescope::detail {

ProblemEntry ProblemFinder::Draft(ProblemKind kind, SiteId site, SiteId other, Moment began) {
  ProblemEntry problem;
  problem.kind = kind;
  problem.site = site;
  problem.other = other;
  problem.first = began;
  problem.last = began;
  problem.count = 1;
  return problem;
}

ProblemEntry* ProblemFinder::Report(const MachineLog& machine, ProblemEntry problem) {
  ProblemLog& log = m_history.problems;
  problem.machine = machine.id;
  problem.type = machine.type;
  problem.name = m_history.NameOf(machine);
  if (listener != nullptr && !IsSilenced(m_history, problem)) listener->ProblemBegan(machine, problem);
  ++log.revision;

  ProblemEntry* const known = Find(machine, problem.kind, problem.site, problem.other);
  if (known == nullptr) {
    ProblemEntry* const added = log.Add(problem);
    if (added == nullptr && log.Lists(problem))
      m_history.machines.AddProblem(*m_history.machines.ById(machine.id), problem);
    return added;
  }
  const bool is_listed = log.Find(problem.kind, machine.id, problem.site, problem.other) != nullptr;
  if (!is_listed) problem.name = {};
  if (known->count != 0) problem.first = std::min(problem.first, known->first);
  problem.count += known->count;
  if (known->count != 0 && problem.IsOfQuickChanges()) problem.frames = std::max(problem.frames, known->frames);
  problem.is_at_most |= known->count != 0 && known->is_at_most;
  problem.unlisted = known->unlisted;
  *known = std::move(problem);
  return is_listed ? known : nullptr;
}

ProblemEntry* ProblemFinder::Find(const MachineLog& machine, ProblemKind kind, SiteId site, SiteId other) {
  for (std::size_t i = 0; i < machine.UnlistedProblems().size(); ++i) {
    if (ProblemLog::IsOf(machine.extras->problems[i], kind, site, other)) return &machine.extras->problems[i];
  }
  return m_history.problems.Find(kind, machine.id, site, other);
}

void ProblemFinder::RequestLost(const MachineLog& machine, SiteId winner) {
  Report(machine, Draft(ProblemKind::LostGoto, machine.status.next.site, winner, m_history.Now()));
}

void ProblemFinder::ChainCut(MachineLog& machine) {
  Report(machine, Draft(ProblemKind::GotoNowChain, machine.status.next.site, 0, m_history.Now()));
  // The chain's changes must not also be reported as flapping, either now or when it goes on in the next frame.
  QuickRun& run = machine.status.quick;
  Uncount(run, run.counted);
  run.counted = run.changes = kFlappingChanges;
  run.problem = ProblemLog::kUnlisted;
}

void ProblemFinder::Check(MachineLog& machine) {
  const Status& status = machine.status;
  if (machine.muted || status.frozen || status.holder >= Holder::Copy) return;
  CheckParents(machine, 0);
  if (status.next) CheckWait(machine);
  // A request that is never served already explains a long stay, so the machine is not also reported as stuck.
  if (!status.wait_reported && status.current != 0 &&
      m_history.Frame() - FrameOf(status.entered) > m_history.rules.SafeStay())
    CheckStay(machine);
}

void ProblemFinder::ScanSome() {
  constexpr std::size_t kFramesPerRound = 256;
  const std::size_t count = 4 + m_history.machines.Live().size() / kFramesPerRound;
  m_history.scanned_to =
      m_history.machines.Live().ForSome([this](MachineLog& machine) { Check(machine); }, m_history.scanned_to, count);
}

void ProblemFinder::ScanAll() {
  if (m_history.rollbacks.current) return;
  m_history.machines.Live().ForEach([this](MachineLog& machine) { Check(machine); });
}

void RuleOnFinishedRun(History& history, const Rule& rule) {
  history.SetRule(rule);
  ProblemFinder(history).ScanAll();
}

Rule SilenceRule(std::string_view machine, ProblemKind kind) {
  return {RuleKind::Silence, std::string(machine), std::to_string(static_cast<int>(kind))};
}

bool Concerns(const History& history, const ProblemEntry& problem, std::string_view machine) {
  if (const MachineLog* const log = history.machines.ById(problem.machine)) return IsCalled(history, *log, machine);
  return machine.empty() || SameName(problem.name, machine) ||
         SameName(history.names.Types()[problem.type].name, machine);
}

bool IsSilenced(const History& history, const ProblemEntry& problem) {
  if (problem.count == 0) return true;
  const StateId state = history.names.StateAt(problem.site);
  const bool is_stuck = problem.kind == ProblemKind::Stuck;
  // Later stays may have shown that the state is not timed after all.
  if (is_stuck && !problem.past_limit && !history.stats[state].IsStuckAfter(problem.frames)) return true;
  const std::string kind = SilenceRule({}, problem.kind).subject;
  return std::any_of(history.rules.All().begin(), history.rules.All().end(), [&](const Rule& rule) {
    const bool silences = rule.kind == RuleKind::Silence && rule.subject == kind;
    const bool allows = is_stuck && rule.kind == RuleKind::LimitStay &&
                        (problem.past_limit ? rule.value == Rule::kIdle : problem.frames < rule.value) &&
                        history.names.Enclosing(state, rule.subject) != 0;
    return (silences || allows) && Concerns(history, problem, rule.machine);
  });
}

}  // namespace statescope::detail
