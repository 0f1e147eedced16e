#include "history/problem_log.hpp"

#include <algorithm>

namespace statescope::detail {

ProblemLog::Fault ProblemLog::FaultOf(ProblemKind kind, SiteId site, SiteId other) {
  // All cut chains are one fault, since the site at which a loop is cut depends on where it was entered.
  if (kind == ProblemKind::GotoNowChain) return {kind, 0, 0};
  if (kind == ProblemKind::Flapping) return {kind, std::min(site, other), std::max(site, other)};
  return {kind, site, kind == ProblemKind::LostGoto || kind == ProblemKind::OffChart ? other : SiteId{0}};
}

ProblemEntry* ProblemLog::Find(ProblemKind kind, MachineId machine, SiteId site, SiteId other) {
  const auto fault = m_by_fault.find(FaultOf(kind, site, other));
  if (fault == m_by_fault.end()) return nullptr;
  for (const std::size_t index : fault->second) {
    if (m_entries[index].machine == machine) return &m_entries[index];
  }
  return nullptr;
}

ProblemEntry* ProblemLog::Add(const ProblemEntry& entry) {
  const Fault fault = FaultOf(entry.kind, entry.site, entry.other);
  const auto known = m_by_fault.find(fault);
  const bool is_known = known != m_by_fault.end();
  if (m_entries.size() == kMostEntries || (is_known && known->second.size() == kMostMachinesPerFault)) {
    ++(is_known ? m_entries[known->second.back()].unlisted : unlisted);
    return nullptr;
  }
  m_by_fault[fault].push_back(m_entries.size());
  return &m_entries.emplace_back(entry);
}

void ProblemLog::Remove(std::size_t index) {
  m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(index));
  for (auto fault = m_by_fault.begin(); fault != m_by_fault.end();) {
    std::vector<std::size_t>& places = fault->second;
    places.erase(std::remove(places.begin(), places.end(), index), places.end());
    for (std::size_t& place : places) place -= place > index ? 1 : 0;
    fault = places.empty() ? m_by_fault.erase(fault) : std::next(fault);
  }
}

void ProblemLog::RemoveUnlisted(const ProblemEntry& entry) {
  const auto fault = m_by_fault.find(FaultOf(entry.kind, entry.site, entry.other));
  if (fault == m_by_fault.end()) return;
  for (const std::size_t index : fault->second) {
    if (m_entries[index].unlisted == 0) continue;
    --m_entries[index].unlisted;
    return;
  }
}

}  // namespace statescope::detail
