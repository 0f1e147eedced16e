#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// Is told of events as they are indexed. Breakpoints are implemented as a Listener.
class Listener {
 public:
  virtual void Requested(const MachineLog& machine) = 0;
  // Called before the machine's status changes.
  virtual void Entering(const MachineLog& machine, StateId state, bool announced) = 0;
  virtual void ValueChanged(const MachineLog& machine, const WatchLog& watch, Event before, Event after) = 0;
  // Called when a condition's result differs from the last time that it was reached.
  virtual void ConditionChanged(const MachineLog& machine, const ConditionInfo& condition, const Check& check) = 0;
  virtual void ProblemBegan(const MachineLog& machine, const ProblemEntry& problem) = 0;

  // Whether the listener must hear of requests and entries that lead into or out of that state. The others stay on the
  // indexer's fast path, so a breakpoint on one state does not slow every transition.
  STATESCOPE_INLINE bool Heeds(StateId state) {
    if (STATESCOPE_RARELY(state >= m_heeded.size())) LearnStatesUpTo(state);
    return m_heeded[state] != 0;
  }
  // Call when the answers of IsConcernedWith() may have changed.
  void ForgetHeeded() { m_heeded.clear(); }

 protected:
  ~Listener() = default;
  virtual bool IsConcernedWith(StateId state) const = 0;

 private:
  STATESCOPE_COLD void LearnStatesUpTo(StateId last) {
    while (m_heeded.size() <= last) m_heeded.push_back(IsConcernedWith(static_cast<StateId>(m_heeded.size())) ? 1 : 0);
  }

  std::vector<std::uint8_t> m_heeded;
};

}  // namespace statescope::detail
