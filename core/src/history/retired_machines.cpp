#include "history/retired_machines.hpp"

#include <algorithm>

namespace statescope::detail {

void RetiredMachines::Add(const MachineLog& machine, Moment now) {
  std::deque<Retired>& peers = m_by_type[machine.type];
  peers.push_back({machine.id, machine.ended, std::max(machine.ended, now)});
  Rerank(machine.type, peers.size() - 1, peers.size());
  ++m_count;
  if (machine.conditions != nullptr) m_with_conditions.push_back(machine.id);
}

MachineLog* RetiredMachines::StillRetired(Retired entry) const {
  MachineLog* const machine = m_all.Find(entry.id);
  return machine != nullptr && !machine->IsLive() && FrameOf(machine->ended) == FrameOf(entry.ended) ? machine
                                                                                                     : nullptr;
}

void RetiredMachines::ExpectReturn() {
  constexpr std::size_t kSpare = 64;
  if (m_returned > m_all.size() + kSpare) Rebuild();
  ++m_returned;
}

std::vector<MachineLog*> RetiredMachines::Since(TypeId type, Moment since) const {
  std::vector<MachineLog*> found;
  const auto peers = m_by_type.find(type);
  if (peers == m_by_type.end()) return found;
  for (auto entry = peers->second.rbegin(); entry != peers->second.rend() && entry->listed >= since; ++entry) {
    if (MachineLog* const machine = StillRetired(*entry)) found.push_back(machine);
  }
  return found;
}

std::vector<MachineLog*> RetiredMachines::Since(Moment since) const {
  std::vector<MachineLog*> found;
  for (const auto& [type, peers] : m_by_type) {
    const std::vector<MachineLog*> of_type = Since(type, since);
    found.insert(found.end(), of_type.begin(), of_type.end());
  }
  return found;
}

void RetiredMachines::Rerank(TypeId type, std::size_t before, std::size_t now) {
  auto entry = m_types_by_count.extract({before, type});
  if (now == 0) return;
  if (entry.empty()) {
    m_types_by_count.emplace(now, type);
    return;
  }
  // Using the same node again saves an allocation for each machine that ends.
  entry.value().first = now;
  m_types_by_count.insert(std::move(entry));
}

void RetiredMachines::Rebuild() {
  m_by_type.clear();
  m_types_by_count.clear();
  m_with_conditions.clear();
  m_count = 0;
  m_returned = 0;
  std::vector<const MachineLog*> stopped;
  m_all.ForEach([&](const MachineLog& machine) {
    if (!machine.IsLive()) stopped.push_back(&machine);
  });
  std::stable_sort(stopped.begin(), stopped.end(), [](auto* a, auto* b) { return a->ended < b->ended; });
  for (const MachineLog* machine : stopped) Add(*machine);
}

MachineLog* RetiredMachines::OldestWithConditions() {
  for (; !m_with_conditions.empty(); m_with_conditions.pop_front()) {
    MachineLog* const machine = m_all.Find(m_with_conditions.front());
    if (machine != nullptr && !machine->IsLive() && machine->conditions != nullptr) return machine;
  }
  return nullptr;
}

MachineLog* RetiredMachines::TakeOldestOfMostNumerous() {
  const auto noisiest = m_by_type.find(m_types_by_count.rbegin()->second);
  std::deque<Retired>& peers = noisiest->second;
  MachineLog* const machine = StillRetired(peers.front());
  peers.pop_front();
  Rerank(noisiest->first, peers.size() + 1, peers.size());
  if (peers.empty()) m_by_type.erase(noisiest);
  --m_count;
  if (machine == nullptr && m_returned != 0) --m_returned;
  return machine;
}

}  // namespace statescope::detail
