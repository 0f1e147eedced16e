// Warn() is called under locks and in the middle of records, where the game's code must not run. So a warning waits for
// the next frame to reach the game's log. The shipping build has this too.
#pragma once

#include <atomic>
#include <functional>

#include "base/strings.hpp"

namespace statescope::detail::warnings {

void SetLog(std::function<void(const char*)> log);

extern std::atomic<bool> g_are_waiting;
void DeliverWaiting();
// Call with no lock held.
inline void Deliver() {
  if (g_are_waiting.load(std::memory_order_relaxed)) DeliverWaiting();
}

// Call this in a forked child. It drops the waiting warnings, which the parent will deliver.
void AfterFork();

}  // namespace statescope::detail::warnings
