// The rules that find problems. A problem is a fact that fails `check`, so each rule is short and guesses nothing;
// docs/problems.md states them. Whatever is only unusual is a hint, which analysis/hints.hpp works out when History is
// read.
//
// The rules run as events are indexed, so that a breakpoint can stop on a problem, and so that no problem depends on
// history that the budget has dropped. All that they remember is in each machine's Status and each state's StateStats.
#pragma once

#include <set>

#include "history/stays.hpp"
#include "indexing/listener.hpp"

namespace statescope::detail {

class ProblemFinder {
 public:
  // A capture stores this with its problems. Raise it with any change to a rule, so that older captures are judged
  // afresh.
  static constexpr std::uint32_t kRulesVersion = 1;

  explicit ProblemFinder(History& history) : m_history(history) {}

  // Call when History has moved to another frame.
  void FrameChanged() { m_quick_frames = m_history.LongestQuickStay(); }

  // The machine is about to leave its state by an ordinary change. `is_exit` is false if it goes deeper into the state.
  STATESCOPE_INLINE void Leaving(MachineLog& machine, SiteId site, bool is_managed, bool is_exit,
                                 bool after_one_update) {
    const Status& status = machine.status;
    const std::uint64_t frames = m_history.Frame() - FrameOf(status.entered);
    CountChange(machine, {frames, site, after_one_update}, is_managed);
    const std::uint64_t stay = frames - status.frozen_frames;
    if (STATESCOPE_RARELY(stay > m_history.rules.SafeStay())) CheckStay(machine);
    // A state that a constructor passes through says nothing about how long that state lasts.
    if (is_exit && (frames != 0 || FrameOf(machine.born) != m_history.Frame()))
      m_history.stats[status.current].AddExit(site, LessStillFrames(m_history, status, stay), m_history.Frame());
  }

  // Call when a request that was reported as waiting too long is served or withdrawn.
  void WaitEnded(MachineLog& machine, bool served);
  void RequestLost(const MachineLog& machine, SiteId winner);
  void ChainCut(MachineLog& machine);
  // The machine's events after `cut` are about to be taken back, and with them the problems that they show.
  void TakeBack(MachineLog& machine, Moment cut);
  // As TakeBack, in a rewind, for the problems of machines that History has dropped.
  void TakeBackOfDropped(Moment cut);

  // Stuck and waiting machines record nothing, so they must be searched for: a few in each frame, or all before a
  // report. Both go in order of creation, so that every replica finds the same problems in the same order.
  void ScanSome();
  void ScanAll();
  void Check(MachineLog& machine);

  // Tests the limits on the parents that a move to `next` would leave.
  STATESCOPE_INLINE void CheckParents(MachineLog& machine, StateId next) {
    if (STATESCOPE_RARELY(!m_history.rules.All().empty()) &&
        m_history.names.States()[machine.status.current].parent != 0)
      CheckEachParent(machine, next);
  }

  // Checks against the chart the ordinary change that the machine has just made from the state of `from`.
  void CheckEdge(const MachineLog& machine, SiteId from);
  // Checks all of History against the charts. Call it when they have changed.
  void JudgeByChart();
  // Checks one machine's past against the chart of the type that it has just been given.
  void JudgeByChart(MachineLog& machine);

  Listener* listener = nullptr;

 private:
  friend class FreshJudge;

  // This is kept small enough to pass in two registers.
  struct Change {
    std::uint64_t frames;  // The length of the stay that this change ends.
    SiteId site;
    bool after_one_update;
  };

