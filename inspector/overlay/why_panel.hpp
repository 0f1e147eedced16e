#pragma once

#include "overlay/throttle.hpp"
#include "views/why.hpp"

namespace statescope::detail {

// How the selected machine came to its state at the cursor, and why it has not left.
class WhyPanel {
 public:
  void Draw(const Subject& subject, Selection& selection, const MachineLog& machine);
  void HistoryReplaced() { m_throttle.Expire(); }

 private:
  void Refresh(const Subject& subject, const Selection& selection, const MachineLog& machine);
  void DrawArrival(const History& history, Selection& selection) const;
  void DrawConditions(const History& history, Selection& selection) const;

  Why m_why;
  std::pair<MachineId, Moment> m_asked;
  Throttle m_throttle;
};

}  // namespace statescope::detail
