// Puts each machine's records back in order. They lie in several chunks of the ring when a machine changes threads.
#pragma once

#include <algorithm>
#include <vector>

#include "history/history.hpp"
#include "indexing/record.hpp"

namespace statescope::detail {

// How many of the machine's records must come before this one. For an old record, the result wraps past half the range.
inline std::uint32_t RecordsAhead(const MachineLog& machine, Stamp stamp) {
  return (SequenceOf(stamp) - machine.status.sequence) & kSequenceMask;
}
inline bool IsFromThePast(const MachineLog& machine, Stamp stamp) {
  return RecordsAhead(machine, stamp) > kSequenceMask / 2;
}
inline bool IsEarly(const MachineLog& machine, Stamp stamp) {
  return RecordsAhead(machine, stamp) != 0 && !IsFromThePast(machine, stamp);
}

// The records of one chunk that are not yet indexed. Those past `due` are indexed only if a due record waits for them.
struct Lane {
  RingSlot* next;
  RingSlot* due;
  RingSlot* end;
  Chunk* chunk = nullptr;
};

// Indexes the lanes in turn. `advance(lane, stalled)` must take a lane's records up to the first that is early. If no
// lane can move, some record never came. The lane that is nearest its turn is then called with `stalled` true, and must
// take its record anyway. No record is moved elsewhere to wait, so a crash leaves each in the ring or in the log.
template <class Advance>
void MergeLanes(std::vector<Lane>& lanes, const History& history, Advance&& advance) {
  const auto moves = [&](Lane& lane) {
    const RingSlot* const before = lane.next;
    advance(lane, false);
    return lane.next != before;
  };
  const auto lead = [&](const Lane& lane) {
    const MachineLog* const machine = history.machines.ByKey(KeyOf(lane.next->stamp));
    return machine != nullptr ? RecordsAhead(*machine, lane.next->stamp) : 0;
  };
  while (std::any_of(lanes.begin(), lanes.end(), [](const Lane& lane) { return lane.next < lane.due; })) {
    auto lane = std::find_if(lanes.begin(), lanes.end(), moves);
    if (lane == lanes.end()) {
      lane =
          std::min_element(lanes.begin(), lanes.end(), [&](const Lane& a, const Lane& b) { return lead(a) < lead(b); });
      advance(*lane, true);
    }
    if (lane->next == lane->end) lanes.erase(lane);
  }
}

}  // namespace statescope::detail
