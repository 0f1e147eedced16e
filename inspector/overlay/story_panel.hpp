#pragma once

#include "overlay/canvas.hpp"
#include "overlay/throttle.hpp"
#include "views/story_page.hpp"

namespace statescope::detail {

// The run as sentences: the selected machine's, or the whole game's.
class StoryPanel {
 public:
  StoryPanel() { m_scroller.sticks_to_end = true; }

  void Draw(Subject& subject, Selection& selection);
  void HistoryReplaced() { m_throttle.Expire(); }

 private:
  void Refresh(const Subject& subject, const Selection& selection);
  void Load(const Subject& subject);
  // As Load(), but a user who has scrolled up goes on seeing the same lines.
  void LoadInPlace(const Subject& subject);
  std::size_t LineAt(Moment moment) const;
  StoryQuery Query(const Subject& subject) const { return {m_machine, *subject.filter, m_shows_values}; }

  bool m_whole_game = false;
  bool m_shows_values = false;
  MachineId m_machine = 0;
  FrameRange m_range;
  std::uint64_t m_loaded_frame = 0;
  // The page stopped taking new lines, which would have pushed out those in view. Scrolling to its end lets them in.
  bool m_is_held = false;
  std::vector<StoryLine> m_lines;
  Throttle m_throttle;
  Scroller m_scroller;
  std::uint64_t m_jumps_seen = 0;
};

}  // namespace statescope::detail
