// Works out the boxes on one machine's timeline. The cost depends on the width in pixels, and not on the length of
// History.
#pragma once

#include <functional>

#include "analysis/at_cursor.hpp"

namespace statescope::detail {

// Converts frames to pixels. The origin is an integer, since a float would lose whole frames in a long run.
struct TimeAxis {
  double X(std::uint64_t frame) const {
    return (static_cast<double>(static_cast<std::int64_t>(frame) - origin) - fraction) * pixels_per_frame;
  }
  // Clamped to the frames that can exist.
  std::uint64_t FrameAt(double x) const;

  std::int64_t origin = 0;
  double fraction = 0;
  double pixels_per_frame = 1;
  double width = 0;
};

// One box on the timeline. It is a single visit, several visits shown as one state, or a "block" of visits that are
// each too narrow to draw. That is unrelated to the blocks in which a series is stored.
struct Span {
  double left;
  double right;
  std::size_t first;
  std::size_t count;
  StateId state = 0;  // The state that the span is shown as, or 0 for a block.
};

// Spans are at least `narrowest` wide, so a visit of no length shows too.
void FindSpans(const History& history, const MachineLog& machine, const TimeAxis& axis, double narrowest,
               std::vector<Span>& spans);

// Joins neighbouring spans that `shown_as` maps to the same state, and removes those that it maps to 0.
void JoinSpans(const History& history, const MachineLog& machine, const TimeAxis& axis, double narrowest,
               const std::function<StateId(StateId)>& shown_as, std::vector<Span>& spans);

// Returns the ranges of frames in which a problem went on, at the resolution of `spans`.
std::vector<FrameRange> StretchesOf(const History& history, const MachineLog& machine, const ProblemEntry& problem,
                                    const std::vector<Span>& spans);

}  // namespace statescope::detail
