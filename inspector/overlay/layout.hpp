// The user's choices of how the panels look, and their place in ImGui's settings.
#pragma once

#include <optional>
#include <set>
#include <statescope/inspector.hpp>
#include <string>

#include "overlay/paint.hpp"

namespace statescope::detail {

constexpr int kShortestLongStep = 2;
constexpr int kLongestStep = 100000;

struct PanelLayout {
  std::string ToLine() const;
  // A field that is missing or unreadable keeps its default, so a line from another release loads too.
  static PanelLayout FromLine(std::string_view line);

  // The window "Statescope" has a small and a full view. ImGui saves the place of the one on show, so only the other's
  // is kept here.
  std::optional<bool> is_small;  // Empty until that window is first drawn.
  std::optional<Box> other_views_place;
  bool follows_screen = false;  // The user has not moved or resized the small view, so it adapts to the screen's size.
  // The place last requested for the small view, and the place that ImGui then gave it. Neither is saved.
  Box offered_place;
  Box given_place;

  std::optional<Panel> tab;
  std::optional<float> upper_share;  // The machine list's share of the height, once the user has dragged the divider.
  float left_share = 0.62F;
  float scene_share = 0.31F;  // The share of the width for the column with the picture and the map.
  bool graph_of_type = false;
  int step_size = 10;
  std::string machines;  // The line from MachinesPanel::SaveView().
};

// Keeps a layout in ImGui's settings, in the same way as SavedBreakpoints.
class SavedLayout {
 public:
  // Writes `layout` to the settings. If ImGui has just loaded a different layout, it returns that one instead.
  std::optional<PanelLayout> Sync(const PanelLayout& layout);

 private:
  // Every line that has been in use, since a second ImGui context may still hold an earlier one.
  std::set<std::string, std::less<>> m_known_lines;
};

}  // namespace statescope::detail
