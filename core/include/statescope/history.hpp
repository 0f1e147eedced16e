// These calls let the game or its tests read what has been recorded so far.
#pragma once

#include <cstdint>
#include <statescope/machine.hpp>
#include <statescope/world_copies.hpp>
#include <string>
#include <vector>

namespace statescope {

/// One entry into a state.
struct Transition {
  std::uint64_t frame = 0;       ///< When `to` first ran.
  std::string machine;           ///< The name that the game gave it.
  std::uint64_t machine_id = 0;  ///< No other machine of the run has this id.
  std::string from;              ///< Empty for a machine's first state, and after MarkLoaded().
  std::string to;
  std::string reason;
  std::string file;  ///< Where `to` was asked for.
  int line = 0;
  bool sampled = false;  ///< It was found by polling, so states in between may be missing.
  bool resumed = false;  ///< Tracker::Pop() returned to this state.
};

/// Returns every transition that is still kept, oldest first. Loops and repeats of a state are listed one by one.
STATESCOPE_API std::vector<Transition> Transitions();

/// Returns the run as sentences, one on each line, with loops folded. Give a name or a type to get only those machines.
STATESCOPE_API std::string Story(Text machine = {});

/// The name of the machine's current state, for a label in the world. Empty before it starts. While the game shows a
/// past frame, it is the state at that frame.
STATESCOPE_API std::string StateName(const Machine& machine);

/// Stops or restarts keeping history for machines with this name or type. Their current states stay known.
STATESCOPE_API void Mute(Text machine, bool muted = true);

#if !STATESCOPE_ENABLED
inline std::vector<Transition> Transitions() { return {}; }
STATESCOPE_INLINE std::string Story(Text /*machine*/) { return {}; }
inline std::string StateName(const Machine& /*machine*/) { return {}; }
STATESCOPE_INLINE void Mute(Text /*machine*/, bool /*muted*/) {}
#endif

}  // namespace statescope
