// Shows what a capture says about itself, such as its program, date and note.
#pragma once

#include "overlay/subject.hpp"

namespace statescope::detail {

// Whether the About tab is shown. In a running game, the program's name and the date alone are not worth a tab.
bool HasAbout(const Subject& subject);
void DrawAbout(const History& history);
// Draws the note of whoever saved the capture, with a way back to the machine and frame that they were looking at.
void DrawBookmark(const History& history, Selection& selection);
void GoToBookmark(const History& history, Selection& selection);

}  // namespace statescope::detail
