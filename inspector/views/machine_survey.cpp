#include "views/machine_survey.hpp"

#include "analysis/problem_text.hpp"
#include "base/limits.hpp"
#include "base/prefetch.hpp"

namespace statescope::detail {
namespace {

// Mixes what a machine's place in the list depends on. It reads no event, so it is cheap enough for a whole crowd. It
// is never 0.
std::uint64_t FingerprintOf(const History& history, const MachineLog& machine, std::int64_t problems) {
  constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15U;
  const bool has_marks = machine.extras != nullptr && !machine.extras->marks.empty();
  const unsigned flags = (machine.status.next ? 1U : 0U) | (machine.muted ? 2U : 0U) | (machine.parent != 0 ? 4U : 0U) |
                         (IsGone(history, machine) ? 8U : 0U) | (has_marks ? 16U : 0U);
  const std::uint64_t identity = std::uint64_t{machine.name} << 32 | std::uint64_t{machine.type} << 16 | flags;
  const std::uint64_t mix = (machine.status.entered * kMixer + identity) * kMixer + machine.ended +
                            (static_cast<std::uint64_t>(problems) << 24);
  return mix << 1 | 1;
}

}  // namespace

void MachineSurvey::ReadChanges(const History& history, const ListOptions& options, const Folds& folds) {
  constexpr std::size_t kReadPerFrame = 25;
  constexpr std::size_t kLongestRound = 300;
  Read(history, options, folds, std::clamp<std::size_t>(m_known.size() / kReadPerFrame, 1, kLongestRound));
}

void MachineSurvey::Read(const History& history, const ListOptions& options, const Folds& folds, std::uint64_t round) {
  if (std::exchange(m_rewinds, history.rewinds) != history.rewinds || m_fold_heads != folds.Heads()) Truncate(0);
  m_fold_heads = folds.Heads();
  std::uint64_t phase = m_frame % round;
  const std::uint64_t elapsed = std::clamp<std::uint64_t>(history.Frame() - m_frame, 1, round);
  m_frame = history.Frame();
  // A problem can also go by proving to be none, which changes no revision.
  if (std::exchange(m_problems_revision, history.problems.revision) != history.problems.revision ||
      phase + elapsed >= round) {
    m_problems.clear();
    for (const ProblemEntry* problem : OpenProblems(history)) ++m_problems[problem->machine];
  }

  // When History has dropped a machine, the entries after its own move up to close the gap.
  std::size_t place = 0;
  std::size_t unread = 0;
  std::vector<Placed> stale;
  std::vector<Placed> parented;
  census.Restart(history.machines.All().size());
  history.machines.All().ForEach([&](const MachineLog& machine) {
    const bool is_next = unread < m_known.size() && m_known[unread].id == machine.id;
    const std::size_t found = is_next ? unread : FindOrAddEntry(machine.id, unread);
    unread = found + 1;
    if (found != place) {
      entries[place] = entries[found];
      m_known[place] = m_known[found];
    }
    const std::uint64_t fingerprint = FingerprintOf(history, machine, ProblemsOf(machine.id));
    const bool has_turn = phase + elapsed >= round;
    phase = phase + 1 != round ? phase + 1 : 0;
    Known& known = m_known[place];
    if (known.fingerprint != fingerprint || has_turn) {
      known.fingerprint = fingerprint;
      known.member = {};
      stale.push_back({place, &machine});
    }
    census.Count(place, known.member);
    if (machine.parent != 0) parented.push_back({place, &machine});
    ++place;
  });
  Truncate(place);
  ReadMachines(history, options, folds, stale);
  FindChildren(history, options, folds, parented);
  census.Conclude();
}

// In a crowd the machines' latest visits lie far apart in memory, so each is fetched a few machines ahead.
void MachineSurvey::ReadMachines(const History& history, const ListOptions& options, const Folds& folds,
                                 const std::vector<Placed>& machines) {
  constexpr std::size_t kAhead = 8;
  visits_read = 0;
  for (std::size_t i = 0; i < machines.size(); ++i) {
    if (i + kAhead < machines.size()) machines[i + kAhead].machine->visits.PrefetchLatest();
    const std::size_t place = machines[i].place;
    ReadMachine(history, options, folds, *machines[i].machine, entries[place], m_known[place]);
    census.Count(place, m_known[place].member);
  }
}

void MachineSurvey::FindChildren(const History& history, const ListOptions& options, const Folds& folds,
                                 const std::vector<Placed>& machines) {
  children.clear();
  for (const auto& [place, machine] : machines) {
    Entry& entry = entries[place];
    if (entry.matches && !entry.is_pinned) entry.parent = ShownParent(history, options, folds, *machine);
    if (entry.parent != 0) children.push_back(place);
  }
}

// Returns the index of that machine's entry, which is `first` or later. An entry that it adds is blank.
std::size_t MachineSurvey::FindOrAddEntry(MachineId id, std::size_t first) {
  std::size_t index = first;
  while (index < m_known.size() && m_known[index].id < id) ++index;
  if (index == m_known.size() || m_known[index].id != id) {
    entries.emplace(entries.begin() + static_cast<std::ptrdiff_t>(index));
    m_known.insert(m_known.begin() + static_cast<std::ptrdiff_t>(index), {id, 0, {}, {}});
  }
  return index;
}

void MachineSurvey::Truncate(std::size_t count) {
  entries.resize(count);
  m_known.resize(count);
}

void MachineSurvey::ReadMachine(const History& history, const ListOptions& options, const Folds& folds,
                                const MachineLog& machine, Entry& entry, Known& known) {
  using Order = ListOptions::Order;
  const std::int64_t problems = ProblemsOf(machine.id);
  entry = {machine.id,
           0,
           FrameOf(machine.born),
           0,
           {},
           machine.type,
           machine.IsLive(),
           IsGone(history, machine),
           options.pinned.count(machine.id) != 0,
           Matches(history, options, folds, machine),
           problems != 0};
  if (!entry.IsListed()) return;
  if (!options.filter.IsSearch() && problems == 0) known.member = census.Read(history, folds, machine);
  if (options.order == Order::Newest) entry.rank = -static_cast<std::int64_t>(machine.id);
  if (options.order == Order::Faulty) entry.rank = -problems;
  if (options.order == Order::Busiest)
    entry.rank = -static_cast<std::int64_t>(CountChanges(history, folds, machine, known.settled));
  if (options.order == Order::Active && (!entry.is_gone || machine.id == options.selected))
    entry.activity = FindActivity(history, folds, machine);
  visits_read += entry.activity.visits_read;
}

// A visit is settled once a later stay has begun, and no rollback can reach it. Settled visits are counted only once.
std::uint64_t MachineSurvey::CountChanges(const History& history, const Folds& folds, const MachineLog& machine,
                                          Counted& counted) {
  const Series& visits = machine.visits;
  const std::uint64_t reach = std::min(history.Frame(), history.rollbacks.depth != 0 ? kLongestResimulation : 0);
  const std::size_t settled =
      visits.CountBefore(StartOf(std::min(FrameOf(machine.status.entered), history.Frame() - reach)));
  if (counted.visits > visits.Lost() + settled) counted = {};
  // Whether a dropped visit was a change is no longer known, so each counts as one.
  const std::uint64_t first = std::max(counted.visits, visits.Lost());
  std::uint64_t changes = counted.changes + (first - counted.visits);
  for (auto i = static_cast<std::size_t>(first - visits.Lost()); i < visits.size(); ++i, ++visits_read) {
    if (i <= settled) counted = {visits.Lost() + i, changes};
    if (!folds.Continues(history.names, machine, i)) {
      ++changes;
    } else if (IsRepeat(history, machine, i)) {
      i = visits.AlikeAround(i).second;
    }
  }
  return changes;
}

std::int64_t MachineSurvey::ProblemsOf(MachineId id) const {
  const auto found = m_problems.empty() ? m_problems.end() : m_problems.find(id);
  return found != m_problems.end() ? found->second : 0;
}

bool MachineSurvey::Matches(const History& history, const ListOptions& options, const Folds& folds,
                            const MachineLog& machine) const {
  return options.filter.Passes(history, machine) && (!options.only_with_problems || ProblemsOf(machine.id) != 0) &&
         !(options.hides_unchanged && IsUnchanged(history, folds, machine));
}

// Returns the parent that the machine is listed under, or 0. A chain of parents that is very long, or is a cycle, gives
// 0.
MachineId MachineSurvey::ShownParent(const History& history, const ListOptions& options, const Folds& folds,
                                     const MachineLog& machine) const {
  constexpr int kDeepest = 8;
  const MachineLog* const parent = history.machines.ById(machine.parent);
  if (parent == nullptr || !Matches(history, options, folds, *parent)) return 0;
  const bool stays_with_parent =
      parent->IsLive() ? machine.IsLive() || machine.id == options.selected : !machine.IsLive();
  const MachineLog* ancestor = parent;
  for (int depth = 0; depth < kDeepest && ancestor != nullptr; ++depth)
    ancestor = history.machines.ById(ancestor->parent);
  return stays_with_parent && ancestor == nullptr ? parent->id : 0;
}

}  // namespace statescope::detail
