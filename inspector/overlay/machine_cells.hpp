// The columns of the machine list, and the cells that say what state a machine is in.
#pragma once

#include "overlay/canvas.hpp"
#include "overlay/subject.hpp"

namespace statescope::detail {

// A column that is left out has a width of 0.
struct MachineColumns {
  Box name;
  Box current;
  Box next;
  Box frames;
  Box lanes;
};

// The widths, in ems, that the rows shown so far have needed. They only grow, so that the columns keep still.
struct MachineColumnNeeds {
  MachineColumns LayOut(Box row) const;

  float name = 0;
  float state = 0;
  bool has_requests = false;
};

// Finding where a stay began reads all of its repeats, so the answers for the rows on screen are kept.
class StayStarts {
 public:
  std::uint64_t FrameFor(const History& history, const MachineLog& machine, std::size_t visit);
  void Clear() { m_frames.clear(); }

 private:
  std::map<std::pair<MachineId, Moment>, std::uint64_t> m_frames;
};

// A word that is shown in place of the next state, such as "ended" or "frozen".
struct MachineRemark {
  std::string text{};
  std::string tooltip{};
  bool is_users_doing = false;
};

// Draws the current state, the next state and the frames in state, as of the cursor. `level` is the row's depth in
// nested states. Returns the remark if the Next column had no room for it.
MachineRemark DrawStateCells(const Subject& subject, Selection& selection, const Canvas& canvas,
                             const MachineLog& machine, int level, const MachineColumns& columns, StayStarts& starts);
// Draws the remark over the end of the machine's timeline, so call it after that has been painted.
void DrawRemarkOverLane(const Canvas& canvas, const MachineRemark& remark, Box lane);

}  // namespace statescope::detail
