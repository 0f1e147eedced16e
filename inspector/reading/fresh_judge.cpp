// Flapping is found again from the capture's visits, and each stored stay and wait is tested against today's rule. A
// stored problem is kept untested only if the evidence is missing: its events were dropped, or it rests on facts that
// visits do not hold, such as the frames in which a manager was updated.
#include "reading/fresh_judge.hpp"

#include <algorithm>
#include <set>

#include "history/stays.hpp"

namespace statescope::detail {
namespace {

bool HasEventsOf(const MachineLog* machine, const ProblemEntry& problem) {
  if (machine == nullptr || machine->visits.empty()) return false;
  const Series& visits = machine->visits;
  return (visits.Lost() == 0 || visits[0].at <= problem.first) && visits.back().Frame() >= FrameOf(problem.last);
}

// Earlier releases kept neither a state's shortest stay nor the frames in which it was left, so both are rebuilt from
// the visits.
void RelearnStays(History& history) {
  for (StateStats& stats : history.stats) {
    stats.exit_frames = 0;
    if (stats.shortest == 0) stats.shortest = static_cast<std::uint32_t>(stats.longest);
  }
  history.machines.All().ForEach([&](const MachineLog& machine) {
    const Series& visits = machine.visits;
    for (std::size_t index = 1; index < visits.size(); ++index) {
      const StateId from = history.names.StateAt(visits.SiteBefore(index));
      if (visits[index].Kind() != EventKind::Entered || visits[index].Frame() == FrameOf(machine.born) ||
          from == history.names.StateAt(visits[index].Where()))
        continue;
      history.stats[from].CountExitFrame(visits[index].Frame());
      std::uint32_t& shortest = history.stats[from].shortest;
      shortest = static_cast<std::uint32_t>(
          std::min<std::uint64_t>(shortest, visits[index].Frame() - visits[index - 1].Frame()));
    }
  });
}

}  // namespace

void FreshJudge::Judge() {
  RelearnStays(m_history);
  std::vector<ProblemEntry> unseen;
  ProblemLog& log = m_history.problems;
  for (std::size_t i = 0; i < log.Entries().size(); ++i) Reconsider(log[i], unseen);
  m_history.machines.All().ForEach([&](MachineLog& machine) {
    for (std::size_t i = 0; i < machine.UnlistedProblems().size(); ++i) Reconsider(machine.extras->problems[i], unseen);
  });

  const Moment now = m_history.Now();
  m_history.machines.All().ForEach([&](MachineLog& machine) { ReplayChanges(machine); });

  m_history.SetNow(now);
  m_finder.FrameChanged();
  for (const ProblemEntry& problem : unseen) {
    ProblemEntry* const found =
        m_finder.Find(*m_history.machines.ById(problem.machine), problem.kind, problem.site, problem.other);
    if (found != nullptr) *found = problem;
  }
  ++log.revision;
}

// Decides whether a stored problem still stands. Flapping whose first visits were dropped is added to `unseen`, and its
// stored count already includes the visits that remain.
void FreshJudge::Reconsider(ProblemEntry& problem, std::vector<ProblemEntry>& unseen) {
  MachineLog* const machine = m_history.machines.ById(problem.machine);
  const bool is_managed = m_history.names.Types()[problem.type].IsManaged();
  bool stands = true;
  if (problem.IsOfQuickChanges()) {
    problem.frames = std::max(problem.frames, kQuickFrames);
    stands = !HasEventsOf(machine, problem) && (is_managed || problem.kind == ProblemKind::Flapping) &&
             (is_managed || !problem.goes_round);
    if (stands && machine != nullptr && problem.count != 0) unseen.push_back(problem);
  } else if (problem.kind == ProblemKind::Stuck) {
    stands = problem.past_limit || is_managed;
    if (!stands && machine != nullptr && machine->status.entered == problem.last) machine->status.stay_reported = false;
  } else if (problem.kind == ProblemKind::NeverServed) {
    const bool goes_on = machine != nullptr && machine->status.next && machine->status.next.at == problem.last;
    const std::uint64_t asked = FrameOf(problem.last);
    const std::uint64_t frames = goes_on ? FrameOf(std::min(m_history.Now(), machine->ended)) - asked : problem.frames;
    stands = problem.count > 1 || m_finder.IsTooLongAWait(asked, frames);
  }
  if (!stands) problem.count = 0;
}

// The earlier rules began a new stay at each repeat of a state, and so missed a long stay made of repeats. This reports
// it if it passed its limit.
void FreshJudge::JudgeRepeatedStay(MachineLog& machine, std::set<SiteId>& reported_sites) {
  const Status& status = machine.status;
  const Rule* const limit = LimitFor(m_history, machine, status.current);
  const std::uint64_t stay = FramesOfPlay(m_history, FrameOf(status.entered), m_history.Frame());
  if (limit == nullptr || stay < limit->value) return;
  const ProblemEntry* const stored = m_finder.Find(machine, ProblemKind::Stuck, status.site);
  if (stored != nullptr && stored->count != 0 && reported_sites.count(status.site) == 0) return;
  reported_sites.insert(status.site);
  m_finder.ReportStay(machine, stay, limit);
}

void FreshJudge::ReplayChanges(MachineLog& machine) {
  const Series& visits = machine.visits;
  Status stored = machine.status;
  Status& status = machine.status;
  status.quick = {};
  status.current = status.previous = 0;
  std::set<SiteId> reported_sites;
  for (std::size_t index = 0; index < visits.size(); ++index) {
    if (status.current != 0 && Event::IsOrdinary(visits[index].Kind()) && !IsRepeat(m_history, machine, index) &&
        IsRepeat(m_history, machine, index - 1)) {
      m_history.SetNow(visits[index].at);
      JudgeRepeatedStay(machine, reported_sites);
    }
    m_finder.ReplayVisit(machine, index);
  }

  stored.quick = status.quick;
  // The earlier rules began a new stay at each repeat, so take the true start from the replay.
  if (!stored.stay_reported && status.current == stored.current && !visits.empty() &&
      IsRepeat(m_history, machine, visits.size() - 1))
    stored.entered = std::min(stored.entered, status.entered);
  status = stored;
}

}  // namespace statescope::detail
