#pragma once

#include <map>

#include "game/scene.hpp"

struct GLFWwindow;

namespace demo {

// Polls the keys, so a release is never missed while a text box has the keyboard.
class Keyboard {
 public:
  explicit Keyboard(GLFWwindow* window) : m_window(window) {}

  // Call this once for each drawn frame.
  void Read();
  // Call this once for each step of the game. A press made while paused is kept for the next step that runs.
  Input Take();
  void Confirm() { m_input.confirm = true; }

  bool overlay_open = true;

 private:
  bool IsDown(int key) const;
  bool WasPressed(int key);

  GLFWwindow* m_window;
  Input m_input;
  std::map<int, bool> m_was_down;
};

}  // namespace demo
