// Owns the machines, and charges the store for all that each holds.
//
// A machine is found by its id for as long as History has it, and by its key while it is live. Live machines always
// stay. Those that have ended get at most a third of the budget, and RetiredMachines says which go first.
#pragma once

#include <algorithm>
#include <map>
#include <tuple>

#include "history/conditions.hpp"
#include "history/machine_index.hpp"
#include "history/ordered_machines.hpp"
#include "history/positions.hpp"
#include "history/retired_machines.hpp"
#include "storage/store.hpp"

namespace statescope::detail {

constexpr std::size_t kMaxMachines = 4'000'000;  // The limit for a History that is read from a file or a socket.

class MachineTable {
 public:
  explicit MachineTable(Store& store) : conditions(store.Budget()), positions(store.Budget()), m_store(store) {}
  MachineTable(const MachineTable&) = delete;
  MachineTable& operator=(const MachineTable&) = delete;
  ~MachineTable();

  // Only live machines have keys.
  MachineLog* ByKey(MachineKey key) const { return m_by_key.Find(FirstStamp(key)); }
  MachineLog* ById(MachineId id) const { return m_all.Find(id); }
  // The older machine that `copy` was copied from, or null if that is not known.
  const MachineLog* SourceOf(const MachineLog& copy) const {
    return copy.extras != nullptr && copy.extras->copied_from < copy.id ? ById(copy.extras->copied_from) : nullptr;
  }
  const OrderedMachines& Live() const { return m_live; }
  const OrderedMachines& All() const { return m_all; }
  MachineIndex::Table Keys() const { return m_by_key.AsTable(); }
  // Whether the live machines are too many to stay in the cache.
  bool IsCrowded() const { return m_live.size() >= 2048; }
  // In order of creation.
  std::vector<const MachineLog*> InOrder() const;

  // Adds a stopped machine, which has no key until Start().
  MachineLog& Add(MachineId id, TypeId type, std::string_view name, Moment born);
  void Start(MachineLog& machine, MachineKey key);
  // Takes the machine's key away, either for good or before a Start() with another key.
  void Stop(MachineLog& machine, Moment at);

  // The machine must be stopped.
  void Erase(MachineLog& machine);

  void DropRetiredOverBudget();
  // Fits the conditions into their budget, if need be by forgetting those of ended machines.
  void DropConditionsOverBudget();

  // `number` is the C API's id plus one. If the game reuses an id, each machine is a new life of it, counted from 1.
  void SetNumber(MachineLog& machine, std::uint32_t number);
  // The machine loses its number, and the caller must give it a new ordinal.
  void Rename(MachineLog& machine, std::string_view name);
  std::uint32_t LifeOf(const MachineLog& machine) const;
  void SetLife(const MachineLog& machine, std::uint32_t life);

  MachineLog::Extras& ExtrasOf(MachineLog& machine);
  void FreeExtras(MachineLog& machine);
  ProblemEntry& AddProblem(MachineLog& machine, ProblemEntry problem);
  void RemoveProblem(MachineLog& machine, std::size_t index);
  void AddEarlierName(MachineLog& machine, EarlierName name);
  // Removes the earlier names that were in use after `cut`, and returns the one that the machine had at `cut`.
  std::optional<EarlierName> TakeNameAt(MachineLog& machine, Moment cut);
  // Finds or makes the watch. Returns null if the machine has too many watches, or the budget is full.
  WatchLog* WatchOf(MachineLog& machine, std::string_view name, ValueKind kind);
  void DropEmptyWatches(MachineLog& machine);

  ConditionBook conditions;
  PositionBook positions;
  RetiredMachines retired{m_all};
  // Changes whenever the list of machines, or how they nest, does.
  std::uint64_t revision = 0;
  std::uint64_t dropped_machines = 0;
  std::uint64_t dropped_transitions = 0;  // The visits of the dropped machines.
  bool has_refused_watches = false;       // A new watch was refused because the budget was full.

 private:
  void Free(MachineLog& machine);
  void FreeWatch(WatchLog& watch);
  bool HasAllWatchesThatFit() const;

  Store& m_store;
  MachineIndex m_by_key;
  OrderedMachines m_live;
  OrderedMachines m_all;

  std::size_t m_watch_count = 0;
  // The life of each numbered machine that has ended or is not the first with its number, by type, number and id.
  std::map<std::tuple<TypeId, std::uint32_t, MachineId>, std::uint32_t> m_lives;
};

}  // namespace statescope::detail
