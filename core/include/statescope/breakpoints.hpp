// `machine` is a machine's name or its type's, also for machines not yet made; empty means all.
#pragma once

#include <statescope/text.hpp>

namespace statescope {

/// What any breakpoint may add.
struct BreakOptions {
  /// Counts earlier hits without stopping.
  int from_hit = 1;
  /// Also stops an attached native debugger inside the Goto. Harmless with none attached.
  bool trap = false;
};

/// Pauses at the end of the frame that asks for `state`, so before it runs unless it ran in that same frame.
STATESCOPE_API void BreakOnEnter(Text machine, Text state, BreakOptions options = {});
/// The same, for any request that leaves `state`.
STATESCOPE_API void BreakOnLeave(Text machine, Text state, BreakOptions options = {});
/// The same, for one edge.
STATESCOPE_API void BreakOnEdge(Text machine, Text from, Text to, BreakOptions options = {});
/// Pauses at the end of a frame in which a problem begins or comes back.
STATESCOPE_API void BreakOnProblem(Text machine = {}, BreakOptions options = {});
/// Pauses at the end of a frame in which a watched value rises above `bound`.
STATESCOPE_API void BreakAbove(Text machine, Text watch, double bound, BreakOptions options = {});
/// Pauses at the end of a frame in which a watched value falls below `bound`.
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
