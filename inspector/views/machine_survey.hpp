// What the machine list needs to know of each machine. It is kept from one refresh to the next, so that only the
// machines that have changed are read again.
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
    bool IsListed() const { return matches || is_pinned; }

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

  // Reads every machine. Call it first, and whenever the options have changed.
  void ReadAll(const History& history, const ListOptions& options, const Folds& folds) {
    Read(history, options, folds, 1);
  }
  // Reads the machines that have changed, and a few others in turn. That brings in what changes with time alone, such
  // as a life that is no longer short.
  void ReadChanges(const History& history, const ListOptions& options, const Folds& folds);

  std::vector<Entry> entries;         // Every machine, in order of creation.
  std::vector<std::size_t> children;  // The places of the entries that have a parent.
  Census census;
  std::size_t visits_read = 0;  // How many visits the last refresh read to rank the machines.

 private:
  // How many of a machine's first visits are changes of state. Both numbers include the dropped visits.
  struct Counted {
    std::uint64_t visits = 0;
    std::uint64_t changes = 0;
  };
  struct Known {
    MachineId id = 0;
    std::uint64_t fingerprint = 0;  // It differs once the machine has changed.
    Census::Member member;
    Counted settled;
  };
  struct Placed {
    std::size_t place;
    const MachineLog* machine;
  };

  // Reads the machines that have changed, and each of the others once in `round` frames.
  void Read(const History& history, const ListOptions& options, const Folds& folds, std::uint64_t round);
  std::size_t FindOrAddEntry(MachineId id, std::size_t first);
  void Truncate(std::size_t count);
  void ReadMachines(const History& history, const ListOptions& options, const Folds& folds,
                    const std::vector<Placed>& machines);
  void FindChildren(const History& history, const ListOptions& options, const Folds& folds,
                    const std::vector<Placed>& machines);
  void ReadMachine(const History& history, const ListOptions& options, const Folds& folds, const MachineLog& machine,
                   Entry& entry, Known& known);
  std::uint64_t CountChanges(const History& history, const Folds& folds, const MachineLog& machine, Counted& counted);
  bool Matches(const History& history, const ListOptions& options, const Folds& folds, const MachineLog& machine) const;
  MachineId ShownParent(const History& history, const ListOptions& options, const Folds& folds,
                        const MachineLog& machine) const;
  std::int64_t ProblemsOf(MachineId id) const;

  std::unordered_map<MachineId, std::int64_t> m_problems;
  std::vector<Known> m_known;  // One for each of the entries.
  std::uint64_t m_frame = 0;   // The frame of the last refresh.
  std::uint64_t m_problems_revision = 0;
  // The settled counts hold only for these.
  std::vector<StateId> m_fold_heads;
  std::uint64_t m_rewinds = 0;
};

}  // namespace statescope::detail
