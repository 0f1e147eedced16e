#include "history/problem_log.hpp"

#include <algorithm>

namespace statescope::detail {

ProblemLog::Fault ProblemLog::FaultOf(ProblemKind kind, SiteId site, SiteId other) {
  // Where a chain is cut depends on where it was entered.
  if (kind == ProblemKind::GotoNowChain) return {kind, 0, 0};
  if (kind == ProblemKind::Flapping) return {kind, std::min(site, other), std::max(site, other)};
  return {kind, site, kind == ProblemKind::LostGoto ? other : SiteId{0}};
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

void ProblemLog::Replace(const std::vector<ProblemEntry>& entries) {
  m_entries.clear();
  m_by_fault.clear();
  for (const ProblemEntry& entry : entries) Add(entry);
  ++revision;
}

}  // namespace statescope::detail
