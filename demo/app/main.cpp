// The demo's loop: a fixed step with catch-up, and the overlay on top.
#include <glad/gl.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <chrono>
#include <iostream>
#include <statescope/inspector.hpp>
#include <statescope/statescope.hpp>
#include <thread>

#include "app/hud.hpp"
#include "app/keyboard.hpp"
#include "app/scenery.hpp"
#include "app/settings.hpp"
#include "examples/opengl_picture.hpp"
#include "program/utf8_main.hpp"
#include "window/window.hpp"

namespace demo {
namespace {

// The level takes the taller of the spaces above and below the overlay, unless that is too low to play in.
Camera FitLevel(Vec screen) {
  float top = 0;
  float bottom = screen.y - KeyLineHeight();
  if (const ImGuiWindow* const overlay = ImGui::FindWindowByName("Statescope");
      overlay != nullptr && overlay->WasActive) {
    const float above = overlay->Pos.y;
    const float below = bottom - overlay->Rect().Max.y;
    if (below >= std::max(above, screen.y / 6)) {
      top = bottom - below;
    } else if (above >= screen.y / 6) {
      bottom = above;
    }
  }
  const float height = std::max(1.0F, bottom - top);
  const float tile = std::max(1.0F, std::floor(std::min(screen.x / level::kWidth, height / level::kHeight)));
  return {{std::floor((screen.x - tile * level::kWidth) / 2), std::floor(top + (height - tile * level::kHeight) / 2)},
          tile};
}

// Records a picture of just the level, since the overlay may have squeezed it into a part of the window.
void RecordLevel(const Camera& camera, Vec screen) {
  const auto pixels = [](float length) { return static_cast<int>(length * ImGui::GetIO().DisplayFramebufferScale.x); };
  const Vec size = Vec{level::kWidth, level::kHeight} * camera.pixels_per_tile;
  RecordOpenGlScreen(pixels(camera.origin.x), pixels(screen.y - camera.origin.y - size.y), pixels(size.x),
                     pixels(size.y));
}

class Demo {
 public:
  Demo(const Settings& settings, const std::string& ini_file)
      : m_settings(settings),
        m_window({"Night Shift, a Statescope demo", settings.size.first, settings.size.second, settings.scale,
                  settings.font, ini_file, !settings.fast}),
        m_world(settings.game) {
    DeclareExpectations();
    statescope::Describe("seed", settings.game.seed);
    // A snapshot of a crowd is large, so it is taken less often.
    const statescope::RewindOptions rewind =
        settings.game.guards > 100 ? statescope::RewindOptions{10, 60} : statescope::RewindOptions{};
    statescope::EnableRewind([this] { return m_world; }, [this](const World& saved) { m_world = saved; }, rewind);
    statescope::Select(m_world.guards[m_world.guards.size() > 1 ? 1 : 0].Machine());
    if (settings.paused) statescope::Step();
  }
  Demo(const Demo&) = delete;
  Demo& operator=(const Demo&) = delete;
  ~Demo() { statescope::DisableRewind(); }

  void Play() {
    // ImGui takes a few frames to settle its layout, so the last picture is drawn more than once.
    for (int last_frames = 3; last_frames > 0 && m_window.NewFrame();) {
      const auto earliest_next = std::chrono::steady_clock::now() + std::chrono::milliseconds(m_settings.fast ? 0 : 4);
      m_keyboard.Read();
      Simulate();
      Draw();
      if (IsOver()) --last_frames;
      m_window.Present(last_frames == 0 ? m_settings.screenshot : "");
      if (last_frames == 0 && !m_settings.screenshot.empty())
        std::cerr << "Screenshot: " << m_settings.screenshot << "\n";
      std::this_thread::sleep_until(earliest_next);  // This limits the frame rate if there is no vsync.
    }
  }

 private:
  bool IsOver() const { return m_settings.frames != 0 && statescope::Frame() >= m_settings.frames; }

  void Simulate() {
    constexpr float kLongestCatchUp = 0.1F;
    constexpr float kFastSeconds = 0.5F;
    m_owed += m_settings.fast ? kFastSeconds : std::min(ImGui::GetIO().DeltaTime, kLongestCatchUp);
    while (m_owed >= kStep && !IsOver()) {
      m_owed -= kStep;
      if (statescope::BeginFrame(1.0 / 60)) m_world.Update(m_keyboard.Take());
    }
  }

  void Draw() {
    const Vec screen{std::max(1.0F, ImGui::GetIO().DisplaySize.x), std::max(1.0F, ImGui::GetIO().DisplaySize.y)};
    const Camera camera = FitLevel(screen);
    DrawWorld(m_world, m_shapes);
    m_shapes.Flush(camera, screen);
    RecordLevel(camera, screen);
    DrawKeyLine(m_world);
    SelectByClick(m_world, camera);
    if (m_keyboard.overlay_open) LabelStates(m_world, camera);
    if (DrawScreen(m_world, camera)) m_keyboard.Confirm();
    statescope::ShowInspector(&m_keyboard.overlay_open);
  }

  const Settings& m_settings;
  statescope::app::Window m_window;
  World m_world;
  Shapes m_shapes;
  Keyboard m_keyboard{m_window.Handle()};
  float m_owed = 0;
};

int Run(const Settings& settings) {
  // A run of a set length must not be stopped by breakpoints that an earlier one left in the ini file.
  Demo demo(settings, settings.frames == 0 ? "statescope-demo.ini" : "");
  demo.Play();
  if (settings.story) std::cout << statescope::Story();
  if (settings.capture.empty()) return 0;
  const statescope::Result saved = statescope::SaveCapture(settings.capture);
  std::cerr << (saved ? "Capture: " + settings.capture : "demo: " + saved.message()) << "\n";
  return saved ? 0 : 1;
}

int Main(int argc, char** argv) {
  const auto parsed = ParseFlags(argc, argv);
  return std::holds_alternative<int>(parsed) ? std::get<int>(parsed) : Run(std::get<Settings>(parsed));
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
  try {
    return statescope::detail::RunInUtf8(demo::Main, argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "demo: " << error.what() << "\n";
    return 1;
  }
}
