// The timeline's ruler, and the lines that run down from it: the cursor, the frame that the game shows, and jumps in
// time.
#include "base/strings.hpp"
#include "overlay/picture_panel.hpp"
#include "overlay/timeline.hpp"
#include "views/time_text.hpp"

namespace statescope::detail {
namespace {

// Returns the frames between ticks: 1, 2, 5, 10, 30, and then whole seconds at 60 frames a second.
std::uint64_t TickStep(double fewest_frames) {
  for (const std::uint64_t step : {1U, 2U, 5U, 10U, 30U}) {
    if (static_cast<double>(step) >= fewest_frames) return step;
  }
  for (std::uint64_t scale = 60;; scale *= 10) {
    for (const std::uint64_t step : {scale, 2 * scale, 5 * scale}) {
      if (static_cast<double>(step) >= fewest_frames) return step;
    }
  }
}

std::string RewindSummary(const ControlState::Rewind& rewind) {
  return "while paused, the game can go back to frame " + std::to_string(rewind.oldest_frame) + ": " +
         Counted(rewind.snapshots, "snapshot") + ". Each takes " +
         Decimal(static_cast<double>(rewind.snapshot_microseconds) / 1000, 2) + " ms and a copy of the world.";
}

}  // namespace

Box Timeline::CursorFlag() const {
  if (m_selection.IsLive()) return {};
  const std::uint64_t frame = m_selection.Frame(m_history);
  const float half = TextWidth(std::to_string(frame)) / 2 + Em(0.4F);
  const float centre = std::max(m_ruler.left + half, std::min(X(frame), m_ruler.right - half));
  return m_ruler.Between(centre - half, centre + half).Inset(0, std::floor((m_ruler.Height() - Em(1.2F)) / 2));
}

void Timeline::PaintRuler() {
  const std::uint64_t last = m_axis.FrameAt(m_axis.width);
  const float label_width = TextWidth(std::to_string(last)) + Em(0.3F);
  const bool has_seconds = m_history.HasGameTime() && m_ruler.Width() >= Em(20);
  const float seconds_width = has_seconds ? SteadyWidth(Decimal(std::ceil(m_history.times.At(last)), 12) + ".00 s") : 0;
  const std::uint64_t step =
      TickStep((label_width + std::max(seconds_width + Em(), Em(2.5F))) / m_axis.pixels_per_frame);
  const Box flag = CursorFlag();
  for (std::uint64_t frame = (m_axis.FrameAt(0) + step - 1) / step * step; frame <= last; frame += step) {
    const float x = std::floor(X(frame));
    if (x < m_lanes.left) continue;
    m_canvas.draw->AddRectFilled({x, m_ruler.top + Em(0.3F)}, {x + Hairline(), m_lanes.bottom}, colour::Text(0.09F));
    const Box label = m_ruler.Between(x + Em(0.3F), x + label_width + Em(0.3F));
    const auto is_free = [&](Box box) {
      return box.right <= m_ruler.right && (box.left >= flag.right || box.right <= flag.left);
    };
    if (!is_free(label)) continue;
    const float end = PaintText(m_canvas.draw, label, std::to_string(frame), colour::Dim()).right + Em(0.6F);
    if (!has_seconds || frame > m_history.Frame()) continue;
    const std::string seconds = SecondsText(m_history.times.At(frame));
    const Box time = m_ruler.Between(end, end + TextWidth(seconds));
    if (is_free(time)) PaintText(m_canvas.draw, time, seconds, colour::Text(0.42F));
  }
  // There is no tooltip during a drag or just after one, when the user wants to see the rows.
  if (!m_canvas.Hovers(m_ruler) || m_canvas.held || m_selection.cursor == EndOf(FrameUnderMouse())) return;
  std::string text = "Frame " + FrameAndTime(m_history, FrameUnderMouse()) + "\nDrag here to move the cursor" +
                     (m_subject.CanScrub() ? " and the game" : "") + ". The wheel zooms, and dragging a row pans.";
  if (m_subject.controls != nullptr && m_subject.controls->rewind.snapshots > 0)
    text += "\nGreen line: " + RewindSummary(m_subject.controls->rewind);
  Tooltip(text);
  AddPictureToTooltip(m_subject, FrameUnderMouse());
}

void Timeline::PaintRewindRange() {
  if (m_subject.controls == nullptr || m_subject.controls->rewind.snapshots == 0) return;
  const float left = std::max(X(m_subject.controls->rewind.oldest_frame + 1), m_ruler.left);
  const float right = std::min(X(m_history.Frame() + 1), m_ruler.right);
  if (left < right)
    m_canvas.draw->AddRectFilled({left, m_ruler.bottom - 2 * Hairline()}, {right, m_ruler.bottom}, colour::kGood);
}

// Marks the past frame that the game shows, if the cursor is elsewhere. A click on a row moves only the cursor.
void Timeline::PaintShownFrame() const {
  const std::optional<std::uint64_t> shown = m_subject.ShownFrame();
  if (!shown || (!m_selection.IsLive() && *shown == m_selection.Frame(m_history))) return;
  const float x = std::floor(X(*shown));
  if (x < m_lanes.left || x > m_lanes.right) return;
  const std::string text = "game " + std::to_string(*shown);
  const float width = TextWidth(text) + Em(0.8F);
  const float left = std::max(m_lanes.left, std::min(x - width / 2, m_lanes.right - width));
  const Box flag = CursorFlag().Between(left, left + width);
  m_canvas.draw->AddRectFilled({x - Hairline(), flag.bottom}, {x + Hairline(), m_lanes.bottom}, colour::Warning());
  m_canvas.draw->AddRectFilled(flag.Min(), flag.Max(), colour::Warning(), Em(0.2F));
  PaintText(m_canvas.draw, flag, text, colour::Backdrop(), Align::Centre);
}

void Timeline::PaintTimeJumps() const {
  ImDrawList* const draw = m_canvas.draw;
  for (const TimeJump& jump : m_history.time_jumps) {
    const float x = std::floor(X(FrameOf(jump.at) + (jump.rewound_from != 0 ? 1 : 0))) - Hairline();
    if (x < m_lanes.left || x > m_lanes.right || !HasVertexRoom(draw)) continue;
    const Box sign{x - Em(0.6F), m_ruler.bottom - Em(0.6F), x + Hairline(), m_ruler.bottom + Hairline()};
    draw->AddRectFilled({x, sign.top}, {sign.right, m_lanes.bottom}, colour::Link());
    draw->AddTriangleFilled({sign.left, sign.Centre().y}, {x, sign.top}, {x, sign.bottom}, colour::Link());
    if (m_canvas.Hovers(sign.Inset(-2, -2))) Tooltip(TooltipOfJump(jump));
  }
}

void Timeline::PaintCursor() const {
  ImDrawList* const draw = m_canvas.draw;
  const float x = std::floor(X(m_selection.Frame(m_history)));
  const Box flag = CursorFlag();
  if (x >= m_lanes.left && x <= m_lanes.right)
    draw->AddRectFilled({x - Hairline(), flag.bottom}, {x + Hairline(), m_lanes.bottom}, colour::Text());
  draw->AddRectFilled(flag.Min(), flag.Max(), colour::Text(), Em(0.2F));
  PaintText(draw, flag, std::to_string(m_selection.Frame(m_history)), colour::Backdrop(), Align::Centre);
}

}  // namespace statescope::detail
