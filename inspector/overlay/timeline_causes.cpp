// The arrows that show what caused the selected transition. Each runs from the row of the machine that made the note. A
// cause whose machine has no row on the screen is shown as a tag instead.
#include "overlay/timeline.hpp"
#include "views/visit_details.hpp"

namespace statescope::detail {

void Timeline::PaintCauses() const {
  const MachineLog* const machine = m_history.machines.ById(m_selection.machine);
  const auto row = m_rows.find(m_selection.machine);
  if (machine == nullptr || row == m_rows.end()) return;
  const CausedChange change = FindCausedChange(m_history, *machine, m_selection.event);
  const Box lane = row->second;
  const float x = std::floor(X(change.frame));
  if (x < lane.left || x > lane.right) return;
  ImDrawList* const draw = m_canvas.draw;
  std::vector<Cause> unseen;
  for (const Cause& cause : change.causes) {
    const auto other = m_rows.find(cause.machine);
    if (other == m_rows.end() || other == row) {
      unseen.push_back(cause);
      continue;
    }
    const ImVec2 start{std::max(lane.left, std::floor(X(FrameOf(cause.at)))), other->second.Centre().y};
    const float side = start.y < lane.top ? -1.0F : 1.0F;
    const ImVec2 tip{x, lane.Centre().y};
    const ImVec2 neck{x - Em(0.5F), tip.y};
    const float bend = std::min(start.x, x) - Em(1.6F);
    for (const auto& [ink, grow] : {std::pair(colour::Backdrop(), Hairline()), {colour::Text(), 0.0F}}) {
      draw->AddBezierCubic(start, {bend, start.y - side * Em(0.2F)}, {bend, tip.y}, neck, ink, 2 * (Hairline() + grow));
      draw->AddCircleFilled(start, Em(0.25F) + grow, ink);
      draw->AddTriangleFilled({neck.x - grow, tip.y - Em(0.3F) - 2 * grow}, {tip.x + grow, tip.y},
                              {neck.x - grow, tip.y + Em(0.3F) + 2 * grow}, ink);
    }
  }
  if (unseen.empty()) return;
  const std::string text = Joined(unseen);
  const float width = std::min(ChipWidth(text), lane.Width() / 2);
  const float left = x - width - Em(0.2F) >= lane.left ? x - width - Em(0.2F) : x + Em(0.2F);
  const Box tag = lane.Between(left, left + width).Inset(0, Hairline());
  draw->AddRectFilled(tag.Min(), tag.Max(), colour::Backdrop(), Em(0.2F));
  PaintText(draw, tag.Inset(Em(0.4F), 0), text, colour::Text());
}

}  // namespace statescope::detail
