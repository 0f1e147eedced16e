#pragma once

#include "overlay/throttle.hpp"
#include "views/hint_list.hpp"

namespace statescope::detail {

// The hints, under the problems. Finding them reads all of History, so that is done only while they are in sight, and
// a part in each frame while the game runs.
class HintsPanel {
 public:
  void Draw(Subject& subject, Selection& selection);
  void HistoryReplaced();

 private:
  void Refresh(const Subject& subject);
  void DrawHint(Subject& subject, Selection& selection, const HintEntry& hint);
  void DrawSettled(Subject& subject);

  HintList m_list;
  Throttle m_throttle;
  // The rules that the user added from hints. The panel shows the code that makes them permanent.
  std::vector<Rule> m_settled;
};

}  // namespace statescope::detail
