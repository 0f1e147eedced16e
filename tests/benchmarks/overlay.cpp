#include <algorithm>
#include <numeric>

#include "benchmarks/harness.hpp"
#include "overlay/screen.hpp"
#include "support/screens.hpp"

namespace bench {
namespace {

const ImVec2 kScreen{1280, 720};
constexpr int kFrames = 360;

// The seconds of a UI frame, from NewFrame to Render.
struct Cost {
  double mean = 0;
  double median = 0;
  double worst = 0;
};

template <class Game>
Cost Measure(test::Screen& screen, Game&& game) {
  statescope::detail::g_text_observer = nullptr;
  screen.Draw(3);
  std::vector<double> times(kFrames);
  for (double& time : times) {
    game();
    time = Seconds([&] { screen.Draw(); });
  }
  std::sort(times.begin(), times.end());
  return {std::accumulate(times.begin(), times.end(), 0.0) / kFrames, times[kFrames / 2], times.back()};
}

// A hundred transitions for each machine so far, and the game runs on: one machine in 64 moves each frame.
// With a scene, each moves as it changes state, and the screen is flat above and noise in its lowest third.
Cost Inspector(std::size_t machines, const char* search, float zoom_notches, bool has_scene = false) {
  std::vector<std::uint32_t> pixels = test::Noise(320, 180);
  std::fill_n(pixels.begin(), 320 * 120, test::kBlue);
  const statescope::Context context;
  std::vector<test::Actor> actors;
  actors.reserve(machines);
  for (std::size_t i = 0; i < machines; ++i) actors.emplace_back("Guard " + std::to_string(i));
  const auto game = [&] {
    statescope::BeginFrame(1.0 / 60);
    const std::uint64_t frame = statescope::Frame();
    for (std::size_t i = frame % 64; i < machines; i += 64) {
      actors[i].sm.GotoNow(frame / 64 % 2 == 0 ? ACT(S_WALK) : ACT(S_IDLE), "a reason");
      if (has_scene) actors[i].sm.SetPosition((i * 37 + frame) % 1000, i * 61 % 997);
    }
    if (has_scene && statescope::WantsPicture()) statescope::RecordPicture(pixels.data(), 320, 180);
    statescope::StateName(actors[0].sm);  // Indexes them now, which is BeginFrame's cost and not the overlay's.
  };
  while (statescope::Frame() < 6400) game();

  test::Screen screen({kScreen});
  screen.Draw(3);
  screen.Click("Search history");
  screen.Type(search);
  screen.Move({kScreen.x - 30, screen.Find("Guard ").Centre().y});
  screen.Wheel(zoom_notches);
  screen.Move({-100, -100});
  return Measure(screen, game);
}

double PlainTable() {
  test::Screen screen({kScreen});
  screen.ui = [] {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(kScreen);
    ImGui::Begin("Table");
    if (ImGui::BeginTable("rows", 7, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) {
      ImGuiListClipper clipper;
      for (clipper.Begin(10000); clipper.Step();) {
        for (int cell = clipper.DisplayStart * 7; cell < clipper.DisplayEnd * 7; ++cell) {
          ImGui::TableNextColumn();
          ImGui::Text("Guard %d", cell);
        }
      }
      ImGui::EndTable();
    }
    ImGui::End();
  };
  return Measure(screen, [] {}).mean;
}

}  // namespace

void RegisterOverlay() {
  struct View {
    const char* name;
    const char* search;
    float zoom_notches;
    bool has_scene = false;
  };
  for (const View view : {View{"close", "walk", 12},
                          {"usual", "walk", 0},
                          {"whole run", "walk", -30},
                          {"no match", "zebra", 0},
                          {"scene", "walk", 0, true}}) {
    for (const std::size_t machines : {100, 10000}) {
      Register(
          "overlay/" + std::string(view.name) + "/" + std::to_string(machines),
          [=] { return Inspector(machines, view.search, view.zoom_notches, view.has_scene).mean; }, 9);
    }
  }
  Register(
      "overlay/worst", [] { return Inspector(10000, "zebra", 0).worst; }, 9);
  Register(
      "overlay/median", [] { return Inspector(10000, "zebra", 0).median; }, 9);
  Register("overlay/table", PlainTable, 9);
}

}  // namespace bench
