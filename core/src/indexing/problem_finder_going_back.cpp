// Takes back the problems of the frames that going back removes. An entry sums up every time that its fault happened,
// so each is counted again from the events on either side of the cut.
#include <algorithm>

#include "history/stays.hpp"
#include "indexing/problem_finder.hpp"

namespace statescope::detail {

namespace {

// The visit to start a replay from. The rules for quick changes remember only the last ten, so a replay from there
// reaches `end` with the same counts as the real run had.
std::size_t StartOfReplay(const Series& visits, std::size_t end, bool is_managed) {
  constexpr std::size_t kChanges = kFlappingChanges + 2;
  constexpr std::size_t kMostVisits = 4096;
  std::size_t first = end - std::min<std::size_t>(end, 1);
  for (; first != 0 && end - first < kMostVisits; --first) {
    const std::uint64_t entered = visits[first - 1].Frame();
    const bool was_quick = visits[first].Frame() - entered <= kQuickFrames || visits[first].RequestFrame() == entered;
    const bool is_enough =
        end - first > kChanges && (is_managed || visits[end - 1].Frame() - entered > kChanges * kQuickFrames);
    if (!was_quick || is_enough) return first - 1;
  }
  return first;
}

void Subtract(std::uint64_t& count, std::uint64_t less) { count -= std::min(count, less); }

// Finds the machine's entry for the bout that was going on at `moment`. A long bout may have begun at other sites than
// a replay of its end sees, so it cannot always be found by its sites.
ProblemEntry* FindBoutAt(ProblemLog& log, const MachineLog& machine, Moment moment, ProblemEntry* otherwise) {
  ProblemEntry* found = nullptr;
  for (std::size_t i = 0; i < log.Entries().size(); ++i) {
    const bool is_then = log[i].machine == machine.id && log[i].IsOfQuickChanges() && log[i].first <= moment &&
                         FrameOf(log[i].last) >= FrameOf(moment);
    if (is_then && (found == nullptr || log[i].last < found->last)) found = &log[i];
  }
  return found != nullptr ? found : otherwise;
}

// Uncounts the requests that were lost after the cut, and sets `last` to the latest loss that remains.
void TakeBackLosses(const Series& marks, ProblemEntry& problem, Moment cut) {
  for (std::size_t i = marks.size(); i > 0 && problem.count != 0; --i) {
    const Event mark = marks[i - 1];
    if (mark.Kind() != EventKind::Lost || mark.Where() != problem.site || mark.Extra() != problem.other) continue;
    problem.last = mark.at;
    if (mark.at <= cut) return;
    --problem.count;
  }
}

// As TakeBackLosses, for the times that the machine took an edge which the chart lacks.
void TakeBackEdges(const Series& visits, ProblemEntry& problem, Moment cut) {
  for (std::size_t i = visits.size(); i > 0 && problem.count != 0; --i) {
    const Event visit = visits[i - 1];
    if (!Event::IsOrdinary(visit.Kind()) || visit.Where() != problem.site || visits.SiteBefore(i - 1) != problem.other)
      continue;
    problem.last = visit.at;
    if (visit.at <= cut) return;
    --problem.count;
  }
}

// A parent state's stay is added up as it goes on, so this subtracts the frames that were added after the cut.
void TakeBackParentStay(const History& history, ProblemEntry& problem, Moment cut) {
  if (problem.counted_to <= FrameOf(cut)) return;
  Subtract(problem.frames, FramesOfPlay(history, FrameOf(cut), problem.counted_to));
  problem.counted_to = std::max<std::uint64_t>(FrameOf(cut), 1);
  if (problem.last <= cut && problem.frames > problem.expected) return;
  --problem.count;
  problem.last = problem.first;
  problem.counted_to = std::max<std::uint64_t>(FrameOf(problem.first), 1);
  problem.frames = problem.expected + 1;
}

}  // namespace

void ProblemFinder::TakeBack(MachineLog& machine, Moment cut) {
  Status& status = machine.status;
  NoteGap(machine, cut);
  const std::size_t kept = machine.visits.CountUntil(cut);
  if (kept != machine.visits.size()) {
    ForgetExits(machine, kept);
    TakeBackChanges(machine, cut);
  } else if (machine.extras == nullptr && !status.stay_reported && !status.wait_reported && status.entered <= cut &&
             m_history.names.States()[status.current].parent == 0) {
    return;
  }

  status.stay_reported = status.wait_reported = false;
  ProblemLog& log = m_history.problems;
  for (std::size_t i = log.Entries().size(); i > 0; --i) {
    if (log[i - 1].machine != machine.id) continue;
    TakeBackProblem(machine, log[i - 1], cut);
    // An empty entry is kept while it holds the count of unlisted machines with the same fault.
    if (log[i - 1].count == 0 && log[i - 1].unlisted == 0) RemoveEntry(i - 1);
    ++log.revision;
  }
  if (machine.extras == nullptr) return;
  machine.extras->parent_checks.clear();
  for (std::size_t i = machine.extras->problems.size(); i > 0; --i) {
    ProblemEntry& problem = machine.extras->problems[i - 1];
    if (problem.IsOfQuickChanges() && problem.last > cut) Subtract(problem.count, kFlappingChanges);
    TakeBackProblem(machine, problem, cut);
    if (problem.count != 0) continue;
    log.RemoveUnlisted(problem);
    m_history.machines.RemoveProblem(machine, i - 1);
    ++log.revision;
  }
}

// What happened after the cut cannot be uncounted if its events were dropped.
void ProblemFinder::NoteGap(MachineLog& machine, Moment cut) {
  if (!machine.visits.HasGapAfter(cut) && !machine.Marks().HasGapAfter(cut)) return;
  const auto note = [&](ProblemEntry& problem) {
    const Series& events = problem.kind == ProblemKind::LostGoto ? machine.Marks() : machine.visits;
    const std::uint64_t length = problem.kind == ProblemKind::Stuck ? problem.frames : 0;
    problem.is_at_most |= events.HasGapAfter(cut) && FrameOf(problem.last) + length > FrameOf(cut);
  };
  ProblemLog& log = m_history.problems;
  for (std::size_t i = 0; i < log.Entries().size(); ++i) {
    if (log[i].machine == machine.id) note(log[i]);
  }
  if (machine.extras != nullptr) std::for_each(machine.extras->problems.begin(), machine.extras->problems.end(), note);
}

void ProblemFinder::TakeBackOfDropped(Moment cut) {
  ProblemLog& log = m_history.problems;
  for (std::size_t i = log.Entries().size(); i > 0; --i) {
    ProblemEntry& problem = log[i - 1];
    if (problem.last <= cut) continue;
    if (problem.first > cut) problem.count = 0;
    problem.is_at_most |= m_history.machines.ById(problem.machine) == nullptr;
    problem.first = std::min(problem.first, StartOf(FrameOf(cut)));
    problem.last = StartOf(FrameOf(cut));
    if (problem.count == 0 && problem.unlisted == 0) RemoveEntry(i - 1);
    ++log.revision;
  }
}

void ProblemFinder::RemoveEntry(std::size_t index) {
  ProblemLog& log = m_history.problems;
  for (std::size_t i = index; i < log.Entries().size(); ++i) {
    MachineLog* const machine = m_history.machines.ById(log[i].machine);
    if (machine == nullptr || machine->status.quick.problem != i) continue;
    machine->status.quick.problem = i == index ? ProblemLog::kUnlisted : static_cast<std::uint16_t>(i - 1);
  }
  log.Remove(index);
}

// Uncounts the exits from visit `first` on. The shortest and longest stays are kept, since the game did make them.
void ProblemFinder::ForgetExits(const MachineLog& machine, std::size_t first) {
  const Names& names = m_history.names;
  const Series& visits = machine.visits;
  for (std::size_t i = first; i < visits.size(); ++i) {
    const StateId from = names.StateAt(visits.SiteBefore(i));
    StateStats& stats = m_history.stats[from];
    if (IsRepeat(m_history, machine, i)) {
      stats.reentries -= stats.reentries != 0 ? 1 : 0;
    } else if (stats.exits != 0 && Event::IsOrdinary(visits[i].Kind()) && visits[i].Frame() != FrameOf(machine.born) &&
               !names.IsWithin(names.StateAt(visits[i].Where()), from)) {
      stats.RemoveExit(visits[i].Where());
    }
  }
}

// Replays the visits on both sides of the cut into an empty ProblemLog. The replay's QuickRun at the cut becomes the
// machine's, and what the replay counts after the cut is taken off the real entries.
void ProblemFinder::TakeBackChanges(MachineLog& machine, Moment cut) {
  Status& status = machine.status;
  const Series& visits = machine.visits;
  const std::size_t kept = visits.CountUntil(cut);
  const Status real_status = status;
  const Moment now = m_history.Now();
  const std::uint64_t quick_frames = m_quick_frames;
  Listener* const real_listener = std::exchange(listener, nullptr);
  ProblemLog log = std::exchange(m_history.problems, {});
  MachineLog::Extras* const extras = std::exchange(machine.extras, nullptr);

  status.current = status.previous = 0;
  status.quick = {};
  const bool is_managed = m_history.names.Types()[machine.type].IsManaged();
  for (std::size_t i = StartOfReplay(visits, kept, is_managed); i < kept; ++i) ReplayVisit(machine, i);
  QuickRun run = status.quick;
  const std::vector<ProblemEntry> before = m_history.problems.Entries();
  for (std::size_t i = kept; i < visits.size(); ++i) ReplayVisit(machine, i);

  // The replay makes extras only if it fills its log, and they are not needed.
  if (machine.extras != nullptr) m_history.machines.FreeExtras(machine);
  machine.extras = extras;
  std::swap(m_history.problems, log);
  listener = real_listener;
  m_quick_frames = quick_frames;
  m_history.SetNow(now);

  const std::size_t ongoing = run.counted != 0 ? run.problem : ProblemLog::kUnlisted;
  bool is_bout_known = false;
  // Applied after the loop, since the replay may see one real entry as several.
  std::vector<std::pair<ProblemEntry*, Moment>> ends;
  for (std::size_t i = 0; i < log.Entries().size(); ++i) {
    ProblemEntry* real = Find(machine, log[i].kind, log[i].site, log[i].other);
    if (real == nullptr || FrameOf(real->last) < FrameOf(log[i].last))
      real = FindBoutAt(m_history.problems, machine, log[i].last, real);
    if (real == nullptr) continue;
    const ProblemEntry* const entries = m_history.problems.Entries().data();
    const bool is_listed = m_history.problems.Find(real->kind, machine.id, real->site, real->other) == real;
    if (is_listed && real->last > cut) {
      Subtract(real->count, log[i].count - std::min(log[i].count, i < before.size() ? before[i].count : 0));
      if (real->count < kFlappingChanges) real->count = 0;
      if (i < before.size()) ends.emplace_back(real, std::max(before[i].last, real->first));
    }
    if (i != ongoing || real->count == 0) continue;
    is_bout_known = true;
    run.problem = is_listed ? static_cast<std::uint16_t>(real - entries) : ProblemLog::kUnlisted;
  }
  for (const auto& [real, last] : ends) real->last = real->last > cut ? last : std::max(real->last, last);
  if (!is_bout_known) {
    run.counted = 0;
    run.problem = ProblemLog::kUnlisted;
  }
  status = real_status;
  status.quick = run;
}

void ProblemFinder::TakeBackProblem(MachineLog& machine, ProblemEntry& problem, Moment cut) {
  if (problem.first > cut) problem.count = 0;
  if (problem.count == 0) return;
  if (problem.kind == ProblemKind::Stuck) {
    if (problem.counted_to != 0) {
      TakeBackParentStay(m_history, problem, cut);
    } else {
      TakeBackStays(machine, problem, cut);
    }
  } else if (problem.kind == ProblemKind::NeverServed) {
    const std::uint64_t asked = FrameOf(problem.last);
    const Request& next = machine.status.next;
    if (!(next && next.at == problem.last) && asked + problem.frames <= FrameOf(cut)) return;
    if (problem.last <= cut && IsTooLongAWait(asked, FrameOf(cut) - asked)) {
      machine.status.wait_reported = true;
    } else {
      --problem.count;
      problem.last = problem.first;
    }
  } else if (problem.kind == ProblemKind::LostGoto && problem.last > cut) {
    TakeBackLosses(machine.Marks(), problem, cut);
  } else if (problem.kind == ProblemKind::OffChart && problem.last > cut) {
    TakeBackEdges(machine.visits, problem, cut);
  } else if (problem.kind == ProblemKind::GotoNowChain && problem.last > cut) {
    const std::size_t chains = (machine.visits.size() - machine.visits.CountUntil(cut)) / kChangesInOneFrame;
    Subtract(problem.count, std::min<std::uint64_t>(problem.count - 1, std::max<std::size_t>(chains, 1)));
  }
  problem.last = std::max(problem.first, std::min(problem.last, StartOf(FrameOf(cut)) + kLastOrder));
}

// Walks back through the machine's stuck stays, and uncounts each until it finds one that was too long by the cut.
void ProblemFinder::TakeBackStays(MachineLog& machine, ProblemEntry& problem, Moment cut) {
  const Series& visits = machine.visits;
  const std::size_t kept = visits.CountUntil(cut);
  const std::uint64_t latest = FrameOf(problem.last);
  if (kept != 0 && latest < visits[FirstOfStay(m_history, machine, kept - 1)].Frame()) return;

  const StateStats& stats = m_history.stats[m_history.names.StateAt(problem.site)];
  const auto is_too_long = [&](std::uint64_t frames) {
    return problem.past_limit ? frames > problem.expected : stats.IsFarPastUsual(frames);
  };
  std::uint64_t end = m_history.Frame();
  for (std::size_t after = visits.size(); after != 0 && problem.count != 0;) {
    const std::size_t first = FirstOfStay(m_history, machine, after - 1);
    const Event visit = visits[first];
    const bool is_latest = visit.Frame() == latest && end > latest;
    if (visit.Where() == problem.site && visit.Frame() <= latest &&
        (is_latest || is_too_long(FramesOfPlay(m_history, visit.Frame(), end)))) {
      const std::uint64_t frames = FramesOfPlay(m_history, visit.Frame(), std::min(end, FrameOf(cut)));
      if (is_too_long(frames)) {
        problem.frames = is_latest ? std::min(problem.frames, frames) : frames;
        problem.last = is_latest ? problem.last : visit.at;
        machine.status.stay_reported |= after >= kept;
        return;
      }
      --problem.count;
    }
    end = visit.Frame();
    after = first;
  }
}

}  // namespace statescope::detail
