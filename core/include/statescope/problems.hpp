// Faults found with no set-up. `machine` is a machine's name or its type's, and also covers machines not yet made.
#pragma once

#include <cstdint>
#include <statescope/text.hpp>
#include <string>
#include <vector>

namespace statescope {

enum class ProblemKind {
  LostGoto,      ///< A request was overwritten by one for another state.
  Flapping,      ///< Ten changes in a row among a few states, each within three frames.
  Stuck,         ///< A stay far longer than its type's usual ones, or past LimitStay().
  Reentry,       ///< Flapping within one state.
  NeverServed,   ///< A request has waited over 120 frames.
  GotoNowChain,  ///< A chain of GotoNow calls was cut.
};

/// One fault of one machine, however often it happened.
struct Problem {
  ProblemKind kind = ProblemKind::LostGoto;
  std::string machine;      ///< The name as given.
  std::uint64_t frame = 0;  ///< When it first began.
  std::string message;
  std::uint64_t machine_id = 0;
  std::uint64_t count = 0;
  std::string file;  ///< The line to look at first.
  int line = 0;
};

/// The problems so far that are not silenced, oldest first.
STATESCOPE_API std::vector<Problem> Problems();

/// Reports a stay in `state` of over `frames` frames as stuck, in place of the default rule.
STATESCOPE_API void LimitStay(Text machine, Text state, int frames);
/// Says that `state` may last for ever.
STATESCOPE_API void MarkIdle(Text machine, Text state);
/// Hides one kind of problem, past and future.
STATESCOPE_API void Silence(Text machine, ProblemKind kind);

#if !STATESCOPE_ENABLED
inline std::vector<Problem> Problems() { return {}; }
STATESCOPE_INLINE void LimitStay(Text /*machine*/, Text /*state*/, int /*frames*/) {}
STATESCOPE_INLINE void MarkIdle(Text /*machine*/, Text /*state*/) {}
STATESCOPE_INLINE void Silence(Text /*machine*/, ProblemKind /*kind*/) {}
#endif

}  // namespace statescope
