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

}  // namespace statescope::detail
