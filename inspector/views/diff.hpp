// Finds the first difference between two runs.
#pragma once

#include <optional>

#include "views/machine_pairs.hpp"

namespace statescope::detail {

struct Difference {
  struct Side {
    const MachineLog* machine = nullptr;  // Null if this run has no such machine.
    std::size_t visit = 0;                // The index of the first visit that differs. It may be one past the last.
  };

  Side a;
  Side b;
  Moment at = 0;         // When the runs first differ, in whichever run that comes earlier.
  std::string values{};  // Set if only values differ, as in "health is 103 against 104".
};

struct RunComparison {
  std::optional<Difference> first;
  std::uint64_t compared = 0;
  std::uint64_t skipped = 0;  // Transitions that could not be compared, because a run has dropped them.
  bool is_skipped_at_most = false;
  bool has_muted = false;      // Some frames of some machines were left out, because a run had muted them.
  std::uint64_t unpaired = 0;  // Machines that were left out, because nothing says which one of the other run they are.
};

struct DiffOptions {
  Timing timing = Timing::Compare;
  bool values = false;  // Whether to compare watches, notes and reasons too.
};

RunComparison CompareRuns(const History& a, const History& b, DiffOptions options);

}  // namespace statescope::detail
