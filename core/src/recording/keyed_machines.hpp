#pragma once

#include <statescope/detail/record.hpp>
#include <unordered_map>
#include <vector>

namespace statescope::detail {

// A machine of the C API has no object to hold its stamp, so a table does.
struct KeyedMachine {
  Stamp stamp = 0;
  std::int64_t state = 0;
  bool started = false;
  std::uint32_t loads_seen = 0;
};

struct KeyedMachines {
  std::vector<std::unordered_map<std::uint64_t, KeyedMachine>> by_kind;
  std::uint32_t loads = 0;
};

}  // namespace statescope::detail
