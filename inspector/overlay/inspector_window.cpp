#include "overlay/inspector_window.hpp"

#include "overlay/widgets.hpp"

namespace statescope::detail {
namespace {

constexpr const char* kWindowName = "Statescope";

// The game never stays paused with nothing on screen to say why.
void DrawPauseNotice(Workspace& workspace, Subject& subject, bool* open) {
  const std::optional<std::uint64_t> shown = subject.controls->rewind.shown_frame;
  if (!subject.controls->paused || (subject.controls->paused_by_code && !shown)) return;
  workspace.ReadGamepadWhileHidden(subject);
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos({screen.WorkPos.x + screen.WorkSize.x / 2, screen.WorkPos.y + Em(3)}, ImGuiCond_Always,
                          {0.5F, 0});
  // Its width is fixed and its buttons come first, so they keep still as the message changes.
  ImGui::SetNextWindowSize({std::min(Em(48), screen.WorkSize.x), 0});
  if (ImGui::Begin("Statescope pause", nullptr,
                   ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoSavedSettings |
                       ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav)) {
    if (Button("Resume", {"Run on" + Keys::OfGame().Note(Shortcut::Pause)}))
      subject.Ask(Command::Of(CommandKind::Resume));
    if (ButtonInLine("Go live", {{}, shown ? "" : "This is the latest frame."})) subject.Ask(Command::ShowPresent());
    if (open != nullptr && !*open) *open = ButtonInLine("Inspect");
    std::string why = subject.status_is_news ? subject.status : subject.controls->WhyPaused();
    if (why.empty())
      why = shown ? "Showing frame " + std::to_string(*shown) + ". Resume discards the later ones"
                  : "Paused by Statescope";
    ImGui::SameLine();
    LineLabel(why, colour::Warning());
  }
  ImGui::End();
}

// Moves the window back onto the screen when the game's window is resized, or differs from the one in the saved
// settings.
void KeepWithinReach(const ImGuiViewport& screen, bool was_placed) {
  static ImVec2 last_room;
  const ImVec2 room = screen.WorkSize;
  if (room.x < 1 || room.y < 1 || compat::HasManyViewports()) return;
  const ImVec2 before = std::exchange(last_room, room);
  if (before.x == room.x && before.y == room.y && !was_placed && !ImGui::IsWindowAppearing()) return;
  const ImVec2 size{std::min(compat::WantedWindowSize().x, room.x), std::min(compat::WantedWindowSize().y, room.y)};
  const ImVec2 place = ImGui::GetWindowPos();
  if (!ImGui::IsWindowCollapsed()) ImGui::SetWindowSize(size);
  ImGui::SetWindowPos({screen.WorkPos.x + std::clamp(place.x - screen.WorkPos.x, 0.0F, room.x - size.x),
                       screen.WorkPos.y + std::clamp(place.y - screen.WorkPos.y, 0.0F, room.y - size.y)});
}

// Places are measured from the corner of the screen's work area.

// The small view starts at the top right, since the player is usually in the middle or on the ground, and the score at
// the top left. It takes the top third. If that would not hold three rows it is a little taller, and also narrower so
// that it covers no more of the game.
Box FirstSmallPlace(ImVec2 screen) {
  constexpr float kLargestShare = 0.34F;
  const float height = std::floor(std::min(std::clamp(screen.y / 3, Em(10.5F), Em(20)), screen.y * 0.42F));
  const float width = std::floor(std::min({Em(62), screen.x, kLargestShare * screen.x * screen.y / height}));
  return {screen.x - width, 0, screen.x, height};
}

// The full view shares the small view's top right corner, so the button that switches them stays under the pointer.
Box FirstFullPlace(ImVec2 screen, Box small_view) {
  return {small_view.right - std::min(Em(80), screen.x), small_view.top, small_view.right,
          small_view.top + std::min(Em(37), screen.y)};
}

Box PlaceOfWindow(const ImGuiViewport& screen) {
  const ImVec2 corner{ImGui::GetWindowPos().x - screen.WorkPos.x, ImGui::GetWindowPos().y - screen.WorkPos.y};
  return {corner.x, corner.y, corner.x + compat::WantedWindowSize().x, corner.y + compat::WantedWindowSize().y};
}

void SwitchView(PanelLayout& layout, const ImGuiViewport& screen) {
  const Box now = PlaceOfWindow(screen);
  const bool was_small = layout.is_small.value_or(false);
  const Box first = was_small ? FirstFullPlace(screen.WorkSize, now) : FirstSmallPlace(screen.WorkSize);
  if (!was_small && (layout.follows_screen || !layout.other_views_place)) {
    layout.follows_screen = true;
    layout.other_views_place.reset();
    layout.offered_place = {};
  }
  const Box next = std::exchange(layout.other_views_place, now).value_or(first);
  layout.is_small = !was_small;
  ImGui::SetWindowPos({screen.WorkPos.x + next.left, screen.WorkPos.y + next.top});
  ImGui::SetWindowSize({next.Width(), next.Height()});
}

// The window starts in the full view if the game has given it a size, or if it was saved before there were two views.
bool StartsSmall() {
  bool was_saved = false;
  compat::ForEachSavedWindow(
      [&](ImGuiWindowSettings& saved) { was_saved |= std::string_view(saved.GetName()) == kWindowName; });
  return !was_saved && !compat::HasNextWindowSize();
}

std::optional<Box> FreePartOfTitleBar() {
  const ImGuiStyle& style = ImGui::GetStyle();
  if (compat::IsWindowDocked() || style.WindowTitleAlign.x != 0) return std::nullopt;
  const ImVec2 corner = ImGui::GetWindowPos();
  const float button = ImGui::GetFrameHeight() + style.FramePadding.x;
  return Box{corner.x + button + TextWidth(kWindowName) + Em(), corner.y + Hairline(),
             corner.x + ImGui::GetWindowWidth() - button, corner.y + ImGui::GetFrameHeight() - Hairline()};
}

// Returns whether the window's content is visible.
bool DrawWindow(Workspace& workspace, Subject& subject, bool* open) {
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  PanelLayout& layout = workspace.layout;
  if (!layout.is_small.has_value()) workspace.SyncLayout();
  if (!layout.is_small.has_value()) layout.is_small = layout.follows_screen = StartsSmall();

  // A position or size that the game has just set wins over these.
  const ImVec2 room{std::max(screen.WorkSize.x, Em(10)), std::max(screen.WorkSize.y, Em(10))};
  const Box place = *layout.is_small ? FirstSmallPlace(room) : FirstFullPlace(room, FirstSmallPlace(room));
  if (compat::HasNextWindowSize() || compat::HasNextWindowPos()) layout.follows_screen = false;
  const bool follows = *layout.is_small && layout.follows_screen;
  const Box offer{screen.WorkPos.x + place.left, screen.WorkPos.y + place.top, screen.WorkPos.x + place.right,
                  screen.WorkPos.y + place.bottom};
  const bool is_put_back = follows && !(std::exchange(layout.offered_place, offer) == offer);
  const ImGuiCond when = is_put_back ? ImGuiCond_Always : ImGuiCond_FirstUseEver;
  if (!compat::HasNextWindowSize()) ImGui::SetNextWindowSize({place.Width(), place.Height()}, when);
  const bool game_places_it = compat::HasNextWindowPos() && compat::NextWindowPosIsAlways();
  if (!compat::HasNextWindowPos()) ImGui::SetNextWindowPos(offer.Min(), when);

  const ImVec2 padding = ImGui::GetStyle().WindowPadding;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                      {padding.x, *layout.is_small ? std::min(padding.y, Em(0.3F)) : padding.y});
  const bool shows = ImGui::Begin(kWindowName, open,
                                  ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNavInputs |
                                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  // If the window is not where this function put it, the user has moved it, and it stops following the screen.
  if (is_put_back) layout.given_place = PlaceOfWindow(screen);
  if (follows && !(layout.given_place == PlaceOfWindow(screen))) layout.follows_screen = false;
  const bool switches = shows && workspace.DrawAll(subject, {true, *layout.is_small, FreePartOfTitleBar()});
  if (switches) SwitchView(layout, screen);
  if (!game_places_it && !(*layout.is_small && layout.follows_screen)) KeepWithinReach(screen, switches);
  ImGui::End();
  return shows;
}

}  // namespace

void DrawInspectorWindow(Workspace& workspace, Subject& subject, bool* open) {
  const bool is_open = open == nullptr || *open;
  if (!is_open) compat::ForgetNextWindow();
  if (is_open && DrawWindow(workspace, subject, open)) return;
  workspace.ReadKeys(subject);
  DrawPauseNotice(workspace, subject, open);
}

}  // namespace statescope::detail
