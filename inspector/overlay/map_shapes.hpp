// What the map draws for one machine.
#pragma once

#include "overlay/map_camera.hpp"
#include "views/places.hpp"

namespace statescope::detail {

// Trails and the arrows of notes show this many frames before the cursor.
constexpr std::uint64_t kRecentFrames = 60;

ImU32 ColourOf(const Names& names, const Dot& dot);
// Paints a disc, or a ring if the position is not exact.
void PaintDot(ImDrawList* draw, ImVec2 at, ImU32 colour, bool is_exact);
void PaintTrail(ImDrawList* draw, const MapCamera& camera, const Track& track, std::uint64_t frame, ImU32 colour);
void PaintMapArrow(ImDrawList* draw, ImVec2 from, ImVec2 to, ImU32 colour);

// Puts names beside dots, as far as they fit without covering one another.
class MapLabels {
 public:
  MapLabels(ImDrawList* draw, Box box) : m_draw(draw), m_box(box) {}
  void KeepClear(ImVec2 dot) {
    m_taken.push_back({dot.x - Em(0.3F), dot.y - Em(0.3F), dot.x + Em(0.3F), dot.y + Em(0.3F)});
  }
  void Paint(ImVec2 at, std::string_view text, ImU32 colour);

 private:
  ImDrawList* m_draw;
  Box m_box;
  std::vector<Box> m_taken;
};

}  // namespace statescope::detail
