// Encodes all of History apart from its events, positions and pictures: the names, the machines and their problems.
#pragma once

#include "captures/sections.hpp"
#include "history/history.hpp"

namespace statescope::detail {

void EncodeTables(const History& history, const std::vector<const MachineLog*>& machines, SectionWriter& out);

}  // namespace statescope::detail
