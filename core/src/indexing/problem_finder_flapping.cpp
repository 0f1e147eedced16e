// The rules for changes that come too fast. Ten quick changes in a row are a bout, which goes on until a change is not
// quick. All the bouts of one machine between the same states are one problem, whose count is their changes.
#include <algorithm>
#include <array>

#include "history/stays.hpp"
#include "indexing/problem_finder.hpp"

namespace statescope::detail {
namespace {

// The states of a manager's last ten quick changes. More than five different ones suggest an animation or a script.
class RecentStates {
 public:
  RecentStates(const Names& names, const Series& visits, std::size_t end, SiteId next) : m_names(names) {
    Add(next);
    for (std::size_t i = end; i > end - std::min<std::size_t>(end, kFlappingChanges) && AreFew(); --i)
      Add(visits[i - 1].Where());
  }

  bool AreFew() const { return m_count < m_sites.size(); }
  std::size_t Count() const { return m_count; }

  // The first two states in order of name, so that a cycle is the same fault whichever state the bout began in.
  std::pair<SiteId, SiteId> FirstTwo() {
    const auto name = [&](SiteId site) -> const std::string& { return m_names.NameOf(m_names.StateAt(site)); };
    std::partial_sort(m_sites.begin(), m_sites.begin() + 2, m_sites.begin() + static_cast<std::ptrdiff_t>(m_count),
                      [&](SiteId a, SiteId b) { return name(a) < name(b); });
    return {m_sites[0], m_sites[1]};
  }

 private:
  void Add(SiteId site) {
    for (std::size_t i = 0; i < m_count; ++i) {
      if (m_names.StateAt(m_sites[i]) == m_names.StateAt(site)) return;
    }
    m_sites[m_count++] = site;
  }

