// What the machine list needs to know of each machine. A crowd can be read over many frames, and listed in one.
#pragma once

#include <map>
#include <set>

#include "analysis/census.hpp"
#include "views/activity.hpp"
#include "views/machine_filter.hpp"

namespace statescope::detail {

// Gone and Unchanged each hold machines of every type, with a GoneGroup or an UnchangedGroup for each type.
enum class MachineRowKind { Machine, Group, Gone, GoneGroup, AlikeGroup, Unchanged, UnchangedGroup, Watch, Condition };

struct ListOptions {
  enum class Order { Active, ByType, Busiest, Newest, Faulty };

  MachineFilter filter;
  std::set<MachineId> pinned;
  MachineId selected = 0;                                  // The selected machine keeps its row when it ends.
  std::map<std::pair<TypeId, MachineRowKind>, bool> open;  // The groups that the user has opened or closed.
  Order order = Order::Active;
  bool hides_unchanged = false;
  bool only_with_problems = false;
  std::set<MachineId> tracked{};               // Machines whose watches and conditions each get a row.
  std::map<MachineId, bool> shows_children{};  // The parents that the user has opened or closed.
};

class MachineSurvey {
 public:
  struct Entry {
    MachineId id;
    MachineId parent;  // 0 unless the machine is listed under its parent.
    std::uint64_t first_frame;
    std::int64_t rank;  // The sort key for the chosen order. Lower comes first.
    Activity activity;  // Filled in only if the chosen order needs it.
    TypeId type;
    bool is_live;
    bool is_gone;
    bool is_pinned;
    bool matches;
    bool has_problem;
  };

  explicit MachineSurvey(const History& history);

  // Reads up to `count` more machines, and returns whether the survey is complete.
  bool Read(const History& history, const ListOptions& options, const Folds& folds,
            std::size_t count = OrderedMachines::kEvery);

  std::vector<Entry> entries;  // The machines that match the filter or are pinned, in order of creation.
  Census census;
  std::size_t visits_read = 0;  // How many visits were read to rank the machines.

 private:
  bool Matches(const History& history, const ListOptions& options, const Folds& folds, const MachineLog& machine) const;
  MachineId ShownParent(const History& history, const ListOptions& options, const Folds& folds,
                        const MachineLog& machine) const;
  std::int64_t RankOf(const History& history, ListOptions::Order order, const Folds& folds,
                      const MachineLog& machine) const;

  std::unordered_map<MachineId, std::int64_t> m_problems;
  MachineWalk m_walk;
};

}  // namespace statescope::detail
