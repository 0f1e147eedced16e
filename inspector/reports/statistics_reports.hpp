// What stats and compare print.
#pragma once

#include <ostream>

#include "views/surprises.hpp"

namespace statescope::detail {

void PrintStatistics(const Statistics& statistics, std::ostream& out);
void PrintStatisticsAsCsv(const Statistics& statistics, std::ostream& out);

// Prints only the first few, unless `all` is set.
void PrintSurprises(const std::vector<Surprise>& surprises, const std::vector<std::string>& good_paths, bool all,
                    std::ostream& out);

}  // namespace statescope::detail
