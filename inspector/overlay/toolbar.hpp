#pragma once

#include "overlay/keys.hpp"
#include "overlay/paint.hpp"
#include "overlay/subject.hpp"
#include "overlay/time_view.hpp"

namespace statescope::detail {

// What the window "Statescope" adds to the toolbar. The viewer and a single panel have none of it.
struct WindowParts {
  bool can_switch_view = false;
  bool is_small = false;
  std::optional<Box> title_room;  // The free part of the title bar, for a message that the toolbar has no room for.
};

// Pause, step and rewind, the frame, and why the game has stopped. Where a button lies depends only on the width, and
// never on the game's state, so that a click that is being aimed cannot land on another one.
class Toolbar {
 public:
  enum class Wish { Nothing, OtherView, Problems };
  // `problems` is the count to show in the toolbar, for a layout that has no Problems tab.
  Wish Draw(Subject& subject, Selection& selection, const TimeView& time, const WindowParts& window = {},
            std::size_t problems = 0);
  // It may be called several times in one of ImGui's frames, and acts once.
  void HandleKeys(Subject& subject, Selection& selection, TimeView& time);

  Keys keys = Keys::OfViewer();
  int step_size = 10;

 private:
  void DrawTransport(Subject& subject, const Selection& selection, bool is_small);
  void DrawSave(Subject& subject, const Selection& selection, const char* label);
  void StepByWheel(Subject& subject);
  void GoBack(Subject& subject);
  void ShowRefusal(Subject& subject);
  void DrawSpeedMenu(Subject& subject);

  Bookmark m_bookmark;      // For the capture that is about to be saved.
  int m_key_acted_in = -1;  // The ImGui frame in which a key last acted.
  float m_wheel_rest = 0;   // The unused fraction of a notch, since a touchpad scrolls in smaller steps.
  // Why the game could not go back. It is shown as a message, since a key has no tooltip.
  std::string m_refusal;
  double m_refused_at = 0;
  std::uint64_t m_refused_in = 0;  // The game's frame at the time of the refusal.
};

// Returns the command that shows the next recorded frame if the game is showing a past one, and otherwise a step.
Command GoForward(const Subject& subject);

// Lines that say what is missing from the game's set-up, and what to add.
void DrawNotices(const Subject& subject, bool only_faults = false);

}  // namespace statescope::detail
