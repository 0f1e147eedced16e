#include "app/keyboard.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <statescope/frame.hpp>
#include <statescope/rewind.hpp>
#include <utility>

namespace demo {

bool Keyboard::IsDown(int key) const { return glfwGetKey(m_window, key) == GLFW_PRESS; }

bool Keyboard::WasPressed(int key) {
  const bool down = IsDown(key);
  return !std::exchange(m_was_down[key], down) && down;
}

void Keyboard::Read() {
  const ImGuiIO& io = ImGui::GetIO();
  if (WasPressed(GLFW_KEY_F1)) overlay_open = !overlay_open;
  if (WasPressed(GLFW_KEY_P) && !io.WantTextInput) {
    if (statescope::IsPaused()) {
      statescope::Resume();
    } else {
      statescope::Pause();
    }
  }
  if (WasPressed(GLFW_KEY_N) && !io.WantTextInput) statescope::Step();
  if (WasPressed(GLFW_KEY_B) && !io.WantTextInput) statescope::StepBack();

  const auto either = [&](int key, int other) { return static_cast<float>(IsDown(key) + IsDown(other) > 0); };
  const Vec move{either(GLFW_KEY_RIGHT, GLFW_KEY_D) - either(GLFW_KEY_LEFT, GLFW_KEY_A),
                 either(GLFW_KEY_DOWN, GLFW_KEY_S) - either(GLFW_KEY_UP, GLFW_KEY_W)};
  const bool dash = either(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT) > 0;
  const bool confirm = WasPressed(GLFW_KEY_ENTER);
  m_input = io.WantCaptureKeyboard ? Input{{}, false, m_input.confirm} : Input{move, dash, m_input.confirm || confirm};
}

Input Keyboard::Take() { return std::exchange(m_input, {m_input.move, m_input.dash, false}); }

}  // namespace demo
