// These calls set breakpoints, which pause the game at the end of the frame in which something happens. If the game has
// no overlay, the cause of the pause is given as a warning.
//
// In each function, `machine` is the name of a machine or of a type, and empty text means every machine. It also covers
// machines that are made later.
#pragma once

#include <statescope/text.hpp>

namespace statescope {

/// Options that every breakpoint takes.
struct BreakOptions {
  /// The first hit that pauses the game. Earlier hits are only counted.
  int from_hit = 1;
  /// Also stops a native debugger inside the Goto, where you can read the call stack. It does no harm if no debugger is
  /// attached. Every Goto is slower while a trap is set.
  bool trap = false;
};

/// Pauses at the end of the frame that asks for `state`. That is before the state runs, unless it was also entered in
/// that frame. Each entry pauses once.
STATESCOPE_API void BreakOnEnter(Text machine, Text state, BreakOptions options = {});
/// The same, for any request that leaves `state`.
STATESCOPE_API void BreakOnLeave(Text machine, Text state, BreakOptions options = {});
/// The same, for a request to go from the state `from` to the state `to`.
STATESCOPE_API void BreakOnEdge(Text machine, Text from, Text to, BreakOptions options = {});
/// Pauses at the end of a frame in which a problem begins or comes back.
STATESCOPE_API void BreakOnProblem(Text machine = {}, BreakOptions options = {});
/// Pauses at the end of a frame in which a watched value rises above `bound`. A watch's first value never counts.
STATESCOPE_API void BreakAbove(Text machine, Text watch, double bound, BreakOptions options = {});
/// The same, for a value that falls below `bound`.
STATESCOPE_API void BreakBelow(Text machine, Text watch, double bound, BreakOptions options = {});
/// Removes every breakpoint that was set from code.
STATESCOPE_API void ClearBreakpoints();

#if !STATESCOPE_ENABLED
STATESCOPE_INLINE void BreakOnEnter(Text /*machine*/, Text /*state*/, BreakOptions /*options*/) {}
STATESCOPE_INLINE void BreakOnLeave(Text /*machine*/, Text /*state*/, BreakOptions /*options*/) {}
STATESCOPE_INLINE void BreakOnEdge(Text /*machine*/, Text /*from*/, Text /*to*/, BreakOptions /*options*/) {}
STATESCOPE_INLINE void BreakOnProblem(Text /*machine*/, BreakOptions /*options*/) {}
STATESCOPE_INLINE void BreakAbove(Text /*machine*/, Text /*watch*/, double /*bound*/, BreakOptions /*options*/) {}
STATESCOPE_INLINE void BreakBelow(Text /*machine*/, Text /*watch*/, double /*bound*/, BreakOptions /*options*/) {}
inline void ClearBreakpoints() {}
#endif

}  // namespace statescope
