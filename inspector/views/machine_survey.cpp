#include "views/machine_survey.hpp"

#include "analysis/problem_text.hpp"

namespace statescope::detail {

MachineSurvey::MachineSurvey(const History& history) : census(history), m_walk(history.machines.All()) {
  entries.reserve(history.machines.All().size());
  for (const ProblemEntry* problem : OpenProblems(history)) ++m_problems[problem->machine];
}

bool MachineSurvey::Read(const History& history, const ListOptions& options, const Folds& folds, std::size_t count) {
  const bool sets_aside = !options.filter.IsSearch();
  const auto read = [&](const MachineLog& machine) {
    const bool matches = Matches(history, options, folds, machine);
    const bool is_pinned = options.pinned.count(machine.id) != 0;
    if (!matches && !is_pinned) return;
    const bool is_gone = IsGone(history, machine);
    const bool needs_activity =
        options.order == ListOptions::Order::Active && (!is_gone || machine.id == options.selected);
    entries.push_back({machine.id, is_pinned ? 0 : ShownParent(history, options, folds, machine), FrameOf(machine.born),
                       RankOf(history, options.order, folds, machine),
                       needs_activity ? FindActivity(history, folds, machine) : Activity(), machine.type,
                       machine.IsLive(), is_gone, is_pinned, matches, m_problems.count(machine.id) != 0});
    visits_read +=
        options.order == ListOptions::Order::Busiest ? machine.visits.size() : entries.back().activity.visits_read;
    if (sets_aside) census.Add(history, folds, machine);
  };
  const bool is_complete = m_walk.Step(history.machines.All(), count, read);
  if (is_complete) census.Conclude();
  return is_complete;
}

bool MachineSurvey::Matches(const History& history, const ListOptions& options, const Folds& folds,
                            const MachineLog& machine) const {
  return options.filter.Passes(history, machine) &&
         (!options.only_with_problems || m_problems.count(machine.id) != 0) &&
         !(options.hides_unchanged && IsUnchanged(history, folds, machine));
}

// Returns the parent that the machine is listed under, or 0. A chain of parents that is very long, or is a cycle, gives
// 0.
MachineId MachineSurvey::ShownParent(const History& history, const ListOptions& options, const Folds& folds,
                                     const MachineLog& machine) const {
  constexpr int kDeepest = 8;
  const MachineLog* const parent = machine.parent != 0 ? history.machines.ById(machine.parent) : nullptr;
  if (parent == nullptr || !Matches(history, options, folds, *parent)) return 0;
  const bool stays_with_parent =
      parent->IsLive() ? machine.IsLive() || machine.id == options.selected : !machine.IsLive();
  const MachineLog* ancestor = parent;
  for (int depth = 0; depth < kDeepest && ancestor != nullptr; ++depth)
    ancestor = history.machines.ById(ancestor->parent);
  return stays_with_parent && ancestor == nullptr ? parent->id : 0;
}

std::int64_t MachineSurvey::RankOf(const History& history, ListOptions::Order order, const Folds& folds,
                                   const MachineLog& machine) const {
  using Order = ListOptions::Order;
  if (order == Order::Newest) return -static_cast<std::int64_t>(machine.id);
  if (order == Order::Faulty) return m_problems.count(machine.id) != 0 ? -m_problems.at(machine.id) : 0;
  if (order != Order::Busiest) return 0;
  const Series& visits = machine.visits;
  auto changes = static_cast<std::int64_t>(visits.Lost());
  for (std::size_t i = 0; i < visits.size(); ++i) changes += folds.Continues(history.names, machine, i) ? 0 : 1;
  return -changes;
}

}  // namespace statescope::detail
