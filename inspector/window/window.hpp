// A GLFW window with OpenGL 3.3 and Dear ImGui, for the viewer, the demo and the minimal example.
#pragma once

#include <string>
#include <vector>

struct GLFWwindow;

namespace statescope::app {

struct WindowOptions {
  std::string title;
  int width = 1280;  // The size before scaling.
  int height = 800;
  float scale = 0;     // 0 means the monitor's scale.
  std::string font{};  // Empty means the program's own font.
  std::string ini_file{};
  bool vsync = true;
};

class Window {
 public:
  // Throws std::runtime_error with the cause.
  explicit Window(WindowOptions options);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Reads input, clears the window and starts an ImGui frame. False once the user has closed it.
  bool NewFrame();
  // Draws ImGui over whatever is there, and shows it. With a path, it also writes a PNG, or throws.
  void Present(const std::string& screenshot = {});

  void SetTitle(const std::string& title);
  GLFWwindow* Handle() const { return m_window; }

  // The last file that was dropped on the window since the last call, or empty.
  std::string TakeDroppedFile();

 private:
  void WriteScreenshot(const std::string& path) const;

  WindowOptions m_options;
  GLFWwindow* m_window = nullptr;
  std::string m_dropped;
  std::vector<int> m_pressed_keys;
  std::vector<int> m_tapped_keys;
};

}  // namespace statescope::app
