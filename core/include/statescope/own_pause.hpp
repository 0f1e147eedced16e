// These calls are for a game that has its own way to pause, or that must never be paused, such as a server.
#pragma once

#include <functional>
#include <statescope/detail/module.hpp>

namespace statescope {

/// Calls `callback` with true when Statescope stops the game, and with false when it lets frames run, even for one
/// step. The callback runs on the thread that caused the change, with no lock held. Calls never overlap: a change that
/// happens during a call is reported after it returns, on the same thread.
STATESCOPE_API void OnPause(std::function<void(bool paused)> callback);

/// While this is on, nothing can pause, freeze, force or rewind the game, and the overlay's controls say so.
STATESCOPE_API void RecordOnly(bool on = true);

}  // namespace statescope
