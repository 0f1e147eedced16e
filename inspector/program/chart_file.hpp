#pragma once

#include <string>

namespace statescope::detail {

struct ChartFile {
  std::string text;
  std::string fault;  // Why the chart cannot be read, starting with its path. Empty on success.
};
ChartFile ReadChartFile(const std::string& path);

}  // namespace statescope::detail
