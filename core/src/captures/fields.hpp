// Writes parts of History in the encoding of a capture. inspector/reading/field_reader.hpp reads them back.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// Version 1 never set these bits, which lie in a status's flags, in a problem's kind, and above `usual_exit_lead`.
constexpr int kHasMore = 8;
constexpr int kGoesRound = 8;
constexpr int kHolderShift = 6;
constexpr std::uint32_t kHasMoreStats = 1U << 16;
// These say that a figure is only a bound. Versions 1 and 2 never set them.
constexpr int kStartUnknown = 256;  // It is added to a status's flags.
constexpr int kProblemAtMost = 16;  // This and the next are added to a problem's kind.
constexpr int kProblemStartUnknown = 32;
constexpr std::uint64_t kLostAtMost = 1U << 16;  // It is added to the site of a series' last dropped event.

void WriteMoment(ByteWriter& out, Moment moment);
// The current state, and the request that waits.
void WriteStay(ByteWriter& out, const Status& status);
// The rest of a status, which a machine needs only while it is live, or to come back to life.
void WriteLiveStatus(ByteWriter& out, MachineId id, const Status& status);

void WriteStats(ByteWriter& out, const StateStats& stats);
void WriteProblem(ByteWriter& out, const ProblemEntry& problem);

}  // namespace statescope::detail
