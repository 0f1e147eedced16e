// For games that have a pause of their own, or must never be paused.
#pragma once

#include <functional>
#include <statescope/detail/module.hpp>

namespace statescope {

/// Calls back with true when Statescope stops the game, and with false when it lets frames run, steps included.
/// It runs on the thread that caused the change, with no lock held.
STATESCOPE_API void OnPause(std::function<void(bool paused)> callback);

/// While on, nothing pauses, freezes, forces or rewinds the game, and the overlay's controls say so.
STATESCOPE_API void RecordOnly(bool on = true);

}  // namespace statescope
