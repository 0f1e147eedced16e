#include "overlay/frame_counter.hpp"

#include <utility>

#include "overlay/compat.hpp"
#include "views/current_game.hpp"

namespace statescope::detail {
namespace {

class Hooks {
 public:
  Hooks() = default;
  Hooks(const Hooks&) = delete;
  Hooks& operator=(const Hooks&) = delete;
  ~Hooks() { Leave(); }

  void Enter(ImGuiContext* context) {
    if (context == m_context) return;
    Remove();
    m_context = context;
    Add(ImGuiContextHookType_NewFramePost, [](ImGuiContext*, ImGuiContextHook*) { CurrentGame::UiFramePassed(); });
    Add(ImGuiContextHookType_Shutdown,
        [](ImGuiContext*, ImGuiContextHook* hook) { static_cast<Hooks*>(hook->UserData)->Leave(); });
  }

 private:
  void Add(ImGuiContextHookType type, ImGuiContextHookCallback callback) {
    ImGuiContextHook hook;
    hook.Type = type;
    hook.Callback = callback;
    hook.UserData = this;
    ImGui::AddContextHook(m_context, &hook);
  }

  // Marks the hooks for removal without calling ImGui, whose code may have been unloaded by now.
  void Remove() {
    if (m_context == nullptr) return;
    for (ImGuiContextHook& hook : std::exchange(m_context, nullptr)->Hooks) {
      if (hook.UserData == this) hook.Type = ImGuiContextHookType_PendingRemoval_;
    }
  }

  // Also tells the game that the UI is gone, since nothing could show or end a pause any more.
  void Leave() {
    if (m_context != nullptr) CurrentGame::UiWasDestroyed();
    Remove();
  }

  ImGuiContext* m_context = nullptr;
};

Hooks g_hooks;

}  // namespace

void CountUiFrames() { g_hooks.Enter(ImGui::GetCurrentContext()); }

}  // namespace statescope::detail
