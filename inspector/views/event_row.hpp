// One row of the history table: an event, or several that repeat.
#pragma once

#include <optional>

#include "analysis/causes.hpp"
#include "analysis/folds.hpp"

namespace statescope::detail {

struct EventRow {
  MachineId machine = 0;
  Event event{};  // The row does not keep this event's text alive, so read `text` instead.
  std::string text;
  StateId from = 0;
  std::optional<std::uint64_t> stayed;
  std::uint64_t count = 1;  // How many events the row stands for, including repeats.
  Moment last = 0;          // When the last of those events happened.
  bool is_fold = false;     // The row is one stay in a fold, and `count` is its number of steps.
  StateId partner = 0;      // The other state of the pair, if the machine is flapping.
  Cause link;               // The last machine that `text` names.
};

// The row for those events, which lie in the machine's visits or its marks.
EventRow RowFor(const History& history, const Folds& folds, const MachineLog& machine, const Series& series,
                Stay events, bool is_fold);

// What the Why column says.
std::string WhyOf(const History& history, const EventRow& row);
// The row's columns, separated by tabs.
std::string RowText(const History& history, const EventRow& row);

}  // namespace statescope::detail
