#include "overlay/map_shapes.hpp"

namespace statescope::detail {

ImU32 ColourOf(const Names& names, const Dot& dot) {
  const ImU32 fill = dot.state != 0 ? colour::OfState(names, dot.state) : colour::Dim();
  return dot.passes_filter ? fill : colour::Faded(fill, 0.25F);
}

void PaintDot(ImDrawList* draw, ImVec2 at, ImU32 colour, bool is_exact) {
  constexpr int kCorners = 10;
  if (is_exact) return draw->AddCircleFilled(at, Em(0.3F), colour, kCorners);
  draw->AddCircle(at, Em(0.3F), colour, kCorners, 1.5F * Hairline());
}

// A trail is drawn as dots, since a line would make a teleport look like a journey.
void PaintTrail(ImDrawList* draw, const MapCamera& camera, const Track& track, std::uint64_t frame, ImU32 colour) {
  constexpr std::size_t kMostPoints = 30;
  const std::size_t end = track.CountUntil(frame);
  const std::size_t first = frame >= kRecentFrames ? track.CountUntil(frame - kRecentFrames) : 0;
  if (end < first + 2) return;
  const std::size_t count = std::min(end - first, kMostPoints);
  const float half = Hairline();
  for (std::size_t i = 0; i < count; ++i) {
    const ImVec2 at = camera.ToScreen(track.positions[first + i * (end - first - 1) / (count - 1)].point);
    draw->AddRectFilled({at.x - half, at.y - half}, {at.x + half, at.y + half}, colour::Faded(colour, 0.6F));
  }
}

void PaintMapArrow(ImDrawList* draw, ImVec2 from, ImVec2 to, ImU32 colour) {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  if (length < Em(0.8F) + 1) return;
  const ImVec2 along{(to.x - from.x) / length, (to.y - from.y) / length};
  const auto before_end = [&](float back, float aside) {
    return ImVec2{to.x - along.x * back - along.y * aside, to.y - along.y * back + along.x * aside};
  };
  draw->AddLine(before_end(length - Em(0.3F), 0), before_end(Em(0.8F), 0), colour, Hairline());
  draw->AddTriangleFilled(before_end(Em(0.35F), 0), before_end(Em(0.9F), Em(0.25F)), before_end(Em(0.9F), -Em(0.25F)),
                          colour);
}

void MapLabels::Paint(ImVec2 at, std::string_view text, ImU32 colour) {
  if (!m_box.Contains(at)) return;
  const float size = Em(0.85F);
  const float width = std::min(TextWidth(text, size), Em(18)) + 1;
  const float centred = std::max(m_box.left, std::min(at.x - width / 2, m_box.right - width));
  const float level = at.y - Em(0.5F);
  for (const ImVec2 corner : {ImVec2{centred, at.y - Em(1.45F)},
                              {centred, at.y + Em(0.55F)},
                              {at.x + Em(0.7F), level},
                              {at.x - Em(0.7F) - width, level}}) {
    const Box label{std::floor(corner.x), std::floor(corner.y), std::floor(corner.x) + width,
                    std::floor(corner.y) + Em(0.95F)};
    const auto is_in_the_way = [&](Box other) { return other.Overlaps(label.Inset(-Em(0.2F), 0)); };
    const bool is_inside = m_box.Contains(label.Min()) && label.right <= m_box.right && label.bottom <= m_box.bottom;
    if (!is_inside || std::any_of(m_taken.begin(), m_taken.end(), is_in_the_way)) continue;
    m_taken.push_back(label);
    PaintText(m_draw, label, text, colour, Align::Left, size);
    return;
  }
}

}  // namespace statescope::detail
