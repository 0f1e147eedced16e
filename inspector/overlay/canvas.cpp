#include "overlay/canvas.hpp"

#include "base/strings.hpp"

namespace statescope::detail {

Canvas::Canvas(const char* id, float spare) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  box = {start.x, start.y, start.x + std::max(room.x, 1.0F), start.y + std::max(room.y - spare, 1.0F)};
  const bool released = ImGui::InvisibleButton(id, {box.Width(), box.Height()},
                                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  compat::OwnWheel();
  const ImGuiIO& io = ImGui::GetIO();
  const bool moved = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > io.MouseDragThreshold * io.MouseDragThreshold;
  held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  dragged = held && moved;
  hovered = ImGui::IsItemHovered() && !dragged;
  right_clicked = released && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
  clicked = released && !right_clicked && !moved;
  double_clicked = hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  wheel = hovered ? io.MouseWheel : 0;
  draw->PushClipRect(box.Min(), box.Max(), true);
}

void Canvas::PaintRowBackground(Box row, bool selected) const {
  if (selected || Hovers(row))
    draw->AddRectFilled(row.Min(), row.Max(), selected ? colour::Selected() : colour::Text(0.05F), Em(0.2F));
}

bool Canvas::PaintLink(Box area, std::string_view text, Align align) {
  const Box link = PaintCell(area, text, colour::Link(), align);
  if (!Hovers(link)) return false;
  const float y = link.Centre().y + Em(0.5F);
  draw->AddLine({link.left, y}, {link.right, y}, colour::Link(), Hairline());
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return std::exchange(clicked, false);
}

bool Canvas::PaintLinkedCell(Box area, std::string_view text, std::string_view link, ImU32 colour) {
  const std::size_t start = link.empty() ? text.npos : text.rfind(link);
  if (start == text.npos) {
    PaintCell(area, text, colour);
    return false;
  }
  if (Hovers(area) && TextWidth(text) > area.Width() + 1) Tooltip(Printable(text));
  // The text before the link is cut first, so that the link can still be clicked.
  const std::string_view before = text.substr(0, start);
  const float link_width = std::min(TextWidth(link), area.Width());
  PaintText(draw, area.Take(std::min(TextWidth(before), area.Width() - link_width)), before, colour);
  const bool is_clicked = PaintLink(area.Take(link_width), link);
  PaintText(draw, area, text.substr(start + link.size()), colour);
  return is_clicked;
}

Box Canvas::PaintCell(Box area, std::string_view text, ImU32 colour, Align align) const {
  if (Hovers(area) && TextWidth(text) > area.Width() + 1) Tooltip(Printable(text));
  return PaintText(draw, area, text, colour, align);
}

Box Canvas::PaintName(Box area, std::string_view name, ImU32 colour) const {
  if (TextWidth(name) <= area.Width() + 1) return PaintText(draw, area, name, colour);
  if (Hovers(area)) Tooltip(Printable(name));
  return PaintText(draw, area, Abridged(name, area.Width()), colour);
}

void Scroller::Update(const Canvas& canvas, Box area, Box wheel_area, std::size_t rows) {
  constexpr float kRowsPerNotch = 3;
  const auto fitting = static_cast<std::size_t>(std::max(1.0F, (area.Height() + 1) / RowHeight()));
  const std::size_t last_first = rows - std::min(rows, fitting);
  auto first = static_cast<double>(sticks_to_end && m_at_end ? last_first : m_first);

  if (const std::size_t wanted = std::exchange(m_reveal, 0);
      wanted != 0 && (wanted <= first || wanted > first + static_cast<double>(fitting))) {
    first = static_cast<double>(wanted - std::min(wanted, fitting / 2 + 1));
  }
  if (canvas.Hovers(wheel_area)) m_wheel_rest -= canvas.wheel * kRowsPerNotch;
  first += std::trunc(m_wheel_rest);
  m_wheel_rest -= std::trunc(m_wheel_rest);

  const Box bar = area.Between(area.right - BarWidth(), area.right);
  const float thumb =
      std::min(bar.Height(), std::max(Em(1.2F), bar.Height() * static_cast<float>(fitting) /
                                                    static_cast<float>(std::max(rows + unloaded_rows, fitting))));
  const double travel = std::max(1.0F, bar.Height() - thumb);
  if (canvas.Holds(bar))
    first = std::round((canvas.mouse.y - bar.top - thumb / 2) / travel * static_cast<double>(last_first));

  m_first = static_cast<std::size_t>(std::clamp(first, 0.0, static_cast<double>(last_first)));
  m_end = std::min(rows, m_first + fitting);
  if (canvas.Holds(bar) || (canvas.Hovers(wheel_area) && canvas.wheel != 0)) m_stays_put = false;
  m_at_end = m_first == last_first && !m_stays_put;
  if (last_first == 0) return;
  const float top = bar.top + static_cast<float>(travel * static_cast<double>(m_first + unloaded_rows) /
                                                 static_cast<double>(last_first + unloaded_rows));
  const ImU32 ink = colour::Text(canvas.Hovers(bar) || canvas.Holds(bar) ? 0.5F : 0.25F);
  canvas.draw->AddRectFilled({bar.left + Em(0.25F), top}, {bar.right, top + thumb}, ink, Em(0.2F));
}

Box Scroller::RowBox(Box area, std::size_t row) const {
  const float top = area.top + static_cast<float>(row - m_first) * RowHeight();
  return {area.left, top, area.right - BarWidth(), top + RowHeight()};
}

}  // namespace statescope::detail
