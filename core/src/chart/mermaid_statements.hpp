#pragma once

#include "chart/diagram.hpp"

namespace statescope::detail {

struct ChartLine {
  std::string_view text;  // It has no spaces at either end.
  int number = 0;
};

// Reads the statements that follow "stateDiagram-v2". Returns the first fault with its line number, or an empty text.
std::string ReadStatements(const std::vector<ChartLine>& lines, Diagram& diagram);

}  // namespace statescope::detail
