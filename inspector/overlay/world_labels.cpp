#include "overlay/world_labels.hpp"

#include <cmath>

#include "overlay/compat.hpp"

namespace statescope::detail {
namespace {

// With its text, which would be left out of a list that its box had filled.
bool HasRoomForChip(const ImDrawList* draw) { return draw->VtxBuffer.Size < kMostVertices - 256; }

// Many renderers take only 65,536 vertices in a list, so a crowd's labels go on in windows that do nothing else.
void PaintInLayer(int layer, Box box, const Names& names, StateId state) {
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(screen.Pos);
  ImGui::SetNextWindowSize(screen.Size);
  ImGui::Begin(("Statescope labels " + std::to_string(layer)).c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImDrawList* const draw = ImGui::GetWindowDrawList();
  const bool has_room = HasRoomForChip(draw);
  if (has_room) PaintChip(draw, box, names, state);
  ImGui::End();
  if (!has_room) PaintInLayer(layer + 1, box, names, state);
}

}  // namespace

void PaintWorldLabel(const Names& names, StateId state, ImVec2 point) {
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  const float width = ChipWidth(names.NameOf(state));
  const bool is_on_screen =
      point.x > -width / 2 && point.x < screen.Size.x + width / 2 && point.y > 0 && point.y < screen.Size.y + Em(1.25F);
  if (!is_on_screen) return;
  // With multi-viewports, ImGui draws in the desktop's coordinates.
  const float left = std::floor(screen.Pos.x + point.x - width / 2);
  const float bottom = std::floor(screen.Pos.y + point.y);
  const Box box{left, bottom - Em(1.25F), left + width, bottom};
  ImDrawList* const background = compat::MainBackground();
  if (!HasRoomForChip(background)) return PaintInLayer(0, box, names, state);
  PaintChip(background, box, names, state);
}

}  // namespace statescope::detail
