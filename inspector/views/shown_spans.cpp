#include "views/shown_spans.hpp"

#include <algorithm>

#include "views/machine_list.hpp"

namespace statescope::detail {

bool ShowsParent(const Names& names, const MachineLog& machine, const Span& span) {
  return names.States()[names.StateAt(machine.visits[span.first + span.count / 2].Where())].depth >
         names.States()[span.state].depth;
}

void FindShownSpans(const History& history, const Folds& folds, const MachineLog& machine, const LaneOptions& lane,
                    ShownSpans& shown) {
  const Names& names = history.names;
  FindSpans(history, machine, lane.axis, lane.narrowest, shown.spans);
  shown.is_open.assign(shown.spans.size(), false);
  if (names.Types()[machine.type].depth == 0 && !folds.FoldsAnyOf(machine.type)) return;
  const std::vector<Span> unfolded = shown.spans;
  std::vector<Span> joined = unfolded;
  JoinSpans(
      history, machine, lane.axis, lane.narrowest,
      [&](StateId state) { return folds.HeadOf(StateAtLevel(names, state, lane.level)); }, joined);
  shown.spans.clear();
  shown.is_open.clear();
  const std::size_t clicked = lane.clicked ? machine.visits.CountUntil(*lane.clicked) : 0;
  auto step = unfolded.begin();
  for (const Span& span : joined) {
    const std::size_t end = span.first + span.count;
    // The last step is left out of the width, since it may last indefinitely and says nothing about the others.
    const double steps_width =
        lane.axis.X(machine.visits[end - 1].Frame()) - lane.axis.X(machine.visits[span.first].Frame());
    const bool has_room = span.count > 1 && steps_width >= lane.room_per_step * static_cast<double>(span.count - 1);
    const bool opens = folds.FoldOf(span.state) != nullptr && !ShowsParent(names, machine, span) &&
                       (has_room || (clicked > span.first && clicked <= end));
    if (!opens) shown.spans.push_back(span);
    for (; opens && step != unfolded.end() && step->first < end; ++step) {
      const std::size_t first = std::max(step->first, span.first);
      const std::size_t last = std::min(step->first + step->count, end);
      if (first < last)
        shown.spans.push_back(
            {std::max(step->left, span.left), std::min(step->right, span.right), first, last - first, step->state});
      if (step->first + step->count > end) break;
    }
    shown.is_open.resize(shown.spans.size(), opens);
  }
}

}  // namespace statescope::detail
