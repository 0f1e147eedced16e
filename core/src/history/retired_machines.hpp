// The machines that have ended, in the order in which they are dropped when memory is short.
//
// The oldest of the most numerous type goes first, so that bullets do not push out a dead boss. Going back can bring a
// machine to life again. Its entry then stays in the list, and is skipped when it is reached.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "history/ordered_machines.hpp"

namespace statescope::detail {

class RetiredMachines {
 public:
  explicit RetiredMachines(const OrderedMachines& all) : m_all(all) {}

  // The machine must be stopped. A rewind may find that one ended long before `now`.
  void Add(const MachineLog& machine, Moment now = 0);
  // Call before starting or erasing a machine that is in the list.
  void ExpectReturn();
  // Lists every stopped machine afresh.
  void Rebuild();

  // The machines of that type, or of any type, that ended at `since` or later. A few earlier ones may be included.
  std::vector<MachineLog*> Since(TypeId type, Moment since) const;
  std::vector<MachineLog*> Since(Moment since) const;
  std::size_t Entries() const { return m_count; }
  std::size_t Machines() const { return m_count - std::min(m_count, m_returned); }

  // Removes one entry. Returns null if its machine has come back or been erased since.
  MachineLog* TakeOldestOfMostNumerous();
  // The first ended machine that still has conditions, or null if there is none.
  MachineLog* OldestWithConditions();

 private:
  struct Retired {
    MachineId id;
    Moment ended;
    Moment listed;  // When it was added. Each list is in this order, except for what a resimulation added.
  };

  MachineLog* StillRetired(Retired entry) const;
  void Rerank(TypeId type, std::size_t before, std::size_t now);

  const OrderedMachines& m_all;
  std::map<TypeId, std::deque<Retired>> m_by_type;  // Oldest first.
  std::size_t m_count = 0;
  std::size_t m_returned = 0;  // How many entries are stale, because their machines came back or were erased.
  std::set<std::pair<std::size_t, TypeId>> m_types_by_count;
  std::deque<MachineId> m_with_conditions;
};

}  // namespace statescope::detail
