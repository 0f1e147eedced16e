#include "overlay/frame_counter.hpp"

#include <utility>

#include "controls/overlay_watch.hpp"
#include "overlay/compat.hpp"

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
    Add(ImGuiContextHookType_NewFramePost, [](ImGuiContext*, ImGuiContextHook*) { OverlayWatch::UiFramesPassed(1); });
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

  // By hand, since ImGui's own code may be gone by now.
  void Remove() {
    if (m_context == nullptr) return;
    for (ImGuiContextHook& hook : std::exchange(m_context, nullptr)->Hooks) {
      if (hook.UserData == this) hook.Type = ImGuiContextHookType_PendingRemoval_;
    }
  }

  // Nothing can show a pause any more.
  void Leave() {
    if (m_context != nullptr) OverlayWatch::UiFramesPassed(OverlayWatch::kFramesUntilGone + 1);
    Remove();
  }

  ImGuiContext* m_context = nullptr;
};

Hooks g_hooks;

}  // namespace

void CountUiFrames() { g_hooks.Enter(ImGui::GetCurrentContext()); }

}  // namespace statescope::detail
