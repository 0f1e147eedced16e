// These calls record pictures of the screen, and say which way up the map is. Each machine's own SetPosition() puts it
// on the map.
//
// A machine keeps up to 65,536 positions, and takes no space while it stands still. Past that number, or when memory is
// short, positions are thinned out before any transition is dropped. Recent ones, and those at a change of state, go
// last. A position that is not a finite float gives a warning, and the map shows a ring until the next good one. With
// over 200 dots in view, only the selected machine has its trail and arrows, and a faint dot stands for a ring.
#pragma once

#include <statescope/detail/module.hpp>

namespace statescope {

/// How a screen's pixels lie in memory. Each pixel is four bytes, and the fourth is ignored.
struct PictureOptions {
  int stride = 0;          ///< Bytes from one row to the next. 0 means four times the width.
  bool bgra = false;       ///< The first byte of a pixel is blue instead of red.
  bool bottom_up = false;  ///< The bottom row comes first, as in OpenGL.
};

#if STATESCOPE_ENABLED

/// Whether the game should call RecordPicture now. Ask after drawing the game, and before drawing the overlay. It is
/// true about ten times in a second of game time, and straight after a pause, a step or a new problem. A game that
/// waits in WaitForFrame draws nothing while paused, so its last picture may be a few frames old.
STATESCOPE_API bool WantsPicture();

/// Keeps a copy of this frame's screen, shrunk to at most 320 by 200 and compressed before the call returns. A null
/// pointer, or a side over 16,384 pixels, gives a warning and no picture. Budgets::picture_bytes sets the memory for
/// pictures. If a picture in a file is damaged, it is left out with a message, and the rest of the capture opens.
STATESCOPE_API void RecordPicture(const void* pixels, int width, int height, const PictureOptions& options = {});

/// Says that y grows upwards in this game. By default the map draws y growing downwards, as on a screen.
STATESCOPE_API void SetYUp(bool up = true);

#else

STATESCOPE_INLINE bool WantsPicture() { return false; }
STATESCOPE_INLINE void RecordPicture(const void* /*pixels*/, int /*width*/, int /*height*/,
                                     const PictureOptions& /*options*/ = {}) {}
STATESCOPE_INLINE void SetYUp(bool /*up*/ = true) {}

#endif

}  // namespace statescope
