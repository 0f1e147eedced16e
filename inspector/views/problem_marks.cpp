#include "views/problem_marks.hpp"

#include "analysis/problem_text.hpp"
#include "base/strings.hpp"

namespace statescope::detail {

ProblemsByMachine::ProblemsByMachine(const History& history) {
  for (const ProblemEntry* problem : OpenProblems(history)) {
    m_problems[problem->machine].push_back(*problem);
    m_types.insert(problem->type);
  }
}

const std::vector<ProblemEntry>& ProblemsByMachine::Of(MachineId machine) const {
  static const std::vector<ProblemEntry> none;
  const auto found = m_problems.find(machine);
  return found != m_problems.end() ? found->second : none;
}

std::string ProblemsByMachine::Messages(const History& history, MachineId machine) const {
  constexpr std::size_t kMostMessages = 5;
  const std::vector<ProblemEntry>& problems = Of(machine);
  std::string text;
  for (std::size_t i = 0; i < std::min(problems.size(), kMostMessages); ++i)
    text += Printable(Message(history, problems[i])) + "\n";
  return std::string(Trimmed(text));
}

bool IsSuspect(const EventRow& row) {
  return row.event.Kind() == EventKind::Lost || (row.event.IsVisit() && !row.is_fold && row.count >= kFlappingChanges);
}

}  // namespace statescope::detail
