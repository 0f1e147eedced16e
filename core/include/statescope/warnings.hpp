// Statescope prints its warnings to standard error. This header lets the game send them to its own log instead.
#pragma once

#include <functional>
#include <statescope/detail/module.hpp>

namespace statescope {

/// From now on, sends each warning to `log`, as one line of UTF-8 with no prefix or newline. It works in a shipping
/// build too. Pass nullptr to return to standard error, and do so before your log is destroyed or its plug-in unloads.
///
/// `log` is called at the end of the next BeginFrame(), WaitForFrame() or Poll(), on that thread. No lock is held then,
/// so it may call Statescope. Up to 64 warnings can wait for that call. Any more, and any that are left at exit, go to
/// standard error.
STATESCOPE_API void OnWarning(std::function<void(const char* message)> log);

}  // namespace statescope
