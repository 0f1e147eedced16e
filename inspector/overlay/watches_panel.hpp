#pragma once

#include "overlay/canvas.hpp"
#include "overlay/subject.hpp"
#include "overlay/time_view.hpp"

namespace statescope::detail {

// A machine's watched values as of the cursor, plotted over the frames that the timelines show.
class WatchesPanel {
 public:
  void Draw(Subject& subject, Selection& selection, const TimeView& time, const MachineLog& machine);

 private:
  Scroller m_scroller;
};

}  // namespace statescope::detail
