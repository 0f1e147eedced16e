// Moves the cursor through the past at the speed at which it happened. The game itself is left alone.
#pragma once

#include "overlay/subject.hpp"

namespace statescope::detail {

class Playback {
 public:
  // If the cursor is at the latest frame, playing starts from `first_in_view`.
  void DrawButton(const Subject& subject, Selection& selection, std::uint64_t first_in_view);
  // It goes by ImGui's clock, so it may be called any number of times in a frame.
  void Advance(const Subject& subject, Selection& selection);

 private:
  void PlayFrom(const History& history, Moment cursor);

  bool m_plays = false;
  Moment m_cursor = kNever;  // Where playback last put the cursor.
  double m_lead = 0;         // ImGui's time, less the game's time at the cursor.
};

}  // namespace statescope::detail
