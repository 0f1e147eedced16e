// The overlay in an SDL2 game. The lines that Statescope adds are marked. Usage: statescope-example-sdl2 [FRAMES]
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <cstdio>
#include <cstdlib>
#include <statescope/enum_states.hpp>  // Added.
#include <statescope/inspector.hpp>    // Added.

enum class Light { Red, Green, Amber };

struct Crossing {
  void Update() {
    if (++timer < (light == Light::Amber ? 30 : 90)) return;
    timer = 0;
    light = light == Light::Red ? Light::Green : light == Light::Green ? Light::Amber : Light::Red;
  }

  statescope::Current<Light> light{"Traffic light", Light::Red};  // Changed from: Light light = Light::Red;
  int timer = 0;
};

void Draw(Light light) {
  const auto clear_colour =
      reinterpret_cast<void (*)(float, float, float, float)>(SDL_GL_GetProcAddress("glClearColor"));
  const auto clear = reinterpret_cast<void (*)(unsigned)>(SDL_GL_GetProcAddress("glClear"));
  constexpr unsigned kColourBuffer = 0x4000;
  clear_colour(light == Light::Green ? 0.1F : 0.5F, light == Light::Red ? 0.1F : 0.4F, 0.1F, 1);
  clear(kColourBuffer);
}

int main(int argc, char** argv) {
  const std::uint64_t last_frame = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : UINT64_MAX;
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* const window = SDL_CreateWindow("Statescope with SDL2", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                              1100, 640, SDL_WINDOW_OPENGL);
  SDL_GLContext gl = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
  if (gl == nullptr) {
    std::fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
    return 1;
  }
  SDL_GL_SetSwapInterval(1);
  ImGui::CreateContext();
  ImGui_ImplSDL2_InitForOpenGL(window, gl);
  ImGui_ImplOpenGL3_Init();

  Crossing crossing;
  for (bool running = true; running && statescope::Frame() < last_frame;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      ImGui_ImplSDL2_ProcessEvent(&event);
      if (event.type == SDL_QUIT) running = false;
    }
    if (statescope::BeginFrame()) crossing.Update();  // Changed from: crossing.Update();

    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    statescope::ShowInspector();  // Added.
    ImGui::Render();
    Draw(crossing.light);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window);
  }
  std::printf("The overlay drew %d vertices in the last frame.\n",
              ImGui::GetDrawData() != nullptr ? ImGui::GetDrawData()->TotalVtxCount : 0);

  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_Quit();
}
