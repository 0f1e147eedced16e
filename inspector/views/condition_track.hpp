// Works out the timeline of one condition. The cost depends on the width in pixels, and not on the length of History.
#pragma once

#include "views/spans.hpp"

namespace statescope::detail {

// Returns the machine's conditions in source order, which is mostly the order in which the game tests them.
std::vector<const ConditionLog*> ConditionsOf(const History& history, const MachineLog& machine);

// A range of pixels in whose frames the game tested the condition.
struct ConditionStretch {
  double left;
  double right;
  bool holds;  // Set if the condition was true in any of the frames, so that a single true frame shows at every zoom.
  std::uint64_t first_frame;  // The first frame in which the condition gave this result.
};

// Each stretch is at least `narrowest` pixels wide.
std::vector<ConditionStretch> FindConditionStretches(const History& history, const MachineLog& machine,
                                                     const ConditionLog& log, const TimeAxis& axis, double narrowest);

struct ConditionResult {
  // "true: 9 < 10", "false", "not reached" or "not kept".
  std::string Text() const;

  Outcome outcome = Outcome::Unreached;
  bool was_dropped = false;
  std::string values{};
};
// Returns the last result that the condition gave in that frame.
ConditionResult ResultInFrame(const History& history, const MachineLog& machine, const ConditionLog& log,
                              std::uint64_t frame);

}  // namespace statescope::detail
