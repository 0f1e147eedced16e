// The spans of one row of the timeline. The states of a fold are joined into one span, unless there is room to show
// each or the user has clicked one.
#pragma once

#include "analysis/folds.hpp"
#include "views/spans.hpp"

namespace statescope::detail {

struct LaneOptions {
  TimeAxis axis;
  double narrowest = 0;           // The least width of a span, in pixels.
  double room_per_step = 0;       // A fold opens when each of its steps would be this wide.
  int level = 0;                  // How deep in nested states this row looks.
  std::optional<Moment> clicked;  // A fold that holds this moment opens at any width.
};

struct ShownSpans {
  std::vector<Span> spans;
  std::vector<bool> is_open;  // For each span, whether it is a step of a fold that is shown open.
};
void FindShownSpans(const History& history, const Folds& folds, const MachineLog& machine, const LaneOptions& lane,
                    ShownSpans& shown);

// Whether the span stands for a parent state, while the machine was in states nested within it.
bool ShowsParent(const Names& names, const MachineLog& machine, const Span& span);

}  // namespace statescope::detail
