// Formats frames as text, and adds the time in seconds if the game passes a dt.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// "2.5 s", or "0.017 s".
std::string SecondsText(double seconds);
// "150 (2.5 s)", or "150".
std::string FrameAndTime(const History& history, std::uint64_t frame);
// "30 frames (0.5 s)", or "30 frames".
std::string FramesAndTime(const History& history, std::uint64_t first_frame, std::uint64_t frames);

}  // namespace statescope::detail
