// The rules for a stay that lasts too long, and for a request that waits too long.
#include <algorithm>

#include "history/labels.hpp"
#include "history/stays.hpp"
#include "indexing/problem_finder.hpp"

namespace statescope::detail {
namespace {

ParentCheck& ParentCheckFor(std::vector<ParentCheck>& checks, StateId parent) {
  const auto found =
      std::find_if(checks.begin(), checks.end(), [&](const ParentCheck& check) { return check.parent == parent; });
  return found != checks.end() ? *found : checks.emplace_back(ParentCheck{parent});
}

}  // namespace

const Rule* LimitFor(const History& history, const MachineLog& machine, StateId state) {
  const std::vector<Rule>& rules = history.rules.All();
  const auto latest = std::find_if(rules.rbegin(), rules.rend(), [&](const Rule& rule) {
    return rule.kind == RuleKind::LimitStay && history.names.IsCalled(state, rule.subject) &&
           IsCalled(history, machine, rule.machine);
  });
  return latest != rules.rend() ? &*latest : nullptr;
}

bool HasLimit(const History& history, const MachineLog& machine, StateId state) {
  const std::vector<StateInfo>& states = history.names.States();
  for (; LimitFor(history, machine, state) == nullptr; state = states[state].parent) {
    if (states[state].parent == 0 || states[state].is_pushed) return false;
  }
  return true;
}

void ProblemFinder::CheckStay(MachineLog& machine) {
  Status& status = machine.status;
  const std::uint64_t stay = FramesRunInState(m_history, machine);
  const StateStats& stats = m_history.stats[status.current];
  const Rule* const limit = LimitFor(m_history, machine, status.current);
  const bool is_stuck = limit != nullptr
                            ? stay >= limit->value
                            : m_history.names.Types()[machine.type].IsManaged() && stats.IsStuckAfter(stay) &&
                                  !HasLimit(m_history, machine, status.current);
  if (status.stay_reported) {
    ProblemEntry* const entry = Find(machine, ProblemKind::Stuck, status.site);
    if (entry == nullptr) return;
    entry->frames = stay;
    // Pulses are rare, so the report may have been wrong: the game stopped updating this machine before it was stuck.
    if (!is_stuck && FramesNotRun(m_history, machine) != 0) {
      status.stay_reported = false;
      if (entry->count != 0) --entry->count;
      ++m_history.problems.revision;
    }
    if (is_stuck && limit != nullptr) {
      entry->past_limit = true;
      entry->expected = limit->value - 1;
    }
    return;
  }
  if (!is_stuck) return;

  status.stay_reported = true;
  ReportStay(machine, stay, limit);
}

void ProblemFinder::ReportStay(const MachineLog& machine, std::uint64_t stay, const Rule* limit) {
  const Status& status = machine.status;
  const StateStats& stats = m_history.stats[status.current];
  ProblemEntry problem = Draft(ProblemKind::Stuck, status.site, stats.usual_exit, status.entered);
  problem.frames = stay;
  problem.is_start_unknown = status.is_start_unknown;
  problem.past_limit = limit != nullptr;
  problem.expected = limit != nullptr ? limit->value - 1 : stats.longest;
  Report(machine, problem);
}

void ProblemFinder::CheckEachParent(MachineLog& machine, StateId next) {
  const Names& names = m_history.names;
  const std::vector<StateInfo>& states = names.States();
  for (StateId inner = machine.status.current; states[inner].parent != 0 && !states[inner].is_pushed && !machine.muted;
       inner = states[inner].parent) {
    const StateId parent = states[inner].parent;
    const Rule* const limit = names.IsWithin(next, parent) ? nullptr : LimitFor(m_history, machine, parent);
    if (limit != nullptr && limit->value != Rule::kIdle) CheckParent(machine, parent, *limit);
  }
}

// Adds up the time in the parent's children, back to where the parent was entered or last added up. Time in a state
// that was pushed on top of it does not count.
void ProblemFinder::CheckParent(MachineLog& machine, StateId parent, const Rule& limit) {
  ParentCheck& check = ParentCheckFor(m_history.machines.ExtrasOf(machine).parent_checks, parent);
  if (check.limit == limit.value && check.rewinds == m_history.rewinds && m_history.Frame() < check.due) return;
  const Names& names = m_history.names;
  const SiteId site = names.FindSite(parent, {}, 0);
  ProblemEntry* const known = Find(machine, ProblemKind::Stuck, site);
  const std::uint64_t counted_to = known != nullptr ? known->counted_to : 0;
  const Series& visits = machine.visits;
  std::uint64_t stay = 0;
  std::uint64_t end = m_history.Frame() - std::min<std::uint64_t>(m_history.Frame(), machine.status.frozen_frames);
  Moment began = m_history.Now();
  for (std::size_t i = visits.size(); i > 0 && names.IsWithin(names.StateAt(visits[i - 1].Where()), parent); --i) {
    const Event& visit = visits[i - 1];
    StateId inner = names.StateAt(visit.Where());
    while (inner != parent && !names.States()[inner].is_pushed) inner = names.States()[inner].parent;
    if (inner == parent) stay += FramesOfPlay(m_history, std::max(visit.Frame(), counted_to), end);
    if (known != nullptr && (visit.Frame() < counted_to || visit.at == known->last)) {
      known->frames += stay;
      known->counted_to = m_history.Frame();
      return;
    }
    end = visit.Frame();
    began = visit.at;
  }
  if (stay < limit.value) {
    // A stay grows by at most one in each frame, so adding it up again any sooner would only cost time.
    check = {parent, limit.value, m_history.rewinds, m_history.Frame() + limit.value - stay};
    return;
  }
  if (site == 0) return;
  ProblemEntry problem = Draft(ProblemKind::Stuck, site, 0, began);
  problem.counted_to = m_history.Frame();
  problem.frames = stay;
  problem.past_limit = true;
  problem.expected = limit.value - 1;
  Report(machine, problem);
}

bool ProblemFinder::IsTooLongAWait(std::uint64_t first_frame, std::uint64_t frames) const {
  constexpr std::uint64_t kMostFrames = 120;
  constexpr double kMostSeconds = 2;
  const FrameTimes& times = m_history.times;
  return frames > kMostFrames &&
         (!m_history.HasGameTime() || times.At(first_frame + frames) - times.At(first_frame) > kMostSeconds);
}

void ProblemFinder::CheckWait(MachineLog& machine) {
  Status& status = machine.status;
  const std::uint64_t wait = m_history.Frame() - FrameOf(status.next.at);
  const std::uint64_t counted =
      LessStillFrames(m_history, status, wait - std::min<std::uint64_t>(wait, status.frozen_frames));
  if (status.wait_reported || status.next.IsForced() || !IsTooLongAWait(m_history.Frame() - counted, counted)) return;
  status.wait_reported = true;
  ProblemEntry problem = Draft(ProblemKind::NeverServed, status.next.site, 0, status.next.at);
  problem.frames = wait;
  Report(machine, problem);
}

void ProblemFinder::WaitEnded(MachineLog& machine, bool served) {
  Status& status = machine.status;
  status.wait_reported = false;
  ProblemEntry* const entry = Find(machine, ProblemKind::NeverServed, status.next.site);
  if (entry == nullptr) return;
  entry->frames = m_history.Frame() - FrameOf(status.next.at);
  // A pooled object asks for its first state long before anything updates it, so that wait is no problem.
  if (served && status.current == 0) entry->count = 0;
  ++m_history.problems.revision;
}

}  // namespace statescope::detail
