// Hides the differences between ImGui 1.86 and 1.92. It is the overlay's only file to include ImGui's internals.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

static_assert(IMGUI_VERSION_NUM >= 18600, "Statescope's overlay needs Dear ImGui 1.86 or later");

namespace statescope::detail::compat {

// ImGui 1.86 has names for only a few keys. There, any higher number is taken as the backend's own key code.
#if IMGUI_VERSION_NUM < 18700
inline bool IsImGuisNoKey(int /*key*/) { return false; }
inline bool IsKey(int key) { return key >= 0 && key < IM_ARRAYSIZE(ImGuiIO::KeysDown); }
inline bool KeyPressed(ImGuiKey key, bool repeat) {
  const int index = key < ImGuiKey_COUNT ? ImGui::GetKeyIndex(key) : key;
  return index >= 0 && ImGui::IsKeyPressed(index, repeat);
}
inline bool AnyKeyDown() {
  const auto& down = ImGui::GetIO().KeysDown;
  return std::find(std::begin(down), std::end(down), true) != std::end(down);
}
inline std::string KeyName(int key) {
  constexpr const char* kNames[ImGuiKey_COUNT] = {
      "Tab", "LeftArrow", "RightArrow", "UpArrow",   "DownArrow", "PageUp", "PageDown", "Home",
      "End", "Insert",    "Delete",     "Backspace", "Space",     "Enter",  "Escape",   "KeypadEnter",
      "A",   "C",         "V",          "X",         "Y",         "Z"};
  return key < ImGuiKey_COUNT ? kNames[key] : "key " + std::to_string(key);
}
// Tells ImGui that a key, such as GLFW_KEY_HOME, is down or up. Returns whether ImGui had it the other way. Later
// versions of ImGui queue every press, so there this does nothing.
inline bool SetKeyDown(int key, bool down) {
  return IsKey(key) && std::exchange(ImGui::GetIO().KeysDown[key], down) != down;
}
#else
inline bool IsImGuisNoKey(int key) { return key == ImGuiKey_None; }
inline bool IsKey(int key) { return key >= ImGuiKey_NamedKey_BEGIN && key < ImGuiKey_NamedKey_END; }
inline bool KeyPressed(ImGuiKey key, bool repeat) { return ImGui::IsKeyPressed(key, repeat); }
inline bool AnyKeyDown() {
  for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_GamepadStart; ++key) {
    if (ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) return true;
  }
  return false;
}
inline std::string KeyName(int key) { return ImGui::GetKeyName(static_cast<ImGuiKey>(key)); }
inline bool SetKeyDown(int /*key*/, bool /*down*/) { return false; }
#endif

inline bool EnterPressed() {
#if IMGUI_VERSION_NUM < 18700
  return KeyPressed(ImGuiKey_Enter, false) || KeyPressed(ImGuiKey_KeyPadEnter, false);
#else
  return KeyPressed(ImGuiKey_Enter, false) || KeyPressed(ImGuiKey_KeypadEnter, false);
#endif
}

// Stops ImGui from claiming the keyboard in the next frame, unless the game has itself said who gets it.
inline void LeaveKeyboardToGame() {
  int& choice = ImGui::GetCurrentContext()->WantCaptureKeyboardNextFrame;
  if (choice == -1) choice = 0;
}

inline bool IsTyping() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

// Gives the mouse wheel to the last item, so that the window around it does not scroll too.
inline void OwnWheel() {
#if IMGUI_VERSION_NUM < 18900
  ImGui::SetItemUsingMouseWheel();
#else
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#endif
}

inline void StrokeRect(ImDrawList* draw, ImVec2 min, ImVec2 max, ImU32 colour, float rounding, float thickness) {
#if IMGUI_VERSION_NUM < 19276
  draw->AddRect(min, max, colour, rounding, 0, thickness);
#else
  draw->AddRect(min, max, colour, rounding, thickness);
#endif
}

inline void StrokeLine(ImDrawList* draw, const ImVec2* points, int count, ImU32 colour, float thickness) {
#if IMGUI_VERSION_NUM < 19276
  draw->AddPolyline(points, count, colour, 0, thickness);
#else
  draw->AddPolyline(points, count, colour, thickness);
#endif
}

inline bool BeginTooltip() {
#if IMGUI_VERSION_NUM < 18940
  ImGui::BeginTooltip();
  return true;
#else
  return ImGui::BeginTooltip();
#endif
}

inline bool BeginChild(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
  return ImGui::BeginChild(id, size, {}, flags);
}

// Lets go of the widget that the mouse is holding, which ImGui calls its active item.
inline void ReleaseActiveItem() { ImGui::ClearActiveID(); }

// ImGui renamed this field from Flags to HasFlags during 1.91.
template <class Data>
auto FlagsOf(const Data& data) -> decltype(data.Flags) {
  return data.Flags;
}
template <class Data>
auto FlagsOf(const Data& data) -> decltype(data.HasFlags) {
  return data.HasFlags;
}
inline int NextWindowFlags() { return FlagsOf(ImGui::GetCurrentContext()->NextWindowData); }
inline bool HasNextWindowPos() { return (NextWindowFlags() & ImGuiNextWindowDataFlags_HasPos) != 0; }
inline bool NextWindowPosIsAlways() { return ImGui::GetCurrentContext()->NextWindowData.PosCond == ImGuiCond_Always; }
inline bool HasNextWindowSize() { return (NextWindowFlags() & ImGuiNextWindowDataFlags_HasSize) != 0; }
inline void ForgetNextWindow() { ImGui::GetCurrentContext()->NextWindowData.ClearFlags(); }

