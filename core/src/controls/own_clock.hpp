// Inside Unrecorded a thread has a clock of its own, so that a look-ahead can run frames without moving the game's
// clock. The shipping build has this too.
#pragma once

#include <optional>

namespace statescope::detail::own_clock {

// These enter and leave an Unrecorded scope. Each returns whether that scope is the outermost.
bool Open();
bool Close();

// With no `dt`, the frame lasts as long as the game's last real frame did.
void BeginFrame(std::optional<double> dt);
void SetTime(double seconds);

// Notes the length of the game's last real frame, for BeginFrame above.
void NoteFrameSeconds(double seconds);

}  // namespace statescope::detail::own_clock
