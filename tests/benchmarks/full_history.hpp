#pragma once

#include "analysis/transitions.hpp"
#include "api/session.hpp"

namespace bench {

// Calls `play` with one frame after another, until History has begun to drop visits.
template <class Play>
void PlayUntilFull(Play&& play) {
  const auto is_full = [] { return CountTotals(statescope::detail::LockedSession().DrainedHistory()).lost != 0; };
  for (int frame = 0; frame % 500 != 0 || !is_full(); ++frame) play(frame);
}

}  // namespace bench
