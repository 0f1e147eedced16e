#include "window/window.hpp"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#include <glad/gl.h>
// glad must be included before GLFW.
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "overlay/compat.hpp"
#include "window/look.hpp"

namespace statescope::app {
namespace {

[[noreturn]] void FailToOpen() {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message =
      std::string("cannot open an OpenGL 3.3 window: ") + (cause != nullptr ? cause : "no cause given");
  glfwTerminate();
  throw std::runtime_error(message);
}

// On Wayland and macOS a window's size is in points, and the system already enlarges it on a dense screen.
bool SystemScalesWindows() {
#ifdef GLFW_PLATFORM_WAYLAND
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND || glfwGetPlatform() == GLFW_PLATFORM_COCOA;
#else
  return std::strstr(glfwGetVersionString(), "Wayland") != nullptr ||
         std::strstr(glfwGetVersionString(), "Cocoa") != nullptr;
#endif
}

// Passes the gamepad's buttons to ImGui. Its backend does that only with gamepad navigation on, which would take the
// buttons from the game.
void FeedGamepad(GLFWwindow* window) {
  using detail::compat::PadButton;
  constexpr std::pair<PadButton, int> kButtons[] = {{PadButton::LeftBumper, GLFW_GAMEPAD_BUTTON_LEFT_BUMPER},
                                                    {PadButton::RightBumper, GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER},
                                                    {PadButton::A, GLFW_GAMEPAD_BUTTON_A},
                                                    {PadButton::Left, GLFW_GAMEPAD_BUTTON_DPAD_LEFT},
                                                    {PadButton::Right, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT},
                                                    {PadButton::Up, GLFW_GAMEPAD_BUTTON_DPAD_UP},
                                                    {PadButton::Down, GLFW_GAMEPAD_BUTTON_DPAD_DOWN}};
  ImGuiIO& io = ImGui::GetIO();
  if ((io.ConfigFlags & ImGuiConfigFlags_NavEnableGamepad) != 0) return;
  io.BackendFlags &= ~ImGuiBackendFlags_HasGamepad;
  unsigned down = 0;
  for (int pad = GLFW_JOYSTICK_1; pad <= GLFW_JOYSTICK_LAST; ++pad) {
    GLFWgamepadstate state{};
    if (glfwGetGamepadState(pad, &state) == GLFW_FALSE) continue;
    io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
    for (const auto& [button, index] : kButtons) down |= state.buttons[index] == GLFW_PRESS ? 1U << index : 0;
  }
  // Only the focused window takes the buttons, or a game and its viewer would both act on one press.
  if (down != 0 && glfwGetWindowAttrib(window, GLFW_FOCUSED) == GLFW_FALSE) down = 0;
  for (const auto& [button, index] : kButtons) detail::compat::FeedPadButton(button, (down >> index & 1) != 0);
}

}  // namespace

Window::Window(WindowOptions options) : m_options(std::move(options)) {
  if (std::isnan(m_options.scale)) throw std::runtime_error("the scale is not a number");
  if (!m_options.font.empty()) CheckFont(m_options.font);
  if (glfwInit() == GLFW_FALSE) FailToOpen();

  GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
  if (m_options.scale <= 0 && monitor != nullptr && !SystemScalesWindows())
    glfwGetMonitorContentScale(monitor, &m_options.scale, nullptr);
  if (m_options.scale <= 0) m_options.scale = 1;
  int width = static_cast<int>(static_cast<float>(m_options.width) * m_options.scale);
  int height = static_cast<int>(static_cast<float>(m_options.height) * m_options.scale);
  if (const GLFWvidmode* const mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
    // Wayland gives the mode in pixels, where macOS gives points.
    float pixels_per_point = 1;
#ifndef __APPLE__
    if (SystemScalesWindows()) glfwGetMonitorContentScale(monitor, &pixels_per_point, nullptr);
#endif
    width = std::min(width, static_cast<int>(static_cast<float>(mode->width) / pixels_per_point));
    height = std::min(height, static_cast<int>(static_cast<float>(mode->height) / pixels_per_point));
  }

  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
#ifdef __APPLE__
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS has no other kind of core profile.
#endif
  m_window = glfwCreateWindow(width, height, m_options.title.c_str(), nullptr, nullptr);
  if (m_window == nullptr) FailToOpen();
  glfwMakeContextCurrent(m_window);
  if (gladLoadGL(glfwGetProcAddress) == 0) FailToOpen();
  glfwSwapInterval(m_options.vsync ? 1 : 0);
  glfwSetInputMode(m_window, GLFW_STICKY_KEYS, GLFW_TRUE);
  glfwSetWindowUserPointer(m_window, this);
  glfwSetDropCallback(m_window, [](GLFWwindow* window, int count, const char** paths) {
    if (count > 0) static_cast<Window*>(glfwGetWindowUserPointer(window))->m_dropped = paths[count - 1];
  });

  // ImGui's backend passes each key on to the callback that was there before its own.
  glfwSetKeyCallback(m_window, [](GLFWwindow* window, int key, int /*scancode*/, int action, int /*mods*/) {
    if (action == GLFW_PRESS) static_cast<Window*>(glfwGetWindowUserPointer(window))->m_pressed_keys.push_back(key);
  });

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = m_options.ini_file.empty() ? nullptr : m_options.ini_file.c_str();
  ApplyLook(m_options.font, m_options.scale);
  ImGui_ImplGlfw_InitForOpenGL(m_window, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
#ifdef _WIN32
  // Pin this library in memory. GLFW would unload it while Wine still runs a thread in it, which crashes the program as
  // it ends.
  HMODULE gamepads = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, L"xinput1_4.dll", &gamepads);
#endif
  glfwTerminate();
}

bool Window::NewFrame() {
  for (const int key : std::exchange(m_tapped_keys, {})) detail::compat::SetKeyDown(key, false);
  glfwPollEvents();
  // ImGui 1.86 would miss a key that went down and up since the last frame, so such a key is held for this one.
  for (const int key : std::exchange(m_pressed_keys, {})) {
    if (detail::compat::SetKeyDown(key, true)) m_tapped_keys.push_back(key);
  }
  if (glfwWindowShouldClose(m_window) != 0) return false;
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(m_window, &width, &height);
  glViewport(0, 0, width, height);
  glClearColor(0.055F, 0.06F, 0.08F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  FeedGamepad(m_window);
  ImGui::NewFrame();
  return true;
}

void Window::Present(const std::string& screenshot) {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (!screenshot.empty()) WriteScreenshot(screenshot);
  glfwSwapBuffers(m_window);
}

void Window::SetTitle(const std::string& title) {
  if (std::exchange(m_options.title, title) != title) glfwSetWindowTitle(m_window, title.c_str());
}

std::string Window::TakeDroppedFile() { return std::exchange(m_dropped, {}); }

void Window::WriteScreenshot(const std::string& path) const {
  constexpr int kChannels = 3;
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(m_window, &width, &height);
  std::vector<unsigned char> pixels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * kChannels);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
  stbi_flip_vertically_on_write(1);
  // stb's own fopen would not take UTF-8 on Windows.
  std::ofstream file(std::filesystem::u8path(path), std::ios::binary);
  const auto write = [](void* out, void* bytes, int size) {
    static_cast<std::ofstream*>(out)->write(static_cast<const char*>(bytes), size);
  };
  if (!file || stbi_write_png_to_func(write, &file, width, height, kChannels, pixels.data(), width * kChannels) == 0 ||
      !file.flush())
    throw std::runtime_error(path + ": " + std::strerror(errno));
}

}  // namespace statescope::app
