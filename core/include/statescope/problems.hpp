// Statescope looks for state bugs in a run. A problem breaks a fixed rule, and fails `statescope check`. A hint is a
// guess, and fails nothing. docs/problems.md introduces both, and this header gives the exact rules.
//
// In each function, `machine` is the name of a machine or of a type. It also covers machines that are made later.
#pragma once

#include <cstdint>
#include <statescope/text.hpp>
#include <string>
#include <vector>

namespace statescope {

/// The rules use these terms:
///
/// - A stay is the time from entering a state until leaving it. It leaves out frames with a `dt` of 0, and frames in
///   which the machine is frozen or is known not to be updated or polled. A Push interrupts a stay, and Pop begins a
///   new one.
/// - A change is quick if the stay before it lasted one frame, or one Update, or at most three frames and 0.051 s.
/// - A state is timed if its type has left it in three different frames, its shortest stay is at least one frame, and
///   its longest stay is within 1.5 times the shortest.
/// - Seconds count only if the game passes `dt` to BeginFrame, since test runs are often faster than real time.
///
/// With no manager, a machine is flapping only if it keeps turning back, as in A, B, A, so a walk cycle is not. Only
/// the state that each frame ends in counts, and entering the current state is not a change.
enum class ProblemKind {
  /// A request was overwritten by one for another state.
  LostGoto,
  /// A machine made ten quick changes in a row among at most five states, or a hundred changes within one frame.
  Flapping,
  /// A stay is past its LimitStay(). Or a manager is being updated in a timed state, and the stay is over 300 frames
  /// and ten times the usual one. A manager that stays in one state reports only once in 256 frames, so the overlay may
  /// take that long to show this, or the remarks "not updated" and "updated twice a frame".
  Stuck,
  /// The same as Flapping, where a manager keeps entering the state that it is already in.
  Reentry,
  /// A request has waited over 120 frames and two seconds. A machine's first request is excused if it is served in the
  /// end, since an object may wait in a pool.
  NeverServed,
  /// GotoNow calls were nested 100 deep, so the last one acted as Goto.
  GotoNowChain,
  /// A stay was far shorter than usual. This is only ever a hint.
  ShortStay,
  /// A machine made a transition that the chart given to UseChart() does not have.
  OffChart,
};

/// One fault of one machine, however often it happened.
struct Problem {
  ProblemKind kind = ProblemKind::LostGoto;
  std::string machine;      ///< The name that the game gave it.
  std::uint64_t frame = 0;  ///< When it first began.
  std::string message;
  std::uint64_t machine_id = 0;
  std::uint64_t count = 0;
  std::string file;  ///< The line to look at first.
  int line = 0;
};

/// Returns the problems so far that are not silenced, oldest first. They are found as the game runs, so none is missed
/// when old history is dropped. The list holds 1,024 entries, and further ones are only counted.
///
/// A capture from a release with other rules is judged again when it is opened. Its stored problems count only where it
/// lacks the events that would show them. It cannot show whether a manager was updated during a stay that has ended, so
/// such a stay counts as stuck only if the older release reported it.
STATESCOPE_API std::vector<Problem> Problems();
/// Returns the hints, strongest first. A hint's kind is that of the problem that it resembles. This reads the whole
/// history, so do not call it in every frame.
///
/// A stay, or the looping of an animation that usually plays once, is long if it is over 300 frames and ten times the
/// usual ones. A machine that seems not to be running gets no such hint, since many games do not update distant
/// enemies. A stay is short if it is under a quarter of the usual length, once twenty usual stays have led to the same
/// state.
STATESCOPE_API std::vector<Problem> Hints();

/// Reports a stay in `state` of over `frames` frames as stuck, in place of the default rule.
STATESCOPE_API void LimitStay(Text machine, Text state, int frames);
/// Says that `state` may last for ever.
STATESCOPE_API void MarkIdle(Text machine, Text state);
/// Hides the hints about `state`. Problems in that state are still reported.
STATESCOPE_API void DismissHints(Text machine, Text state);
/// Hides one kind of problem, past and future, and the hints of that kind.
STATESCOPE_API void Silence(Text machine, ProblemKind kind);

#if !STATESCOPE_ENABLED
inline std::vector<Problem> Problems() { return {}; }
inline std::vector<Problem> Hints() { return {}; }
STATESCOPE_INLINE void DismissHints(Text /*machine*/, Text /*state*/) {}
STATESCOPE_INLINE void LimitStay(Text /*machine*/, Text /*state*/, int /*frames*/) {}
STATESCOPE_INLINE void MarkIdle(Text /*machine*/, Text /*state*/) {}
STATESCOPE_INLINE void Silence(Text /*machine*/, ProblemKind /*kind*/) {}
#endif

}  // namespace statescope
