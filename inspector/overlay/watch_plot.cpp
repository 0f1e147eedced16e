#include "overlay/watch_plot.hpp"

#include "base/strings.hpp"
#include "views/activity.hpp"
#include "views/time_text.hpp"

namespace statescope::detail {
namespace {

// The values that a watch took within a few pixels.
struct Column {
  float x;
  double low;
  double high;
  double last;
  std::size_t sample;
};

// One column for each place where the value changes, and one at the start.
std::vector<Column> FindColumns(const WatchLog& watch, const TimeAxis& axis) {
  constexpr std::size_t kMostRead = 16;
  const double step = std::max<double>(2 * Hairline(), axis.width / 300);
  const Series& samples = watch.samples;
  const std::size_t end = samples.CountUntil(EndOf(axis.FrameAt(axis.width)));
  std::vector<Column> columns;
  for (std::size_t first = std::max<std::size_t>(samples.CountBefore(StartOf(axis.FrameAt(0))), 1) - 1; first < end;) {
    const double x = std::max(0.0, axis.X(samples[first].Frame()));
    const std::size_t next =
        samples.CountUntil(EndOf(std::max(axis.FrameAt(x + step), std::uint64_t{1}) - 1), first + 1, end);
    const double last = watch.NumberOf(samples[next - 1]);
    Column column{static_cast<float>(x), last, last, last, next - 1};
    for (std::size_t i = first; i < next; i += (next - first) / kMostRead + 1) {
      column.low = std::fmin(column.low, watch.NumberOf(samples[i]));
      column.high = std::fmax(column.high, watch.NumberOf(samples[i]));
    }
    columns.push_back(column);
    first = next;
  }
  return columns;
}

void PaintNumbers(ImDrawList* draw, Box plot, const std::vector<Column>& columns, float end) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Column& column : columns) {
    if (std::isfinite(column.low)) low = std::min(low, column.low);
    if (std::isfinite(column.high)) high = std::max(high, column.high);
  }
  const auto y_of = [&](double value) {
    const double share = (value / 2 - low / 2) / (high / 2 - low / 2);  // Halved, so that no difference overflows.
    return std::round(plot.bottom -
                      static_cast<float>(std::isnan(share) ? 0.5 : std::clamp(share, 0.0, 1.0)) * plot.Height());
  };
  const float line = Hairline();
  for (std::size_t i = 0; i < columns.size() && HasVertexRoom(draw); ++i) {
    const Column& column = columns[i];
    const float left = std::floor(plot.left + column.x);
    const float right = std::floor(i + 1 < columns.size() ? plot.left + columns[i + 1].x : end);
    const float before = y_of(i > 0 ? columns[i - 1].last : column.last);
    draw->AddRectFilled({left, std::min(before, y_of(column.high))},
                        {left + line, std::max(before, y_of(column.low)) + line}, colour::Link());
    draw->AddRectFilled({left, y_of(column.last)}, {right, y_of(column.last) + line}, colour::Link());
  }
}

void PaintTexts(ImDrawList* draw, Box plot, const History& history, const WatchLog& watch,
                const std::vector<Column>& columns, float end) {
  for (std::size_t i = 0; i < columns.size() && HasVertexRoom(draw); ++i) {
    const Box box =
        plot.Between(std::floor(plot.left + columns[i].x), i + 1 < columns.size() ? plot.left + columns[i + 1].x : end);
    draw->AddRectFilled(box.Min(), {box.left + Hairline(), box.bottom}, colour::Link());
    if (box.Width() > Em(2))
      PaintText(draw, box.Inset(Em(0.3F), 0), ValueText(history, watch, watch.samples[columns[i].sample]),
                colour::Dim());
  }
}

}  // namespace

void DrawWatchPlot(const History& history, Selection& selection, const Canvas& canvas, const MachineLog& machine,
                   const WatchLog& watch, const TimeView& time, Box row) {
  const TimeAxis axis = time.Axis(row.Width());
  const Box plot = row.Inset(0, Em(0.2F));
  const auto x_of = [&](std::uint64_t frame) {
    return plot.left + static_cast<float>(std::clamp(axis.X(frame), -1.0, axis.width + 1));
  };
  const float end = std::min(plot.right, x_of(LastFrameAlive(history, machine) + 1));
  const std::vector<Column> columns = end > plot.left ? FindColumns(watch, axis) : std::vector<Column>();
  // Values are not kept while the machine is muted, so the plot is painted only between those stretches.
  std::vector<FrameRange> gaps = history.MutedFrames(machine);
  gaps.push_back({kLastFrame, kLastFrame});
  float left = row.left;
  for (const FrameRange gap : gaps) {
    const float right = x_of(gap.first + 1);
    if (right >= left + 1) {
      canvas.draw->PushClipRect({left, row.top}, {right, row.bottom}, true);
      watch.samples.HoldsText() ? PaintTexts(canvas.draw, plot, history, watch, columns, end)
                                : PaintNumbers(canvas.draw, plot, columns, end);
      canvas.draw->PopClipRect();
    }
    left = std::max(left, std::floor(x_of(gap.last)));
  }

  const float cursor = std::floor(x_of(selection.Frame(history)));
  if (!selection.IsLive() && cursor >= plot.left && cursor <= plot.right)
    canvas.draw->AddRectFilled({cursor, row.top}, {cursor + Hairline(), row.bottom}, colour::Text());
  if (!canvas.Hovers(row)) return;
  const std::uint64_t frame = std::min(axis.FrameAt(canvas.mouse.x - plot.left), history.Frame());
  const std::optional<Event> sample = SampleAt(history, machine, watch, EndOf(frame));
  Tooltip("Frame " + FrameAndTime(history, frame) + ": " +
          (sample ? Printable(ValueText(history, watch, *sample)) : "no value kept"));
  if (canvas.clicked) selection.JumpTo(0, EndOf(frame));
}

void DrawWatchValue(const History& history, Selection& selection, Canvas& canvas, const MachineLog& machine,
                    const WatchLog& watch, Box box, Align align) {
  const std::optional<Event> sample = SampleAt(history, machine, watch, selection.cursor);
  const std::string text = sample ? ValueText(history, watch, *sample) : "-";
  const MachineLog* const other =
      sample && watch.kind == ValueKind::Link ? history.machines.ById(watch.LinkOf(*sample)) : nullptr;
  if (other == nullptr) {
    canvas.PaintCell(box, text, colour::Text(), align);
  } else if (canvas.PaintLink(box, text, align)) {
    selection.JumpTo(other->id, selection.cursor);
  }
}

MenuTarget MenuFor(const History& history, const MachineLog& machine, const WatchLog& watch, Moment cursor) {
  const std::optional<Event> sample = SampleAt(history, machine, watch, cursor);
  return {machine.id,
          machine.type,
          0,
          0,
          {},
          std::string(history.TextOf(watch.name)),
          sample ? watch.NumberOf(*sample) : 0};
}

}  // namespace statescope::detail
