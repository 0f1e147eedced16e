#include "app/hud.hpp"

#include <imgui.h>

#include <statescope/inspector.hpp>

namespace demo {
namespace {

void Centred(const char* text, ImVec4 colour) {
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), (ImGui::GetWindowWidth() - ImGui::CalcTextSize(text).x) / 2));
  ImGui::TextColored(colour, "%s", text);
}

void OfferBugs(Bug& bug) {
  ImGui::Separator();
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("A bug to hunt:");
  for (const auto& [choice, name] : {std::pair(Bug::None, "none"),
                                     {Bug::LostGoto, "lost-goto"},
                                     {Bug::Flapping, "flapping"},
                                     {Bug::Stuck, "stuck"},
                                     {Bug::Deaf, "deaf"},
                                     {Bug::Ajar, "ajar"}}) {
    ImGui::SameLine();
    if (ImGui::RadioButton(name, bug == choice)) bug = choice;
  }
}

}  // namespace

float KeyLineHeight() { return ImGui::GetFontSize() * 1.8F; }

void DrawKeyLine(const World& world) {
  const float em = ImGui::GetFontSize();
  const float right = ImGui::GetIO().DisplaySize.x - em;
  ImDrawList* const draw = ImGui::GetBackgroundDrawList();
  ImVec2 at{em, std::round(ImGui::GetIO().DisplaySize.y - KeyLineHeight() + 0.35F * em)};
  const auto write = [&](const char* text, ImGuiCol role, float gap) {
    draw->AddText(at, ImGui::GetColorU32(role), text);
    at.x += std::round(ImGui::CalcTextSize(text).x + gap * em);
  };
  for (const auto& [key, action] : {std::pair("Arrows", "move"),
                                    {"Shift", "dash"},
                                    {"Insert or P", "pause"},
                                    {"Page Down or N", "step"},
                                    {"Page Up or B", "back"},
                                    {"F1", "overlay"},
                                    {"Click", "select a guard"}}) {
    if (at.x + ImGui::CalcTextSize(key).x + ImGui::CalcTextSize(action).x > right) break;
    write(key, ImGuiCol_Text, 0.3F);
    write(action, ImGuiCol_TextDisabled, 1.2F);
  }
  const std::string goal = std::string(world.scene.has_gem ? "Get back to the green circle" : "Steal the gem") +
                           "     Won " + std::to_string(world.game.Wins()) + ", lost " +
                           std::to_string(world.game.Losses());
  const float start = std::round(right - ImGui::CalcTextSize(goal.c_str()).x);
  if (start < at.x) return;
  at.x = start;
  write(goal.c_str(), ImGuiCol_Text, 0);
}

bool DrawScreen(World& world, const Camera& camera) {
  const Game::Screen screen = world.game.Shown();
  if (screen == Game::Screen::Play) return false;
  const Vec centre = camera.ToScreen({level::kWidth / 2.0F, level::kHeight / 2.0F});
  ImGui::SetNextWindowPos({centre.x, centre.y}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::Begin("Screen", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoSavedSettings |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
  const ImVec4 plain = ImGui::GetStyleColorVec4(ImGuiCol_Text);
  if (screen == Game::Screen::Title) {
    Centred("N I G H T   S H I F T", {0.95F, 0.55F, 0.88F, 1});
    Centred("Steal the gem and bring it back. Stay out of the light. Dashing is loud.", plain);
  } else {
    Centred(screen == Game::Screen::Won ? "You got away with the gem!" : "A guard caught you.", plain);
  }
  const bool pressed = ImGui::Button(screen == Game::Screen::Title ? "Play (Enter)" : "Continue (Enter)",
                                     {std::max(ImGui::GetContentRegionAvail().x, 10 * ImGui::GetFontSize()), 0});
  if (screen == Game::Screen::Title) OfferBugs(world.scene.bug);
  ImGui::End();
  return pressed;
}

void LabelStates(const World& world, const Camera& camera) {
  const auto label = [&](const statescope::Machine& machine, Vec position, bool below) {
    const Vec at = camera.ToScreen(position + Vec{0, below ? 0.55F : -0.55F});
    const float lines = statescope::IsSelected(machine) ? 2 : 1;  // A selected label also shows the name.
    statescope::DrawStateLabel(machine, at.x, at.y + (below ? lines * 1.25F * ImGui::GetFontSize() : 0));
  };
  // A guard's label goes below it if it would cover another guard. The player's label always goes below.
  for (const Guard& guard : world.guards) {
    if (guard.IsInCrowd()) continue;
    const auto is_just_above = [&](const Guard& other) {
      return !other.IsInCrowd() && Distance(other.Position(), guard.Position() - Vec{0, 1}) < 0.9F;
    };
    label(guard.Machine(), guard.Position(), std::any_of(world.guards.begin(), world.guards.end(), is_just_above));
  }
  label(world.player.Machine(), world.scene.player, true);
}

void SelectByClick(const World& world, const Camera& camera) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
  float nearest = 1.2F * camera.pixels_per_tile;
  const statescope::Machine* chosen = nullptr;
  const auto consider = [&](const statescope::Machine& machine, Vec position) {
    const float distance = Distance(camera.ToScreen(position), {io.MousePos.x, io.MousePos.y});
    if (distance < nearest) chosen = &machine;
    nearest = std::min(nearest, distance);
  };
  consider(world.player.Machine(), world.scene.player);
  for (const Guard& guard : world.guards) consider(guard.Machine(), guard.Position());
  for (const Door& door : world.doors) consider(door.Machine(), door.Position());
  if (chosen != nullptr) statescope::Select(*chosen);
}

}  // namespace demo
