#include "overlay/timeline.hpp"

namespace statescope::detail {

Timeline::Timeline(Subject& subject, Selection& selection, TimeView& view, Canvas& canvas, Box ruler, Box lanes)
    : m_subject(subject),
      m_history(subject.history),
      m_selection(selection),
      m_canvas(canvas),
      m_ruler(ruler),
      m_lanes(lanes) {
  constexpr float kVertices = 36000;
  const float rows = std::max(1.0F, lanes.Height() / RowHeight());
  m_vertices_per_row = static_cast<int>(kVertices / rows);
  m_narrowest = std::max(Em(0.2F), std::ceil(lanes.Width() * rows * 8 / kVertices));
  Navigate(view);
  m_axis = view.Axis(lanes.Width());
  m_selection.is_scrubbed = m_canvas.Holds(m_ruler);
  if (m_selection.is_scrubbed) m_selection.JumpTo(0, EndOf(FrameUnderMouse()));
  PaintRuler();
  PaintRewindRange();
}

void Timeline::Navigate(TimeView& view) {
  const ImGuiIO& io = ImGui::GetIO();
  const double width = std::max(1.0F, m_lanes.Width());
  if (m_canvas.Hovers(m_lanes) || m_canvas.Hovers(m_ruler)) {
    const double at = (m_canvas.mouse.x - m_lanes.left) / width;
    // Zooming near the latest frame keeps that edge in place, so that the view goes on following the game.
    if (m_canvas.wheel != 0) view.Zoom(std::pow(0.8, m_canvas.wheel), view.Follows() && at > 0.9 ? 1 : at);
    if (io.MouseWheelH != 0) view.Pan(-0.05 * io.MouseWheelH);
  }
  if (m_canvas.dragged && m_canvas.Holds(m_lanes)) view.Pan(-io.MouseDelta.x / width);
}

void Timeline::Finish() {
  PaintTimeJumps();
  PaintShownFrame();
  if (m_selection.IsLive()) return;
  PaintCursor();
  if (HasVertexRoom(m_canvas.draw)) PaintCauses();
}

}  // namespace statescope::detail
