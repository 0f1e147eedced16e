// The part of the toolbar that is read and not clicked: the frame, the time, and why the game has stopped.
#pragma once

#include "overlay/paint.hpp"
#include "overlay/subject.hpp"

namespace statescope::detail {

// Draws the status as one item of exactly this width. A message that does not fit goes to `title_room`. Returns false
// if it fits in neither, and the caller must then call DrawMessageLine.
bool DrawStatus(const Subject& subject, float width, std::optional<Box> title_room);
void DrawMessageLine(const Subject& subject);

}  // namespace statescope::detail
