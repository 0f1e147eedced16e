// Draws the overlay from a plug-in, unloads that while threads start, and goes on using ImGui.
#include <dlfcn.h>
#include <imgui.h>

#include <atomic>
#include <cstdio>
#include <statescope/tracker.hpp>
#include <thread>

int main(int /*argc*/, char** argv) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {800, 600};
  io.IniFilename = nullptr;
  io.Fonts->Build();
  std::atomic<bool> is_done{false};
  std::thread starter([&] {
    while (!is_done) std::thread([] { statescope::Tracker("Job").Enter("Busy"); }).join();
  });
  int unloads = 0;
  for (int round = 0; round < 50; ++round) {
    void* const plugin = dlopen(argv[1], RTLD_NOW);
    if (plugin == nullptr) break;
    ImGui::NewFrame();
    reinterpret_cast<void (*)()>(dlsym(plugin, "Draw"))();
    ImGui::Render();
    dlclose(plugin);
    unloads += dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == nullptr ? 1 : 0;
    ImGui::NewFrame();
    ImGui::Render();
    ImGui::SaveIniSettingsToMemory();
  }
  is_done = true;
  starter.join();
  ImGui::DestroyContext();
  std::printf("%d unloads\n", unloads);
}
