// For games that have a pause of their own, or must never be paused.
#pragma once

#include <functional>
#include <statescope/detail/module.hpp>

namespace statescope {

/// Calls back with true when Statescope stops the game, and with false when it lets frames run, steps included.
/// It runs with no lock held, on the thread that caused the change. Calls come one at a time and in order: a change
/// during a call is told after it, on that call's thread.
STATESCOPE_API void OnPause(std::function<void(bool paused)> callback);

/// While on, nothing pauses, freezes, forces or rewinds the game, and the overlay's controls say so.
STATESCOPE_API void RecordOnly(bool on = true);

}  // namespace statescope
