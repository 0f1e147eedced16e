// What a machine's conditions gave in one stay.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

struct ConditionFacts {
  ConditionInfo info;
  bool holds = false;
  bool is_reached = false;       // The code still reached the condition at the moment asked about.
  bool is_of_this_stay = false;  // If false, it is listed because an earlier stay in this state reached it.
  bool runs_each_frame = true;
  bool is_of_this_frame = false;
  std::uint64_t last_frame = 0;  // The last frame that reached it.
  std::uint64_t late_from = 0;   // The first frame that reached it, if that was long after the stay began.
  std::string values;            // "12 < 10". Empty if the condition has no operands, or their values were dropped.
  std::string closest;           // "11", or "11 < 9" where the other side moves too. Empty if it has no distance.
  bool has_held = false;         // It held earlier in this stay, but not now. `closest` is then "5 < 10", or empty.
  std::uint64_t closest_frame = 0;
};

// Both ends are included.
struct Period {
  Moment first = 0;
  Moment last = 0;
};

// `earlier` lists other stays in the same state, latest first. In the result, the conditions that are still reached
// come first, in order of line.
std::vector<ConditionFacts> FindConditionFacts(const History& history, const MachineLog& machine, Period stay,
                                               const std::vector<Period>& earlier = {});

// "false: 12 < 10"
std::string OutcomeText(const ConditionFacts& facts);
// "the closest was 11", "it held at frame 100 (5 < 10)", or nothing.
std::string NearestText(const ConditionFacts& facts);
// "waited 900 frames for `m_health < 10`; the closest was 12". Empty unless a condition is false and still reached.
std::string WaitText(const std::vector<ConditionFacts>& conditions, std::uint64_t frames);
// "`m_health < 10` was last reached at frame 40". Empty if every condition is still reached.
std::string UnreachedText(const std::vector<ConditionFacts>& conditions);

}  // namespace statescope::detail
