#include "overlay/map_camera.hpp"

#include "base/strings.hpp"

namespace statescope::detail {

void MapCamera::Include(Extent extent, bool may_shrink) {
  constexpr double kSpeck = 0.04;
  if (extent.IsEmpty()) return;
  if (may_shrink && extent.LongerSide() > 0 && extent.LongerSide() < kSpeck * m_extent.LongerSide()) m_extent = {};
  m_extent.Add(extent.least);
  m_extent.Add(extent.most);
}

void MapCamera::CentreOn(Point point) {
  // A view that fits everything has nothing to follow, so it zooms in first.
  constexpr double kCloserThanFit = 2;
  if (std::exchange(m_fits, false)) m_scale *= kCloserThanFit;
  m_centre = {point.x, point.y};
}

bool MapCamera::Update(const Canvas& canvas, bool is_y_up) {
  constexpr double kSmallestScale = 1e-40;  // Any two floats then fit on the screen.
  constexpr double kLargestScale = 1e6;
  m_box = canvas.box;
  m_down = is_y_up ? -1 : 1;
  if (m_fits && !m_extent.IsEmpty()) {
    const Box room = m_box.Inset(std::min(Em(2), m_box.Width() / 4), std::min(Em(1.5F), m_box.Height() / 4));
    const double units_per_pixel = std::max((m_extent.most.x - m_extent.least.x) / room.Width(),
                                            (m_extent.most.y - m_extent.least.y) / room.Height());
    m_centre = {(m_extent.least.x + m_extent.most.x) / 2, (m_extent.least.y + m_extent.most.y) / 2};
    m_scale = units_per_pixel > 0 ? std::clamp(1 / units_per_pixel, kSmallestScale, kLargestScale) : 1;
  }
  if (canvas.wheel != 0) {
    const Pair before = ToWorld(canvas.mouse);
    m_scale = std::clamp(m_scale * std::pow(1.25, canvas.wheel), kSmallestScale, kLargestScale);
    const Pair after = ToWorld(canvas.mouse);
    m_centre = {m_centre.x + before.x - after.x, m_centre.y + before.y - after.y};
  }
  if (canvas.dragged) {
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    m_centre = {m_centre.x - moved.x / m_scale, m_centre.y - m_down * moved.y / m_scale};
  }
  m_fits = m_fits && canvas.wheel == 0 && !canvas.dragged;
  return canvas.dragged;
}

ImVec2 MapCamera::ToScreen(Point point) const {
  constexpr double kFarthest = 100000;
  const double x = (point.x - m_centre.x) * m_scale;
  const double y = (point.y - m_centre.y) * m_scale * m_down;
  const double farther = std::max(std::abs(x), std::abs(y));
  const double shrink = farther > kFarthest ? kFarthest / farther : 1;
  return {m_box.Centre().x + static_cast<float>(x * shrink), m_box.Centre().y + static_cast<float>(y * shrink)};
}

MapCamera::Pair MapCamera::ToWorld(ImVec2 point) const {
  return {m_centre.x + (point.x - m_box.Centre().x) / m_scale,
          m_centre.y + m_down * (point.y - m_box.Centre().y) / m_scale};
}

void MapCamera::PaintGrid(ImDrawList* draw) const {
  const double least = std::max(1.0F, Em(4.5F)) / m_scale;
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double step = power * (2 * power >= least ? 2 : 5 * power >= least ? 5 : 10);
  // Calls `paint` with the label of each line, and its distance in pixels from the middle of the map.
  const auto for_each_line = [&](double centre, float pixels, auto&& paint) {
    const int count = static_cast<int>(pixels / 2 / (step * m_scale)) + 1;
    for (int line = -count; line <= count; ++line) {
      const double value = (std::round(centre / step) + line) * step + 0.0;
      paint(Decimal(value, 8), static_cast<float>(std::round((value - centre) * m_scale)));
    }
  };
  const ImU32 ink = colour::Text(0.4F);
  const float size = Em(0.8F);
  for_each_line(m_centre.x, m_box.Width(), [&](const std::string& number, float offset) {
    const float x = std::floor(m_box.Centre().x) + offset;
    draw->AddRectFilled({x, m_box.top}, {x + Hairline(), m_box.bottom}, colour::Text(0.07F));
    if (x > m_box.left + Em(2) && x + TextWidth(number, size) < m_box.right)
      PaintText(draw, {x + Em(0.2F), m_box.bottom - Em(), x + Em(4.4F), m_box.bottom}, number, ink, Align::Left, size);
  });
  for_each_line(m_centre.y, m_box.Height(), [&](const std::string& number, float offset) {
    const float y = std::floor(m_box.Centre().y) + static_cast<float>(m_down) * offset;
    draw->AddRectFilled({m_box.left, y}, {m_box.right, y + Hairline()}, colour::Text(0.07F));
    if (y - Em() > m_box.top && y < m_box.bottom)
      PaintText(draw, {m_box.left + Em(0.2F), y - Em(), m_box.left + Em(6), y}, number, ink, Align::Left, size);
  });
}

}  // namespace statescope::detail