inline ImGuiID RootWindowId() { return ImGui::GetCurrentWindowRead()->RootWindow->ID; }
inline bool IsInFrame() {
  return ImGui::GetCurrentContext() != nullptr && ImGui::GetCurrentContext()->WithinFrameScope;
}

// A gamepad's button that the overlay has used must not also press whatever has the focus.
template <class Context>
auto CancelInputActivation(Context& context, int /*preferred*/) -> decltype(void(context.NavActivateInputId)) {
  context.NavActivateInputId = 0;
}
template <class Context>
void CancelInputActivation(Context& /*context*/, long /*otherwise*/) {}
inline void CancelNavActivation() {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  context.NavActivateId = context.NavActivateDownId = context.NavActivatePressedId = 0;
  CancelInputActivation(context, 0);
}

// Returns how many windows have been begun so far in this frame. The functions below take it as a starting point.
inline int WindowsBegun() { return ImGui::GetCurrentContext()->WindowsActiveCount; }
inline bool WasBegunSince(const ImGuiWindow* window, int windows_begun) {
  return window != nullptr && window->LastFrameActive == ImGui::GetFrameCount() &&
         window->BeginOrderWithinContext >= windows_begun;
}
inline bool TopPopupWasBegunSince(int windows_begun) {
  const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
  return !popups.empty() && WasBegunSince(popups.back().Window, windows_begun);
}
// Whether the user is holding or typing in a widget of a window begun since then. ImGui takes the keyboard from the
// game for that, and also for a click on a window's background, which it records only as the frame ends.
inline bool WindowInUseWasBegunSince(int windows_begun) {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && WasBegunSince(context.HoveredWindow, windows_begun)) return true;
  return context.ActiveId != 0 && WasBegunSince(context.ActiveIdWindow, windows_begun);
}
// Turns off keyboard navigation in the focused window, if it was begun since then. ImGui reads a window's NoNavInputs
// flag as the next frame starts, so it can be set this late, even on menus, which take no flags.
inline void StopNavigationIfFocusIsSince(int windows_begun) {
  ImGuiWindow* const focused = ImGui::GetCurrentContext()->NavWindow;
  if (WasBegunSince(focused, windows_begun)) focused->Flags |= ImGuiWindowFlags_NoNavInputs;
}
inline void CloseTopPopup() { ImGui::ClosePopupToLevel(ImGui::GetCurrentContext()->OpenPopupStack.Size - 1, true); }

// The gamepad buttons that the overlay uses. Each value is ImGui's own number for that button.
enum class PadButton {
#if IMGUI_VERSION_NUM < 18700
  LeftBumper = ImGuiNavInput_FocusPrev,
  RightBumper = ImGuiNavInput_FocusNext,
  A = ImGuiNavInput_Activate,
  Left = ImGuiNavInput_DpadLeft,
  Right = ImGuiNavInput_DpadRight,
  Up = ImGuiNavInput_DpadUp,
  Down = ImGuiNavInput_DpadDown,
#else
  LeftBumper = ImGuiKey_GamepadL1,
  RightBumper = ImGuiKey_GamepadR1,
  A = ImGuiKey_GamepadFaceDown,
  Left = ImGuiKey_GamepadDpadLeft,
  Right = ImGuiKey_GamepadDpadRight,
  Up = ImGuiKey_GamepadDpadUp,
  Down = ImGuiKey_GamepadDpadDown,
#endif
};

inline bool PadButtonDown(PadButton button) {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::GetIO().NavInputs[static_cast<int>(button)] > 0;
#else
  return ImGui::IsKeyDown(static_cast<ImGuiKey>(button));
#endif
}

// Reports a button to ImGui, as a backend does. Call it before each frame.
inline void FeedPadButton(PadButton button, bool down) {
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().NavInputs[static_cast<int>(button)] = down ? 1.0F : 0.0F;
#else
  ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(button), down);
#endif
}

inline void CancelNavMove() { ImGui::NavMoveRequestCancel(); }

// With multiple viewports, ImGui windows can leave the game's window, and positions are in desktop coordinates.
inline bool HasManyViewports() {
#ifdef IMGUI_HAS_VIEWPORT
  return (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_ViewportsEnable) != 0;
#else
  return false;
#endif
}

inline bool IsWindowDocked() {
#ifdef IMGUI_HAS_DOCK
  return ImGui::IsWindowDocked();
#else
  return false;
#endif
}

// Unlike GetWindowSize, this reflects a call to SetWindowSize at once.
inline ImVec2 WantedWindowSize() { return ImGui::GetCurrentWindowRead()->SizeFull; }

inline ImDrawList* MainBackground() { return ImGui::GetBackgroundDrawList(ImGui::GetMainViewport()); }

// Calls `visit` with the settings of each window that ImGui has saved, whether it is shown or not.
template <class Visit>
void ForEachSavedWindow(Visit&& visit) {
  auto& all = ImGui::GetCurrentContext()->SettingsWindows;
  for (ImGuiWindowSettings* each = all.begin(); each != nullptr; each = all.next_chunk(each)) {
    if (each->ID != 0) visit(*each);
  }
}
inline void AddSavedWindow(const char* name) {
  ImGui::CreateNewWindowSettings(name);
  ImGui::MarkIniSettingsDirty();
}
inline void RemoveSavedWindow(ImGuiWindowSettings& settings) {
#if IMGUI_VERSION_NUM < 18930
  *settings.GetName() = '\0';  // Old versions cannot delete an entry, but they merge all nameless ones on loading.
#else
  settings.WantDelete = true;
#endif
  settings.ID = 0;
  ImGui::MarkIniSettingsDirty();
}

}  // namespace statescope::detail::compat
