#include "history/machine_table.hpp"

#include <algorithm>

namespace statescope::detail {
namespace {

// Each with the allocator's header and its share of the tables that point at it.
constexpr std::ptrdiff_t kMachineBytes = sizeof(MachineLog) + 40;
constexpr std::ptrdiff_t kExtrasBytes = sizeof(MachineLog::Extras) + 16;
constexpr std::ptrdiff_t kWatchBytes = sizeof(WatchLog) + 40;
constexpr std::size_t kUsualEndedBytes = 320;

}  // namespace

MachineTable::~MachineTable() {
  m_all.ForEach([this](MachineLog& machine) { Free(machine); });
}

std::vector<const MachineLog*> MachineTable::InOrder() const {
  std::vector<const MachineLog*> machines;
  machines.reserve(m_all.size());
  m_all.ForEach([&](const MachineLog& machine) { machines.push_back(&machine); });
  std::stable_sort(machines.begin(), machines.end(), [](auto* a, auto* b) { return a->id < b->id; });
  return machines;
}

MachineLog& MachineTable::Add(MachineId id, TypeId type, std::string_view name, Moment born) {
  auto* const machine = new MachineLog;
  machine->id = id;
  machine->type = type;
  machine->name = m_store.texts.Intern(name);
  machine->born = born;
  machine->ended = born;
  m_all.Insert(*machine);
  m_store.Charge(kMachineBytes);
  DropRetiredOverBudget();
  return *machine;
}

void MachineTable::Start(MachineLog& machine, std::uint64_t key) {
  machine.status.key = key;
  machine.ended = kNever;
  m_live.Insert(machine);
  const bool is_newest = m_live_ids.empty() || m_live_ids.back() < machine.id;
  const auto place = is_newest ? m_live_ids.end() : std::lower_bound(m_live_ids.begin(), m_live_ids.end(), machine.id);
  if (is_newest || *place != machine.id) m_live_ids.insert(place, machine.id);
  ++revision;
}

void MachineTable::Stop(MachineLog& machine, Moment at) {
  m_live.Remove(machine);
  machine.ended = at;
  ++revision;
  if (m_live_ids.size() <= 2 * m_live.size() + 16) return;
  std::vector<MachineId> live_ids;
  live_ids.reserve(m_live.size() + 16);
  VisitLive([&](const MachineLog& live) { live_ids.push_back(live.id); });
  m_live_ids = std::move(live_ids);
}

void MachineTable::Retire(const MachineLog& machine) {
  m_retired[machine.type].push_back(machine.id);
  ++m_retired_count;
}

void MachineTable::RetireAllStopped() {
  m_retired.clear();
  m_retired_count = 0;
  for (const MachineLog* machine : InOrder()) {
    if (!machine->IsLive()) Retire(*machine);
  }
}

// Takes the oldest of the most numerous type, so that bullets do not push out a dead boss.
void MachineTable::DropRetiredOverBudget() {
  constexpr std::size_t kAlwaysKept = 16;
  while ((!m_store.Trim() && m_retired_count > kAlwaysKept) ||
         m_retired_count > m_store.Budget() / 4 / kUsualEndedBytes) {
    const auto noisiest = std::max_element(m_retired.begin(), m_retired.end(), [](const auto& a, const auto& b) {
      return a.second.size() < b.second.size();
    });
    MachineLog* const machine = ById(noisiest->second.front());
    noisiest->second.pop_front();
    if (noisiest->second.empty()) m_retired.erase(noisiest);
    --m_retired_count;
    if (machine == nullptr || machine->IsLive()) continue;
    ++dropped_machines;
    dropped_transitions += machine->visits.size() + machine->visits.Lost();
    Erase(*machine);
  }
}

void MachineTable::Erase(MachineLog& machine) {
  m_all.Remove(machine);
  Free(machine);
  ++revision;
}

void MachineTable::Free(MachineLog& machine) {
  m_store.Clear(machine.visits);
  if (machine.extras) {
    m_store.Clear(machine.extras->marks);
    for (const auto& watch : machine.extras->watches) FreeWatch(*watch);
    m_store.Charge(-kExtrasBytes);
  }
  m_store.texts.Release(machine.name);
  m_store.texts.Release(machine.status.next.reason);
  m_store.Charge(-kMachineBytes);
  delete &machine;
}

void MachineTable::FreeWatch(WatchLog& watch) {
  m_store.Clear(watch.samples);
  m_store.texts.Release(watch.name);
  m_store.Charge(-kWatchBytes);
}

MachineLog::Extras& MachineTable::ExtrasOf(MachineLog& machine) {
  if (!machine.extras) {
    machine.extras = std::make_unique<MachineLog::Extras>();
    m_store.Charge(kExtrasBytes);
  }
  return *machine.extras;
}

WatchLog* MachineTable::WatchOf(MachineLog& machine, std::string_view name, ValueKind kind) {
  auto& watches = ExtrasOf(machine).watches;
  for (const auto& watch : watches) {
    if (watch->kind == kind && m_store.texts[watch->name] == name) return watch.get();
  }
  if (watches.size() == WatchLog::kMostPerMachine) return nullptr;
  m_store.Charge(kWatchBytes);
  m_store.Trim();
  return watches.emplace_back(std::make_unique<WatchLog>(m_store.texts.Intern(name), kind)).get();
}

void MachineTable::DropEventsFrom(MachineLog& machine, Moment moment) {
  m_store.DropFrom(machine.visits, moment);
  if (!machine.extras) return;
  m_store.DropFrom(machine.extras->marks, moment);
  auto& watches = machine.extras->watches;
  for (auto& watch : watches) {
    m_store.DropFrom(watch->samples, moment);
    watch->pushed = kNever;
    if (!watch->samples.empty()) continue;
    FreeWatch(*watch);
    watch.reset();
  }
  watches.erase(std::remove(watches.begin(), watches.end(), nullptr), watches.end());
}

}  // namespace statescope::detail
