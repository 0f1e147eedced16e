#pragma once

#include "captures/event_encoder.hpp"

namespace statescope::detail {

// All of History, as the sections of a capture.
std::string EncodeHistory(const History& history);

// Writes the sections that come before the events, and returns what writes those.
EventEncoder EncodeTables(const History& history, SectionWriter& out);

}  // namespace statescope::detail
