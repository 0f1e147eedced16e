#include "views/machine_survey.hpp"

#include "analysis/problem_text.hpp"
#include "base/limits.hpp"

namespace statescope::detail {
namespace {

// Mixes what a machine's place in the list depends on. It reads no event, so it is cheap enough for a whole crowd.
std::uint64_t FingerprintOf(const History& history, const MachineLog& machine, bool has_problem) {
  constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15U;
  const bool has_marks = machine.extras != nullptr && !machine.extras->marks.empty();
  const unsigned flags = (machine.status.next ? 1U : 0U) | (machine.muted ? 2U : 0U) | (has_problem ? 4U : 0U) |
                         (IsGone(history, machine) ? 8U : 0U) | (has_marks ? 16U : 0U);
  const std::uint64_t identity = std::uint64_t{machine.name} << 32 | std::uint64_t{machine.type} << 16 | flags;
  return (machine.status.entered * kMixer + identity) * kMixer + machine.ended;
}

}  // namespace

void MachineSurvey::ReadChanges(const History& history, const ListOptions& options, const Folds& folds) {
  constexpr std::size_t kReadPerFrame = 25;
  constexpr std::size_t kLongestRound = 300;
  Read(history, options, folds, std::clamp<std::size_t>(m_known.size() / kReadPerFrame, 1, kLongestRound));
}

void MachineSurvey::Read(const History& history, const ListOptions& options, const Folds& folds, std::uint64_t round) {
  using Order = ListOptions::Order;
  if (std::exchange(m_rewinds, history.rewinds) != history.rewinds || m_fold_heads != folds.Heads()) m_known.clear();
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
  m_earlier.swap(m_known);
  m_known.clear();
  entries.clear();
  census.Restart();
  visits_read = 0;

  const bool sets_aside = !options.filter.IsSearch();

  auto earlier = m_earlier.begin();
  history.machines.All().ForEach([&](const MachineLog& machine) {
    while (earlier != m_earlier.end() && earlier->id < machine.id) ++earlier;
    const bool is_new = earlier == m_earlier.end() || earlier->id != machine.id;
    Known& known = is_new ? m_known.emplace_back() : m_known.emplace_back(*earlier);
    const std::int64_t problems = ProblemsOf(machine.id);
    const std::uint64_t fingerprint = FingerprintOf(history, machine, problems != 0);
    const bool has_turn = phase + elapsed >= round;
    phase = phase + 1 != round ? phase + 1 : 0;
    if (std::exchange(known.fingerprint, fingerprint) != fingerprint || is_new || has_turn)
      ReadMachine(history, options, folds, machine, known);

    const bool is_pinned = options.pinned.count(machine.id) != 0;
    if (!known.matches && !is_pinned) return;
    const std::int64_t rank = options.order == Order::Newest   ? static_cast<std::int64_t>(machine.id)
                              : options.order == Order::Faulty ? problems
                                                               : static_cast<std::int64_t>(known.changes);
    entries.emplace_back() = Entry{machine.id,
                                   is_pinned || machine.parent == 0 ? 0 : ShownParent(history, options, folds, machine),
                                   FrameOf(machine.born),
                                   -rank,
                                   known.activity,
                                   machine.type,
                                   machine.IsLive(),
                                   IsGone(history, machine),
                                   is_pinned,
                                   known.matches,
                                   problems != 0};
    if (sets_aside) census.Add(known.member);
  });
  census.Conclude();
}

void MachineSurvey::ReadMachine(const History& history, const ListOptions& options, const Folds& folds,
                                const MachineLog& machine, Known& known) {
  known = {machine.id, known.fingerprint, {}, {}, known.settled, 0, Matches(history, options, folds, machine)};
  if (!known.matches && options.pinned.count(machine.id) == 0) return;
  if (!options.filter.IsSearch() && ProblemsOf(machine.id) == 0) known.member = census.Read(history, folds, machine);
  if (options.order == ListOptions::Order::Busiest) CountChanges(history, folds, machine, known);
  if (options.order != ListOptions::Order::Active || (IsGone(history, machine) && machine.id != options.selected))
    return;
  known.activity = FindActivity(history, folds, machine);
  visits_read += known.activity.visits_read;
}

// A visit is settled once a later stay has begun, and no rollback can reach it. Settled visits are counted only once.
void MachineSurvey::CountChanges(const History& history, const Folds& folds, const MachineLog& machine, Known& known) {
  const Series& visits = machine.visits;
  const std::uint64_t reach = std::min(history.Frame(), history.rollbacks.depth != 0 ? kLongestResimulation : 0);
  const std::size_t settled =
      visits.CountBefore(StartOf(std::min(FrameOf(machine.status.entered), history.Frame() - reach)));
  if (known.settled.visits > visits.Lost() + settled) known.settled = {};
  // Whether a dropped visit was a change is no longer known, so each counts as one.
  const std::uint64_t first = std::max(known.settled.visits, visits.Lost());
  known.changes = known.settled.changes + (first - known.settled.visits);
  for (auto i = static_cast<std::size_t>(first - visits.Lost()); i < visits.size(); ++i, ++visits_read) {
    if (i <= settled) known.settled = {visits.Lost() + i, known.changes};
    if (!folds.Continues(history.names, machine, i)) {
      ++known.changes;
    } else if (IsRepeat(history, machine, i)) {
      i = visits.AlikeAround(i).second;
    }
  }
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