  const Names& m_names;
  std::array<SiteId, 6> m_sites{};
  std::size_t m_count = 0;
};

}  // namespace

void ProblemFinder::BeginBout(MachineLog& machine, ProblemEntry problem, std::uint32_t changes) {
  problem.count = changes;
  problem.last = m_history.Now();
  const ProblemEntry* const entry = Report(machine, std::move(problem));
  QuickRun& run = machine.status.quick;
  run.counted = changes;
  run.problem = entry != nullptr ? static_cast<std::uint16_t>(entry - m_history.problems.Entries().data())
                                 : ProblemLog::kUnlisted;
}

void ProblemFinder::Uncount(QuickRun& run, std::uint32_t changes) {
  changes = std::min(changes, run.counted);
  run.counted -= changes;
  if (changes == 0 || run.problem == ProblemLog::kUnlisted) return;
  std::uint64_t& count = m_history.problems[run.problem].count;
  count -= std::min<std::uint64_t>(count, changes);
  ++m_history.problems.revision;
}

void ProblemFinder::CountManagersChange(MachineLog& machine, Change change) {
  const Status& status = machine.status;
  QuickRun& run = machine.status.quick;
  const bool reenters = m_history.names.StateAt(change.site) == status.current;
  if (run.counted != 0 && reenters) return ExtendBout(run, change.frames);
  if (run.changes < kFlappingChanges && ++run.changes < kFlappingChanges) return;

  const Series& visits = machine.visits;
  const std::size_t end = m_replayed_visit.value_or(visits.size());
  RecentStates states(m_history.names, visits, end, change.site);
  if (run.counted != 0) {
    return states.AreFew() ? ExtendBout(run, change.frames) : run.End();
  }
  const std::size_t first = end - std::min<std::size_t>(end, kFlappingChanges);
  // A full budget may have left fewer than ten visits. They then count as a cycle only if some state comes twice.
  if (!states.AreFew() || states.Count() > end - first) return;
  // Ten changes within one frame are only a chain of GotoNow calls, which the player never sees.
  if (visits[first].Frame() == m_history.Frame()) return;

  ProblemEntry problem = Draft(ProblemKind::Flapping, change.site, status.site, StartOf(visits[first].Frame()));
  if (reenters && (states.Count() == 1 || change.site == status.site)) {
    problem.kind = ProblemKind::Reentry;
    problem.other = 0;
  } else if (m_history.names.StateAt(change.site) != status.previous) {
    problem.goes_round = states.Count() > 2;
    std::tie(problem.other, problem.site) = states.FirstTwo();
  }
  problem.frames = change.frames;
  for (std::size_t i = first + 1; i < end; ++i)
    problem.frames = std::max(problem.frames, visits[i].Frame() - visits[i - 1].Frame());
  BeginBout(machine, std::move(problem), kFlappingChanges);
}

// For a machine with no manager, only the state that a frame ends in counts. Nothing says which change is a frame's
// last, so each is counted as if it were, and is undone if another follows in the same frame.
void ProblemFinder::CountFrameEnd(MachineLog& machine, Change change) {
  const Names& names = m_history.names;
  Status& status = machine.status;
  QuickRun& run = status.quick;
  if (change.frames == 0) {
    UndoFrameEnd(status);
  } else {
    if (const StateId settled = names.StateAt(run.settled); settled != status.current) {
      const auto entered = static_cast<std::uint32_t>(FrameOf(status.entered));
      run.frames = static_cast<std::uint8_t>((run.changes > 1 ? run.frames : 0) + entered - run.settled_since);
      run.settled_before = settled;
      run.settled = status.site;
      run.settled_since = entered;
    }
    run.settled_changes = run.changes;
    if (run.changes < kFlappingChanges) run.counted = 0;
  }

  const StateId next = names.StateAt(change.site);
  const std::uint32_t stay = static_cast<std::uint32_t>(m_history.Frame()) - run.settled_since;
  if (next == names.StateAt(run.settled)) {
    run.changes = run.settled_changes;
  } else if (run.settled == 0 || stay > m_quick_frames) {
    run.changes = 0;
  } else if (next != run.settled_before) {
    run.changes = 1;
  } else if (run.counted != 0) {
    run.changes = kFlappingChanges;
    ExtendBout(run, stay);
  } else if (run.changes = std::min<std::uint8_t>(run.settled_changes + 1, kFlappingChanges);
             run.changes == kFlappingChanges) {
    const std::uint64_t began = m_history.Frame() - std::min<std::uint64_t>(m_history.Frame(), run.frames + stay);
    ProblemEntry problem = Draft(ProblemKind::Flapping, change.site, run.settled, StartOf(began));
    problem.frames = m_quick_frames;
    BeginBout(machine, std::move(problem), kFlappingChanges);
  }
}

void ProblemFinder::UndoFrameEnd(Status& status) {
  QuickRun& run = status.quick;
  if (run.changes == kFlappingChanges && status.current != m_history.names.StateAt(run.settled))
    Uncount(run, run.counted > kFlappingChanges ? 1 : kFlappingChanges);
}

void ProblemFinder::CountBurst(MachineLog& machine, Change change) {
  // A test or a turn-based game may never begin a frame, and then all its changes fall in frame 0.
  if (m_history.Frame() == 0) return;
  Status& status = machine.status;
  QuickRun& run = status.quick;
  const bool is_managed = m_history.names.Types()[machine.type].IsManaged();
  const bool is_counting = run.in_frame == kChangesInOneFrame || is_managed;
  run.in_frame = kChangesInOneFrame;
  if (is_counting && run.counted != 0) return ExtendBout(run, 0);
  if (!is_managed) UndoFrameEnd(status);
  run.changes = is_managed ? kFlappingChanges : 0;
  const bool reenters = m_history.names.StateAt(change.site) == status.current;
  BeginBout(machine,
            Draft(reenters ? ProblemKind::Reentry : ProblemKind::Flapping, change.site,
                  reenters ? SiteId{0} : status.site, StartOf(m_history.Frame())),
            kChangesInOneFrame);
}

void ProblemFinder::ReplayVisit(MachineLog& machine, std::size_t index) {
  Status& status = machine.status;
  const Event visit = machine.visits[index];
  const StateId state = m_history.names.StateAt(visit.Where());
  if (IsRepeat(m_history, machine, visit.Kind(), status.current, state)) return;
  if (Event::IsOrdinary(visit.Kind()) && status.current != 0) {
    m_history.SetNow(visit.at);
    FrameChanged();
    // A request that was made on entry, and served in a later frame, was served by the very next Update.
    const bool after_one_update = visit.RequestFrame() == FrameOf(status.entered);
    m_replayed_visit = index;
    CountChange(machine, {visit.Frame() - FrameOf(status.entered), visit.Where(), after_one_update},
                m_history.names.Types()[machine.type].IsManaged());
    m_replayed_visit.reset();
  } else {
    status.quick = {};
  }
  if (state != status.current) status.previous = status.current;
  status.current = state;
  status.site = visit.Where();
  status.entered = visit.at;
}

}  // namespace statescope::detail
