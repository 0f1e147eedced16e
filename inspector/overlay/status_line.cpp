#include "overlay/status_line.hpp"

#include "base/strings.hpp"
#include "overlay/widgets.hpp"

namespace statescope::detail {
namespace {

struct Banner {
  std::string text;
  std::string hint{};
  ImU32 ink = 0;
  bool may_take_a_line = true;
};

Banner BannerFor(const Subject& subject) {
  const ControlState* const controls = subject.controls;
  if (controls != nullptr && !subject.status_is_news && !controls->WhyPaused().empty()) {
    const bool at_breakpoint = controls->stop && !controls->stop->condition.empty();
    return {controls->WhyPaused(), at_breakpoint ? "Breakpoint: " + controls->stop->condition : "", colour::Warning()};
  }
  // This message appears while the ruler is being dragged, so it never takes a new line, which would move the ruler.
  if (subject.status.empty() && subject.ShownFrame())
    return {"Resume and Step discard the later frames", {}, colour::Link(), false};
  return {subject.status, {}, subject.status_is_warning ? colour::Warning() : colour::Link()};
}

float WidthOf(const Banner& banner) { return TextWidth(banner.text) + 2 * Em(0.6F); }

void PaintBanner(const Banner& banner, Box room) {
  const Box box = room.Take(WidthOf(banner));
  ImDrawList* const draw = ImGui::GetWindowDrawList();
  draw->AddRectFilled(box.Min(), box.Max(), colour::Faded(banner.ink, 0.16F), Em(0.25F));
  PaintText(draw, box.Inset(Em(0.6F), 0), banner.text, banner.ink);
  if (ImGui::IsWindowHovered() && box.Contains(ImGui::GetMousePos()))
    Tooltip(Printable(banner.text) + (banner.hint.empty() ? "" : "\n" + Printable(banner.hint)));
}

// The time always has two decimals, so that the text does not shake as it runs.
std::string ClockTime(double seconds) {
  const std::string text = Decimal(std::round(seconds * 100) / 100, 12);
  const std::size_t point = text.find('.');
  return text + (point == std::string::npos ? ".00 s" : point + 2 == text.size() ? "0 s" : " s");
}

// Paints the frame and the time at the left of `room`, and removes that part from `room`.
void PaintClock(const Subject& subject, Box& room) {
  const History& history = subject.history;
  const std::uint64_t frame = subject.ShownFrame().value_or(history.Frame());
  const auto paint_if_it_fits = [&](const std::string& text, ImU32 ink) {
    if (SteadyWidth(text) > room.Width()) return false;
    PaintText(ImGui::GetWindowDrawList(), room.Take(SteadyWidth(text) + Em(0.8F)), text, ink);
    return true;
  };
  const std::string number = std::to_string(frame);
  const std::string of_latest = subject.ShownFrame() ? " of " + std::to_string(history.Frame()) : "";
  const ImU32 ink = subject.ShownFrame() ? colour::Link() : colour::Text();
  if (!paint_if_it_fits("Frame " + number + of_latest, ink) && !paint_if_it_fits(number + of_latest, ink))
    paint_if_it_fits(number, ink);
  if (history.HasGameTime()) paint_if_it_fits(ClockTime(history.times.At(frame)), colour::Dim());
}

Box TakeLine(float width) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const Box box{start.x, start.y, start.x + std::max(1.0F, width), start.y + ImGui::GetFrameHeight()};
  ImGui::Dummy({box.Width(), box.Height()});
  return box;
}

}  // namespace

bool DrawStatus(const Subject& subject, float width, std::optional<Box> title_room) {
  Box room = TakeLine(width);
  PaintClock(subject, room);
  const Banner banner = BannerFor(subject);
  if (banner.text.empty()) return true;
  if (WidthOf(banner) > room.Width() && title_room && title_room->Width() > std::max(room.Width(), Em(12))) {
    ImGui::GetWindowDrawList()->PushClipRect(title_room->Min(), title_room->Max());
    PaintBanner(banner, *title_room);
    ImGui::GetWindowDrawList()->PopClipRect();
    return true;
  }
  if (room.Width() < std::min(WidthOf(banner), Em(20))) return !banner.may_take_a_line;
  PaintBanner(banner, room);
  return true;
}

void DrawMessageLine(const Subject& subject) {
  PaintBanner(BannerFor(subject), TakeLine(ImGui::GetContentRegionAvail().x));
}

}  // namespace statescope::detail
