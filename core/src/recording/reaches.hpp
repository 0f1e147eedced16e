// Tracks which conditions each machine is still "reaching", that is, evaluating. A condition that gives the same result
// again writes no record, and neither does one that the code no longer gets to. A sweep of this table finds the latter,
// so that History can say when it stopped. The table belongs to the current session.
#pragma once

#include <functional>

#include "history/conditions.hpp"

namespace statescope::detail::reaches {

struct News {
  bool is_untracked = false;  // The table has no room for it.
  bool has_changed = true;
  std::uint64_t gap = 0;  // Frames since it was last reached. 0 if that is not known.
};
// Notes that the machine has reached the condition in this frame. It needs no lock.
News Reach(MachineKey key, ConditionId condition, std::uint64_t place, std::uint64_t digest);

// Call the sweeps under the lock. Each removes and reports the conditions that were last reached before `frame`.
using Report = std::function<void(MachineKey key, ConditionId condition, std::uint64_t last_frame)>;
void Sweep(std::uint64_t frame, const Report& report);
// Sweeps everything if there are few conditions, and the next sixteenth of the table if there are many.
void SweepSome(std::uint64_t frame, const Report& report);

}  // namespace statescope::detail::reaches