  // Flapping and re-entry: problem_finder_flapping.cpp.
  STATESCOPE_INLINE void CountChange(MachineLog& machine, Change change, bool is_managed) {
    QuickRun& run = machine.status.quick;
    if (change.frames != 0) run.in_frame = 0;
    if (STATESCOPE_RARELY(run.in_frame + 1 >= kChangesInOneFrame)) return CountBurst(machine, change);
    ++run.in_frame;
    if (!is_managed) return CountFrameEnd(machine, change);
    if (change.frames > m_quick_frames && !change.after_one_update) return run.End();
    if (run.counted != 0 && m_history.names.StateAt(change.site) == machine.status.previous)
      return ExtendBout(run, change.frames);
    CountManagersChange(machine, change);
  }
  STATESCOPE_INLINE void ExtendBout(QuickRun& run, std::uint64_t stay) {
    ++run.counted;
    if (run.problem == ProblemLog::kUnlisted) return;
    ProblemEntry& entry = m_history.problems[run.problem];
    ++entry.count;
    entry.last = m_history.Now();
    entry.frames = std::max(entry.frames, stay);
  }
  void CountManagersChange(MachineLog& machine, Change change);
  void CountFrameEnd(MachineLog& machine, Change change);
  void UndoFrameEnd(Status& status);
  void CountBurst(MachineLog& machine, Change change);
  void BeginBout(MachineLog& machine, ProblemEntry problem, std::uint32_t changes);
  void Uncount(QuickRun& run, std::uint32_t changes);
  // Runs the rules for quick changes on a stored visit, as if it were happening now. This overwrites the status.
  void ReplayVisit(MachineLog& machine, std::size_t index);

  // Stays and waits: problem_finder_stays.cpp.
  void CheckStay(MachineLog& machine);
  void ReportStay(const MachineLog& machine, std::uint64_t stay, const Rule* limit);
  void CheckWait(MachineLog& machine);
  bool IsTooLongAWait(std::uint64_t first_frame, std::uint64_t frames) const;
  void CheckEachParent(MachineLog& machine, StateId next);
  void CheckParent(MachineLog& machine, StateId parent, const Rule& limit);

  // Charts: problem_finder_chart.cpp.
  void ReportPastEdges(std::vector<ProblemEntry> found);
  void FindEdgesOffChart(const MachineLog& machine, std::vector<ProblemEntry>& found) const;

  // Going back: problem_finder_going_back.cpp.
  void NoteGap(MachineLog& machine, Moment cut);
  void ForgetExits(const MachineLog& machine, std::size_t first);
  void TakeBackChanges(MachineLog& machine, Moment cut);
  void TakeBackProblem(MachineLog& machine, ProblemEntry& problem, Moment cut);
  void TakeBackStays(MachineLog& machine, ProblemEntry& problem, Moment cut);
  void RemoveEntry(std::size_t index);

  static ProblemEntry Draft(ProblemKind kind, SiteId site, SiteId other, Moment began);
  ProblemEntry* Find(const MachineLog& machine, ProblemKind kind, SiteId site, SiteId other = 0);
  // Returns the problem's entry in the ProblemLog, or null if it is unlisted.
  ProblemEntry* Report(const MachineLog& machine, ProblemEntry problem);

  History& m_history;
  std::uint64_t m_quick_frames = kQuickFrames;
  std::optional<std::size_t> m_replayed_visit;  // In a replay, the visit that stands for the present.
};

// Sets a rule on a run that is over, and finds the machines that a new limit makes stuck.
void RuleOnFinishedRun(History& history, const Rule& rule);
// Adds a chart to a History that is not this process's live one. Returns why it cannot be used, or an empty string.
std::string UseChartOn(History& history, std::string_view text);
// Whether that visit took an edge which the chart of the machine's type does not have.
bool IsOffChart(const History& history, const MachineLog& machine, std::size_t index);
// The latest LimitStay or MarkIdle for that machine and state, or null.
const Rule* LimitFor(const History& history, const MachineLog& machine, StateId state);
// Whether the game has said how long that state, or a parent of it, may last. If so, no limit is inferred for it.
bool HasLimit(const History& history, const MachineLog& machine, StateId state);
// Whether a rule hides the problem, or it has proved to be no problem.
bool IsSilenced(const History& history, const ProblemEntry& problem);
Rule SilenceRule(std::string_view machine, ProblemKind kind);
bool Concerns(const History& history, const ProblemEntry& problem, std::string_view machine);

}  // namespace statescope::detail
