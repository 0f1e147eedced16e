// Which machines, types and rows get a warning sign in the lists.
#pragma once

#include <map>
#include <set>

#include "views/event_page.hpp"

namespace statescope::detail {

// The problems that are not silenced, by machine.
class ProblemsByMachine {
 public:
  ProblemsByMachine() = default;
  explicit ProblemsByMachine(const History& history);

  std::size_t MachineCount() const { return m_problems.size(); }
  const std::vector<ProblemEntry>& Of(MachineId machine) const;
  bool HasAnyOfType(TypeId type) const { return m_types.count(type) != 0; }
  // Returns the messages of that machine's first few problems, a line each.
  std::string Messages(const History& history, MachineId machine) const;

 private:
  std::map<MachineId, std::vector<ProblemEntry>> m_problems;
  std::set<TypeId> m_types;
};

// Whether the row is a lost request, or has as many changes as count as flapping.
bool IsSuspect(const EventRow& row);

}  // namespace statescope::detail
