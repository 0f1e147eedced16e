// Remembers long stretches of a series that a reader has stepped over, such as an hour of a flapping door. The next
// reader then steps only over the events that are new.
#pragma once

#include <algorithm>
#include <map>
#include <utility>

#include "storage/series.hpp"

namespace statescope::detail {

class Stretches {
 public:
  // A machine, and a number for the series and the test. Calls with the same key must use the same test.
  using Key = std::pair<MachineId, std::uint32_t>;

  // Steps back from `index` while `goes_on(index)`, and returns where that stops. The test may look at a few events on
  // either side of its index, and at nothing else that changes.
  template <class GoesOn>
  std::size_t StepBack(Key key, const Series& series, std::size_t index, GoesOn&& goes_on) {
    const std::size_t start = index;
    const auto step_to = [&](std::size_t lowest) {
      for (; index > lowest && goes_on(index); --index) ++steps;
      return index <= lowest;
    };
    if (!step_to(start - std::min(start, kEndMargin)) || index == 0) return index;

    const std::uint64_t lost = series.Lost();
    auto known = m_known.upper_bound({key, lost + index});
    const bool is_known = known != m_known.begin() && (--known)->first.first == key && Holds(known->second, series);
    const bool joins = is_known && step_to(static_cast<std::size_t>(known->second.last - lost));
    if (joins)
      index = std::min(index, static_cast<std::size_t>(std::max(known->first.second, lost) - lost) + kStartMargin);
    step_to(0);
    if (!joins && start - index < kShortest) return index;
    const std::size_t last = start - kEndMargin;
    (joins ? known->second : m_known[{key, lost + index}]) = End{lost + last, series[last], true};
    return index;
  }

  // Forgets the stretches that have not been used since the last time, once there are more than `most`.
  void Prune(std::size_t most) {
    if (m_known.size() <= most) return;
    for (auto each = m_known.begin(); each != m_known.end();)
      each = std::exchange(each->second.was_used, false) ? std::next(each) : m_known.erase(each);
  }

  std::size_t steps = 0;  // How many events have been stepped over one at a time.

 private:
  static constexpr std::size_t kShortest = 16;
  // A test near either end of a series may change as events are added or dropped, so it is always made again.
  static constexpr std::size_t kStartMargin = 6;
  static constexpr std::size_t kEndMargin = 3;

  struct End {
    std::uint64_t last;
    Event last_event;
    bool was_used;
  };

  // It does not if that event has been dropped, or the game has gone back to before it.
  static bool Holds(const End& end, const Series& series) {
    const std::uint64_t last = end.last - series.Lost();
    if (end.last < series.Lost() || last + kEndMargin > series.size()) return false;
    const Event event = series[static_cast<std::size_t>(last)];
    return event.at == end.last_event.at && event.data == end.last_event.data;
  }

  std::map<std::pair<Key, std::uint64_t>, End> m_known;  // By their first index. All indices include dropped events.
};

}  // namespace statescope::detail
