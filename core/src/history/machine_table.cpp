#include "history/machine_table.hpp"

#include <algorithm>

namespace statescope::detail {
namespace {

// Each cost includes the object's share of the tables that point at it.
constexpr std::ptrdiff_t kMachineBytes = Heap::Cost(sizeof(MachineLog)) + 56;
constexpr std::ptrdiff_t kExtrasBytes = Heap::Cost(sizeof(MachineLog::Extras)) + 16;
constexpr std::ptrdiff_t kWatchBytes = Heap::Cost(sizeof(WatchLog)) + 16;
constexpr std::ptrdiff_t kProblemBytes = sizeof(ProblemEntry) + 16;
constexpr std::ptrdiff_t kLifeBytes = 64;
constexpr std::ptrdiff_t kEarlierNameBytes = 2 * sizeof(EarlierName);
constexpr std::size_t kUsualEndedBytes = 320;

}  // namespace

MachineTable::~MachineTable() {
  m_all.ForEach([this](MachineLog& machine) { Free(machine); });
}

std::vector<const MachineLog*> MachineTable::InOrder() const {
  std::vector<const MachineLog*> machines;
  machines.reserve(m_all.size());
  m_all.ForEach([&](const MachineLog& machine) { machines.push_back(&machine); });
  return machines;
}

MachineLog& MachineTable::Add(MachineId id, TypeId type, std::string_view name, Moment born) {
  STATESCOPE_ASSERT(ById(id) == nullptr);
  auto* const machine = m_store.heap.New<MachineLog>();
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

void MachineTable::Start(MachineLog& machine, MachineKey key) {
  STATESCOPE_ASSERT(m_live.Find(machine.id) == nullptr);
  machine.status.key = key;
  machine.ended = kNever;
  m_live.Insert(machine);
  m_by_key.Insert(machine);
  ++revision;
}

void MachineTable::Stop(MachineLog& machine, Moment at) {
  STATESCOPE_ASSERT(m_live.Find(machine.id) == &machine);
  m_live.Remove(machine);
  m_by_key.Remove(machine);
  machine.ended = at;
  if (machine.number != 0) SetLife(machine, LifeOf(machine));
  ++revision;
}

void MachineTable::DropConditionsOverBudget() {
  while (!conditions.FitBeside(m_store)) {
    MachineLog* const machine = retired.OldestWithConditions();
    if (machine == nullptr) return;
    conditions.Forget(*machine);
  }
}

void MachineTable::DropRetiredOverBudget() {
  constexpr std::size_t kAlwaysKept = 16;
  while (((!m_store.Trim() || HasAllWatchesThatFit()) && retired.Entries() > kAlwaysKept) ||
         retired.Machines() > m_store.Budget() / 3 / kUsualEndedBytes) {
    MachineLog* const machine = retired.TakeOldestOfMostNumerous();
    if (machine == nullptr) continue;
    ++dropped_machines;
    dropped_transitions += machine->visits.size() + machine->visits.Lost();
    Erase(*machine);
  }
}

void MachineTable::Erase(MachineLog& machine) {
  STATESCOPE_ASSERT(ById(machine.id) == &machine && m_live.Find(machine.id) == nullptr);
  m_all.Remove(machine);
  if (machine.number != 0 && m_lives.erase({machine.type, machine.number, machine.id}) != 0)
    m_store.Charge(-kLifeBytes);
  Free(machine);
  ++revision;
}

void MachineTable::Free(MachineLog& machine) {
  m_store.Clear(machine.visits);
  conditions.Forget(machine);
  positions.Forget(machine);
  if (machine.extras != nullptr) FreeExtras(machine);
  m_store.texts.Release(machine.name);
  m_store.texts.Release(machine.status.next.reason);
  m_store.Charge(-kMachineBytes);
  m_store.heap.Delete(&machine);
}

void MachineTable::FreeExtras(MachineLog& machine) {
  MachineLog::Extras* const extras = std::exchange(machine.extras, nullptr);
  m_store.Clear(extras->marks);
  for (const auto& watch : extras->watches) FreeWatch(*watch);
  m_store.Charge(-kProblemBytes * static_cast<std::ptrdiff_t>(extras->problems.size()));
  m_store.Charge(-kEarlierNameBytes * static_cast<std::ptrdiff_t>(extras->earlier_names.size()));
  m_store.heap.Delete(extras);
  m_store.Charge(-kExtrasBytes);
}

void MachineTable::FreeWatch(WatchLog& watch) {
  m_store.Clear(watch.samples);
  m_store.texts.Release(watch.name);
  m_store.heap.Delete(&watch);
  m_store.Charge(-kWatchBytes);
  --m_watch_count;
}

// A watch always keeps its last four values, so the number of watches is limited to leave memory for transitions.
bool MachineTable::HasAllWatchesThatFit() const {
  return m_watch_count * (kWatchBytes + 4 * sizeof(Event) + sizeof(void*)) > m_store.Budget() / 4 * 3;
}

void MachineTable::SetNumber(MachineLog& machine, std::uint32_t number) {
  machine.number = number;
  auto earlier = m_lives.lower_bound({machine.type, number, machine.id});
  if (number == 0 || earlier == m_lives.begin()) return;
  const auto [type, its_number, id] = (--earlier)->first;
  if (type == machine.type && its_number == number) SetLife(machine, earlier->second + 1);
}

void MachineTable::Rename(MachineLog& machine, std::string_view name) {
  if (m_lives.erase({machine.type, std::exchange(machine.number, 0), machine.id}) != 0) m_store.Charge(-kLifeBytes);
  m_store.texts.Release(std::exchange(machine.name, m_store.texts.Intern(name)));
  ++revision;
}

std::uint32_t MachineTable::LifeOf(const MachineLog& machine) const {
  const auto found = m_lives.find({machine.type, machine.number, machine.id});
  return found != m_lives.end() ? found->second : 1;
}

void MachineTable::SetLife(const MachineLog& machine, std::uint32_t life) {
  if (m_lives.insert_or_assign({machine.type, machine.number, machine.id}, life).second) m_store.Charge(kLifeBytes);
}

MachineLog::Extras& MachineTable::ExtrasOf(MachineLog& machine) {
  if (machine.extras == nullptr) {
    machine.extras = m_store.heap.New<MachineLog::Extras>();
    m_store.Charge(kExtrasBytes);
  }
  return *machine.extras;
}

ProblemEntry& MachineTable::AddProblem(MachineLog& machine, ProblemEntry problem) {
  problem.name = {};
  m_store.Charge(kProblemBytes);
  return ExtrasOf(machine).problems.emplace_back(std::move(problem));
}

void MachineTable::RemoveProblem(MachineLog& machine, std::size_t index) {
  machine.extras->problems.erase(machine.extras->problems.begin() + static_cast<std::ptrdiff_t>(index));
  m_store.Charge(-kProblemBytes);
}

void MachineTable::AddEarlierName(MachineLog& machine, EarlierName name) {
  std::vector<EarlierName>& names = ExtrasOf(machine).earlier_names;
  if (names.size() == EarlierName::kMostKept) {
    names.erase(names.begin());
  } else {
    m_store.Charge(kEarlierNameBytes);
  }
  names.push_back(std::move(name));
}

std::optional<EarlierName> MachineTable::TakeNameAt(MachineLog& machine, Moment cut) {
  std::optional<EarlierName> found;
  std::vector<EarlierName>& names = machine.extras->earlier_names;
  for (; !names.empty() && names.back().until > cut; names.pop_back()) {
    found = std::move(names.back());
    m_store.Charge(-kEarlierNameBytes);
  }
  return found;
}

WatchLog* MachineTable::WatchOf(MachineLog& machine, std::string_view name, ValueKind kind) {
  auto& watches = ExtrasOf(machine).watches;
  for (const auto& watch : watches) {
    if (watch->kind == kind && m_store.texts[watch->name] == name) return watch;
  }
  if (watches.size() == WatchLog::kMostPerMachine) return nullptr;
  if (machine.IsLive()) DropRetiredOverBudget();
  if (HasAllWatchesThatFit()) {
    has_refused_watches = true;
    return nullptr;
  }
  ++m_watch_count;
  m_store.Charge(kWatchBytes);
  return watches.emplace_back(m_store.heap.New<WatchLog>(m_store.texts.Intern(name), kind));
}

void MachineTable::DropEmptyWatches(MachineLog& machine) {
  auto& watches = machine.extras->watches;
  for (auto& watch : watches) {
    if (watch->samples.empty()) FreeWatch(*std::exchange(watch, nullptr));
  }
  watches.erase(std::remove(watches.begin(), watches.end(), nullptr), watches.end());
}

}  // namespace statescope::detail
