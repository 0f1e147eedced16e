#pragma once

#include "overlay/hints_panel.hpp"
#include "overlay/throttle.hpp"
#include "views/faults.hpp"

namespace statescope::detail {

// A sentence per problem, with the lines that lead to it. The hints follow.
class ProblemsPanel {
 public:
  void Draw(Subject& subject, Selection& selection);
  std::size_t Count(const Subject& subject);
  void HistoryReplaced();

 private:
  void DrawFault(Subject& subject, Selection& selection, const Fault& fault);
  void DrawSteps(const History& history, Selection& selection, const Fault& fault);

  HintsPanel m_hints;
  std::vector<Fault> m_open;
  std::size_t m_filtered_out = 0;
  Throttle m_throttle;

  // The fault whose occurrences the user is stepping through.
  std::string m_stepped;
  std::string m_place;
  std::vector<float> m_heights;  // The height of each entry, so that one out of sight need not be drawn.
};

}  // namespace statescope::detail
