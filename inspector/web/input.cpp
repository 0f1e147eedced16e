// Passes the events from input.ts to ImGui, whose API for input changed in 1.87.
#include <imgui.h>

#include <cfloat>
#include <string_view>
#include <utility>

#include "overlay/compat.hpp"
#include "web/exported.hpp"

namespace statescope::web {
namespace {

// The keys have the browser's names, in lower case. V is left out, since the browser pastes and the text arrives as if
// typed.
constexpr std::pair<std::string_view, ImGuiKey> kKeys[] = {{"tab", ImGuiKey_Tab},
                                                           {"arrowleft", ImGuiKey_LeftArrow},
                                                           {"arrowright", ImGuiKey_RightArrow},
                                                           {"arrowup", ImGuiKey_UpArrow},
                                                           {"arrowdown", ImGuiKey_DownArrow},
                                                           {"pageup", ImGuiKey_PageUp},
                                                           {"pagedown", ImGuiKey_PageDown},
                                                           {"home", ImGuiKey_Home},
                                                           {"end", ImGuiKey_End},
                                                           {"delete", ImGuiKey_Delete},
                                                           {"backspace", ImGuiKey_Backspace},
                                                           {" ", ImGuiKey_Space},
                                                           {"enter", ImGuiKey_Enter},
                                                           {"escape", ImGuiKey_Escape},
                                                           {"a", ImGuiKey_A},
                                                           {"c", ImGuiKey_C},
                                                           {"x", ImGuiKey_X},
                                                           {"y", ImGuiKey_Y},
                                                           {"z", ImGuiKey_Z}};

#if IMGUI_VERSION_NUM < 18700
void FeedPointer(float x, float y) { ImGui::GetIO().MousePos = {x, y}; }
void FeedButton(int button, bool down) { ImGui::GetIO().MouseDown[button] = down; }
void FeedWheel(float x, float y) {
  ImGui::GetIO().MouseWheelH += x;
  ImGui::GetIO().MouseWheel += y;
}
void FeedKey(ImGuiKey key, bool down) {
  ImGui::GetIO().KeyMap[key] = key;
  ImGui::GetIO().KeysDown[key] = down;
}
void FeedModifiers(bool control, bool shift) {
  ImGui::GetIO().KeyCtrl = control;
  ImGui::GetIO().KeyShift = shift;
}
#else
void FeedPointer(float x, float y) { ImGui::GetIO().AddMousePosEvent(x, y); }
void FeedButton(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
void FeedWheel(float x, float y) { ImGui::GetIO().AddMouseWheelEvent(x, y); }
void FeedKey(ImGuiKey key, bool down) { ImGui::GetIO().AddKeyEvent(key, down); }
void FeedModifiers(bool control, bool shift) {
  FeedKey(ImGuiMod_Ctrl, control);
  FeedKey(ImGuiMod_Shift, shift);
}
#endif

}  // namespace

STATESCOPE_FOR_PAGE void MovePointer(float x, float y) { FeedPointer(x, y); }
STATESCOPE_FOR_PAGE void LosePointer() { FeedPointer(-FLT_MAX, -FLT_MAX); }
STATESCOPE_FOR_PAGE void TurnWheel(float x, float y) { FeedWheel(x, y); }
STATESCOPE_FOR_PAGE void SetModifiers(bool control, bool shift) { FeedModifiers(control, shift); }
STATESCOPE_FOR_PAGE void Type(const char* text) { ImGui::GetIO().AddInputCharactersUTF8(text); }

// A bit for each button that is down: left, right and middle.
STATESCOPE_FOR_PAGE void SetButtons(int buttons) {
  for (int button = 0; button < 3; ++button) FeedButton(button, (buttons >> button & 1) != 0);
}

// Returns whether the panels have a use for that key.
STATESCOPE_FOR_PAGE bool SetKey(const char* name, bool down) {
  for (const auto& [known, key] : kKeys) {
    if (known != name) continue;
    FeedKey(key, down);
    return true;
  }
  return false;
}

STATESCOPE_FOR_PAGE int Cursor() { return ImGui::GetMouseCursor(); }
STATESCOPE_FOR_PAGE bool WantsText() { return detail::compat::IsTyping(); }

}  // namespace statescope::web
