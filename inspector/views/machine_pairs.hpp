// Says which machine of one run is which of another.
//
// Machines are paired by name and order of creation. A run that has forgotten some machines may count the others
// differently, so those are paired by the frame of their birth instead.
#pragma once

#include <vector>

#include "history/history.hpp"

namespace statescope::detail {

// Whether the same thing should happen in the same frame in both runs.
enum class Timing { Compare, Ignore };

struct MachinePairs {
  // One side is null if that run has no such machine.
  std::vector<std::pair<const MachineLog*, const MachineLog*>> pairs;
  std::uint64_t unpaired = 0;  // How many machines of the first run are left out, since only timing could pair them.
};

MachinePairs PairMachines(const History& a, const History& b, Timing timing);

}  // namespace statescope::detail
