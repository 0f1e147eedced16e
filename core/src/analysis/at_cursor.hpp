// A machine's states and watched values at one moment.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// The sample that a watch had at `cursor`. On an entry into a state, it is the value that led to the request.
// There is none while the machine is muted.
std::optional<Event> SampleAt(const History& history, const MachineLog& machine, const WatchLog& watch, Moment cursor);
std::string ValueText(const History& history, const WatchLog& watch, const Event& sample);

struct StatesAt {
  StateId current = 0;
  StateId next = 0;
  StateId previous = 0;
};
StatesAt FindStatesAt(const History& history, const MachineLog& machine, Moment cursor);

}  // namespace statescope::detail
