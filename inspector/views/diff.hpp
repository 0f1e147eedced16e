// Finds the first difference between two runs. Machines are paired by name and order of creation.
#pragma once

#include <optional>

#include "history/history.hpp"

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
};

enum class Timing { Compare, Ignore };
struct DiffOptions {
  Timing timing = Timing::Compare;
  bool values = false;  // Whether to compare watches, notes and reasons too.
};

RunComparison CompareRuns(const History& a, const History& b, DiffOptions options);

}  // namespace statescope::detail
