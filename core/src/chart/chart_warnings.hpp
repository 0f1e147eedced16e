// Finds names in a chart that look like typos. They are only warnings, since a state may just not have come up yet.
#pragma once

#include "chart/chart_set.hpp"

namespace statescope::detail {

// Maps the name of each type that the game is known to have to the names of its states.
using GameNames = std::map<std::string, std::set<std::string>>;

// The diagrams and top-level boxes that are for none of those types.
std::vector<ChartSet::Subject> UnknownSubjects(ChartSet charts, const GameNames& known);

// Each warning is a sentence that starts with "line N: ". A diagram that is for no known type is reported only once the
// run is over, unless its name looks like a typo, since a running game may still make that type.
enum class RunIs { UnderWay, Over };
std::vector<std::string> FindChartWarnings(const ChartSet& charts, const GameNames& known, RunIs run);

}  // namespace statescope::detail
