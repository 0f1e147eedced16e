#include "history/stays.hpp"

#include <algorithm>

namespace statescope::detail {

std::size_t FirstOfStay(const History& history, const MachineLog& machine, std::size_t index) {
  while (index != 0 && IsRepeat(history, machine, index))
    index = std::min(index - 1, machine.visits.AlikeAround(index).first);
  return index;
}

std::size_t FirstAfterStay(const History& history, const MachineLog& machine, std::size_t index) {
  for (++index; index < machine.visits.size() && IsRepeat(history, machine, index);)
    index = machine.visits.AlikeAround(index).second + 1;
  return index;
}

bool LacksItsStart(const MachineLog& machine) {
  const Series& visits = machine.visits;
  if (visits.empty()) return machine.muted || visits.Lost() != 0 || machine.status.is_start_unknown;
  if (visits.Lost() != 0) return true;
  if (machine.placed == Placed::Never) return false;
  return visits[0].IsUnknown() || (visits[0].Kind() == EventKind::Placed && visits[0].Frame() != FrameOf(machine.born));
}

}  // namespace statescope::detail
