// How much a machine is doing, which decides its place in the list.
#pragma once

#include "analysis/folds.hpp"
#include "history/stays.hpp"

namespace statescope::detail {

// Counts only real changes of state. It leaves out the steps within a fold, repeats of the current state, and the
// states that a machine passes through in the frame in which it was created.
struct Activity {
  // A change counts as recent for this many frames, which is the width of a timeline before it is zoomed.
  static constexpr std::uint64_t kRecentFrames = 600;

  bool IsRecent(const History& history) const {
    return last_change != 0 && last_change + kRecentFrames > history.Frame();
  }

  std::uint64_t last_change = 0;  // The frame of the latest change, or 0 if none was found.
  std::uint32_t variety = 0;      // How many different states its latest changes led to.
  std::uint32_t visits_read = 0;
};

// It reads only the latest visits, and fewer of them in a crowd, so that reading every machine stays cheap. Repeats
// are skipped, and use up none of those visits.
Activity FindActivity(const History& history, const Folds& folds, const MachineLog& machine);

// Returns for how many frames a polled machine has certainly not been polled. If that is not 0, the game has most
// likely destroyed its object.
inline std::uint64_t FramesNotPolled(const History& history, const MachineLog& machine) {
  return machine.IsLive() && machine.status.is_polled ? FramesNotRun(history, machine) : 0;
}
// Whether the machine has ended, or is no longer polled.
inline bool IsGone(const History& history, const MachineLog& machine) {
  return !machine.IsLive() || FramesNotPolled(history, machine) != 0;
}
// Returns the last frame in which the machine can have been part of the game.
inline std::uint64_t LastFrameAlive(const History& history, const MachineLog& machine) {
  return FrameOf(std::min(history.Now(), machine.ended)) - FramesNotPolled(history, machine);
}

}  // namespace statescope::detail
