// Keeps the machine list still while the user points at it.
#pragma once

#include "views/machine_list.hpp"

namespace statescope::detail {

// Reorders the new list `rows` so that it begins with the first `count` rows of `shown`. A top-level row and the rows
// under it move together. Only the branch that holds the row `clicked` may grow or shrink.
void HoldRows(const std::vector<MachineRow>& shown, std::size_t count, std::optional<std::size_t> clicked,
              std::vector<MachineRow>& rows);

}  // namespace statescope::detail
