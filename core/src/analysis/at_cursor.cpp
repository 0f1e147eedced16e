#include "analysis/at_cursor.hpp"

#include <algorithm>

#include "history/labels.hpp"

namespace statescope::detail {

std::optional<Event> SampleAt(const History& history, const MachineLog& machine, const WatchLog& watch, Moment cursor) {
  const Series& samples = watch.samples;
  std::size_t count = samples.CountUntil(cursor | WatchLog::kLate);
  const std::uint64_t frame = std::min(FrameOf(cursor), history.Frame());
  for (const FrameRange muted : history.MutedFrames(machine)) {
    if (muted.first < frame && frame < muted.last) return std::nullopt;
  }
  const std::size_t visits = machine.visits.CountUntil(cursor);
  if (visits > 0 && machine.visits[visits - 1].at == cursor) {
    const Moment asked = StartOf(machine.visits[visits - 1].RequestFrame());
    const Moment earliest = std::max(asked, visits > 1 ? machine.visits[visits - 2].at : 0);
    while (count > 1 && (samples[count - 1].at & WatchLog::kLate) != 0 && samples[count - 1].at >= earliest) --count;
  }
  return count > 0 ? std::optional(samples[count - 1]) : std::nullopt;
}

std::string ValueText(const History& history, const WatchLog& watch, const Event& sample) {
  if (const MachineLog* const linked = history.machines.ById(watch.LinkOf(sample))) return LabelOf(history, *linked);
  return ValueText(ValueOf(watch.kind, sample, HasText(watch.kind) ? history.TextOf(sample.Text()) : ""));
}

StatesAt FindStatesAt(const History& history, const MachineLog& machine, Moment cursor) {
  const Names& names = history.names;
  const Series& visits = machine.visits;
  const Request& pending = machine.status.next;
  const std::size_t count = visits.CountUntil(cursor);
  StatesAt states;
  if (cursor >= machine.status.entered) {
    states.current = machine.status.current;
  } else if (count > 0) {
    states.current = names.StateAt(visits[count - 1].Where());
  }
  if (count > 0 && visits[count - 1].IsEdge()) states.previous = names.StateAt(visits.SiteBefore(count - 1));
  if (count < visits.size() && visits[count].RequestFrame() < std::min(visits[count].Frame(), FrameOf(cursor) + 1)) {
    states.next = names.StateAt(visits[count].Where());
  } else if (pending && pending.at <= cursor) {
    states.next = names.StateAt(pending.site);
  }
  return states;
}

}  // namespace statescope::detail
