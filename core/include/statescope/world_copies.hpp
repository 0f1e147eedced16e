// These calls are for games that copy their world, to load a save, to look ahead or to roll back. They move Frame() and
// Time() in the same way in a shipping build. docs/world-copies.md has examples.
//
// A copy of a machine takes no lock, and no memory in the history, until it is first used. It is used by an Update, a
// request, a watch or a note, or by being assigned a state, even the one that it has. It then continues the original's
// history if, by the end of the next frame, the original is destroyed or overwritten and has not been used meanwhile.
// Otherwise it is a new machine. Moving an object changes nothing, and a Link follows the machine throughout.
//
// That rule has these limits:
// - A vector that grows by copying looks the same as a save that is followed by a death. So if an object is destroyed
//   in the frame in which it was copied, its machine stays listed, and gets no new problem until the copy is used. It
//   ends when that copy is destroyed.
// - If you swap a save into place, or take turns among three or more worlds, the original is still alive. The copy is
//   then a new machine. Copy or move the save into place instead. Two worlds that take turns do work.
// - Once copies have taken over a machine three times in a row, as with two such worlds, the next copy to be used takes
//   it over at once. So update that machine before you spawn from it. Until then, a note that names such a copy keeps
//   only its label.
// - If you load by moving a whole container, no machine is copied. Each is shown as ended until its copy is next used.
// - A spawn that has not been used is still only a copy of its prototype. A Link to it names the prototype, and its
//   StateName is the prototype's present state. If you save it then, each load spawns it anew.
// - A Current that is loaded with memcpy records under the machine that it was saved from, often with a warning.
// - A manager that is saved as a member of some other struct no longer points at its owner. Assigning it back is safe,
//   but updating it is not. A lone copy may be updated only if it came from `auto saved = m_sm`, with m_sm not const.
//
// Going back does not undo everything:
// - A load does not undo SetName or SetParent. A rollback or a rewind undoes up to eight of them for each machine.
// - If a machine is not put back with the world, its TimeInState() goes down with Time(), and stops at 0.
// - Stays in the frames that were taken back still count when Statescope works out how long a state usually lasts.
#pragma once

#include <statescope/frame.hpp>

namespace statescope {

#if STATESCOPE_ENABLED
/// Call this just before loading a save from a file. Each machine's next change in this frame, or at its next poll, is
/// recorded as a jump. A jump is not drawn in the state graph, and does not count towards any problem.
STATESCOPE_API void MarkLoaded();
#else
inline void MarkLoaded() {}
#endif

/// Call this just before putting back a copy of the world, with the Time() at which the copy was made. Time() and each
/// TimeInState() go back to what they were, and Frame() keeps counting. Each machine continues its own history, even if
/// it had ended.
///
/// Machines of Observe and of the C API are known by their ids. Give each its state in this frame or the next, and end
/// any that the save does not have.
STATESCOPE_API void MarkLoaded(double saved_time);

/// While this object lives, its thread records nothing, and cannot be paused or frozen. BeginFrame() advances Frame()
/// and Time() for this thread alone, and they go back when the object is destroyed. These objects may be nested, and
/// the world may have been copied on another thread. A machine that is made meanwhile, and then kept, appears in the
/// history from its next change.
class STATESCOPE_API Unrecorded {
 public:
  Unrecorded() noexcept;
  Unrecorded(const Unrecorded&) = delete;
  Unrecorded& operator=(const Unrecorded&) = delete;
  ~Unrecorded();
};

/// Takes Frame() and Time() back to the end of an earlier frame, at most 256 frames ago. While this object lives, first
/// put the world back, and then run the frames again. BeginFrame() never pauses meanwhile. Make it between frames, on
/// the thread that calls BeginFrame(), while no other thread updates machines.
///
/// - A machine goes back if a copy of it is put back, or if it is a Current that is assigned before the first frame.
///   One of Observe or of the C API goes back if it is given a state or ended meanwhile. Any other machine is taken to
///   be outside the world, and is recorded as usual.
/// - A machine that existed only in the frames that were replaced is forgotten, if others of its type went back.
/// - A breakpoint pauses the game after this object is destroyed, and only once for each event. A frozen machine stays
///   frozen, and a forced state is forced again in the same frame.
/// - If you run fewer frames than you went back, Frame() returns to the present, but Time() does not. If you run more,
///   the extra ones are new frames.
class STATESCOPE_API Resimulation {
 public:
  explicit Resimulation(int frames) noexcept;
  Resimulation(const Resimulation&) = delete;
  Resimulation& operator=(const Resimulation&) = delete;
  ~Resimulation();

 private:
  bool m_has_begun;
};

}  // namespace statescope
