// Going back: the one operation behind a rollback, a rewind and the return from a look at the past.
//
// A machine goes back by losing its events after the end of some frame. Its status is then rebuilt from the events that
// remain, and so are its problems. From then until the rollback ends it is a member, and records on the rollback's
// clock. Only the machines that the game puts back become members. A rewind ends by taking every other machine back
// too, since History's own clock goes back, and then places each in the state that it really is in.
#pragma once

#include "indexing/problem_finder.hpp"
#include "indexing/record.hpp"

namespace statescope::detail {

// While a PastClock exists, History's clock shows the rollback's time. It does nothing with no rollback, or if
// `applies` is false.
class PastClock {
 public:
  PastClock(History& history, bool applies) : m_history(history) {
    if (applies && history.rollbacks.current && !std::exchange(history.m_is_in_the_past, true))
      m_present = std::exchange(history.m_now, history.rollbacks.current->now);
  }
  PastClock(History& history, const MachineLog& machine) : PastClock(history, machine.status.has_gone_back) {}
  PastClock(const PastClock&) = delete;
  PastClock& operator=(const PastClock&) = delete;
  ~PastClock() {
    if (m_present == kNever) return;
    Current().now = m_history.m_now;
    m_history.m_now = std::max(m_history.m_now, m_present);
    m_history.m_is_in_the_past = false;
  }

 private:
  Rollback& Current() const { return *m_history.rollbacks.current; }

  History& m_history;
  Moment m_present = kNever;
};

class GoingBack {
 public:
  GoingBack(History& history, ProblemFinder& problems) : m_history(history), m_problems(problems) {}

  void Apply(BackStep step, std::uint64_t frame);
  void End();

  bool IsUnderWay() const { return m_history.rollbacks.current.has_value(); }
  // Whether the world is still being put back, so that no frame has been run again yet.
  bool IsRestoring() const { return IsUnderWay() && FrameOf(Current().now) == Current().first_frame; }
  bool IsInHook() const { return IsUnderWay() && Current().is_hook; }
  // Whether the machine had entered that state in this frame before it went back.
  bool WasPredicted(const MachineLog& machine, StateId state) const;

  // Makes the machine a member without taking it back, as is right for one that is created during the rollback.
  void Admit(MachineLog& machine);
  // Keeps what the machine did in the frames that are run again, to compare with what it does now.
  void NotePrediction(const MachineLog& machine);
  // Takes a machine back, unless it has gone back already. `awaited` is the state that its object is waiting to enter,
  // if that is known. Returns whether the machine is now in an earlier stay.
  bool Join(MachineLog& machine, StateId awaited = 0);

 private:
  Rollback& Current() const { return *m_history.rollbacks.current; }
  Moment Cut() const { return EndOf(Current().first_frame); }

  bool TakeBack(MachineLog& machine, StateId awaited);
  Request RequestAtCut(const MachineLog& machine, StateId awaited) const;
  void DropEvents(MachineLog& machine);
  void RestoreName(MachineLog& machine);
  void RebuildStay(MachineLog& machine, bool lacks_its_start);
  void RebuildFreeze(MachineLog& machine, bool was_frozen_at_cut, std::uint32_t most_frames);

  void Rewind();
  void RewindOutsider(MachineLog& machine);
  void RewindEnded(MachineLog& machine);
  Moment EarliestRetirement() const;
  void Forget(std::vector<MachineLog*> unborn);
  void ForgetUnborn();
  void CloseGapInNumbers(MachineLog& unborn, const std::vector<MachineLog*>& newborn);
  void MarkDifference(MachineLog& machine);

  History& m_history;
  ProblemFinder& m_problems;
};

}  // namespace statescope::detail
