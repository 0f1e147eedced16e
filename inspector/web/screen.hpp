// Dear ImGui on the page's canvas.
#pragma once

#include <imgui.h>

#include <chrono>
#include <string>

#include "web/letters.hpp"

namespace statescope::web {

class Screen {
 public:
  Screen();

  // `size` is in device pixels, and `scale` is device pixels per CSS pixel. Returns whether anything changed.
  bool Resize(ImVec2 size, float scale);
  void NewFrame();
  // Shows the last frame that was rendered. Nothing is drawn if it is the same as the frame on show.
  void Present();
  // Makes the font's texture and the shaders again.
  void RenewGraphics();

  Letters letters;

 private:
  using Clock = std::chrono::steady_clock;

  void LoadLook();

  float m_scale = 0;
  bool m_needs_look = true;
  Clock::time_point m_last_frame = Clock::now();
  std::string m_shown;  // The vertices and clip rectangles on show.
  std::string m_next;
};

}  // namespace statescope::web
