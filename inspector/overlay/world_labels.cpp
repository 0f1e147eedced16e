#include "overlay/world_labels.hpp"

#include <cmath>

#include "overlay/compat.hpp"
#include "views/run.hpp"

namespace statescope::detail {
namespace {

struct WorldLabel {
  Box chip;
  StateId state;
  std::string name;
};

// Checks for room for the whole label, so that its box is never drawn without its text.
bool HasRoomFor(const ImDrawList* draw, const WorldLabel& label) {
  return draw->VtxBuffer.Size < kMostVertices - (label.name.empty() ? 256 : 1024);
}

void PaintWorldLabel(ImDrawList* draw, const Names& names, const WorldLabel& label) {
  PaintChip(draw, label.chip, names, label.state);
  if (label.name.empty()) return;
  const float width = std::min(ChipWidth(label.name), Em(24));
  const float left = std::floor(label.chip.Centre().x - width / 2);
  const Box plate{left, label.chip.top - label.chip.Height(), left + width, label.chip.top};
  draw->AddRectFilled(plate.Min(), plate.Max(), ImGui::GetColorU32(ImGuiCol_PopupBg) | IM_COL32_A_MASK, Em(0.25F));
  PaintText(draw, plate.Inset(Em(0.4F), 0), label.name, colour::Text());
}

// Many renderers take only 65,536 vertices in a list, so a crowd's labels spill into extra invisible windows.
void PaintInLayer(int layer, const Names& names, const WorldLabel& label) {
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(screen.Pos);
  ImGui::SetNextWindowSize(screen.Size);
  ImGui::Begin(("Statescope labels " + std::to_string(layer)).c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImDrawList* const draw = ImGui::GetWindowDrawList();
  const bool has_room = HasRoomFor(draw, label);
  if (has_room) PaintWorldLabel(draw, names, label);
  ImGui::End();
  if (!has_room) PaintInLayer(layer + 1, names, label);
}

}  // namespace

bool DrawWorldLabel(const History& history, const MachineLog& machine, StateId state, ImVec2 point, bool is_named) {
  const Names& names = history.names;
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  const float width = ChipWidth(names.NameOf(state));
  const bool is_on_screen =
      point.x > -width / 2 && point.x < screen.Size.x + width / 2 && point.y > 0 && point.y < screen.Size.y + Em(1.25F);
  if (!is_on_screen || state == 0) return false;
  // With multi-viewports, ImGui draws in the desktop's coordinates.
  const float left = std::floor(screen.Pos.x + point.x - width / 2);
  const float bottom = std::floor(screen.Pos.y + point.y);
  const Box box{left, bottom - Em(1.25F), left + width, bottom};
  // The click still reaches the game, or a label would shield its owner from being shot at.
  const bool is_hovered = box.Contains(ImGui::GetMousePos()) && !ImGui::GetIO().WantCaptureMouse;
  const WorldLabel label{box, state, is_named || is_hovered ? FullLabelOf(history, machine) : std::string()};
  ImDrawList* const background = compat::MainBackground();
  if (HasRoomFor(background, label)) {
    PaintWorldLabel(background, names, label);
  } else {
    PaintInLayer(0, names, label);
  }
  return is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

}  // namespace statescope::detail
