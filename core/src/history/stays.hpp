// How long a machine has been in its state, and which visits make one stay.
//
// A stay is the time from one change of state to the next. It is one visit, unless a machine with no manager enters the
// state that it is already in. Such a visit is a repeat, and the stay goes on.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

inline bool IsRepeat(const History& history, const MachineLog& machine, EventKind kind, StateId from, StateId to) {
  return from == to && kind == EventKind::Entered && !history.names.Types()[machine.type].IsManaged();
}
inline bool IsRepeat(const History& history, const MachineLog& machine, std::size_t index) {
  if (history.names.Types()[machine.type].IsManaged()) return false;
  const Event visit = machine.visits[index];
  return IsRepeat(history, machine, visit.Kind(), history.names.StateAt(machine.visits.SiteBefore(index)),
                  history.names.StateAt(visit.Where()));
}
// The visit that began the stay which that visit is part of, as far as History still has it.
std::size_t FirstOfStay(const History& history, const MachineLog& machine, std::size_t index);
// Whether the stay that seems to begin with that visit may have begun earlier, in frames that were not kept.
inline bool IsStartUnknown(const History& history, const MachineLog& machine, std::size_t index) {
  return machine.visits[index].IsUnknown() || (index == 0 && IsRepeat(history, machine, 0));
}
// Whether the machine may have changed state before its first visit, which the budget or a mute can cause.
bool LacksItsStart(const MachineLog& machine);
// The visit that began the next stay, or else the number of visits.
std::size_t FirstAfterStay(const History& history, const MachineLog& machine, std::size_t index);
// When a visit ended. It is kNever for one that goes on.
inline Moment EndOfVisit(const MachineLog& machine, std::size_t index) {
  return index + 1 < machine.visits.size() ? machine.visits[index + 1].at : machine.ended;
}

// How many frames after `first`, up to and including `last`, had a dt above 0.
inline std::uint64_t FramesOfPlay(const History& history, std::uint64_t first, std::uint64_t last) {
  if (last <= first) return 0;
  return last - first - (history.still_frames != 0 ? history.times.StillFrames(first, last) : 0);
}
// Takes the frames with a dt of 0 off the length of the present stay.
STATESCOPE_INLINE std::uint64_t LessStillFrames(const History& history, const Status& status,
                                                std::uint64_t frames_of_stay) {
  return frames_of_stay - std::min<std::uint64_t>(frames_of_stay, history.still_frames - status.still_before);
}

inline std::uint64_t FramesInState(const History& history, const MachineLog& machine) {
  return machine.status.FramesUntil(std::min(history.Now(), machine.ended));
}
// How many frames overdue the machine's pulse is, which shows that the game has stopped updating it. Only managers and
// polled machines send pulses, so this is 0 for any other.
inline std::uint64_t FramesNotRun(const History& history, const MachineLog& machine) {
  const Status& status = machine.status;
  if (!history.has_pulse || status.current == 0 || status.frozen ||
      !(status.is_polled || history.names.Types()[machine.type].IsManaged()))
    return 0;
  const std::uint64_t frames = FramesInState(history, machine);
  return frames - std::min(frames, status.last_pulse + history.rules.PulseFrames());
}
// The frames of the current stay in which time passed and, as far as is known, the machine ran.
inline std::uint64_t FramesRunInState(const History& history, const MachineLog& machine) {
  const bool has_rested = FramesNotRun(history, machine) != 0;
  return LessStillFrames(history, machine.status,
                         has_rested ? machine.status.last_pulse : FramesInState(history, machine));
}

}  // namespace statescope::detail
