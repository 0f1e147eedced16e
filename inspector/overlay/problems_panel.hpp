#pragma once

#include "overlay/subject.hpp"

namespace statescope::detail {

// A sentence per problem, with the lines that lead to it.
class ProblemsPanel {
 public:
  void Draw(Subject& subject, Selection& selection);
  std::size_t Count(const History& history);

 private:
  std::vector<const ProblemEntry*> m_open;
  std::optional<std::uint64_t> m_revision;
  std::vector<float> m_heights;  // Lets an entry that is out of sight be skipped.
};

}  // namespace statescope::detail
