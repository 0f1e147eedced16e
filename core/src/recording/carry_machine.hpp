#pragma once

#include "recording/live_replica.hpp"

namespace statescope::detail {

// Carries a live machine into the History of another Context. It goes by names, since each History has ids of its own.
void CarryMachine(const MachineLog& machine, const LiveReplica& from, LiveReplica& to);

}  // namespace statescope::detail
