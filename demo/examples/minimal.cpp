// The smallest whole program: IDLE waits two seconds, then WORK, then END, with the overlay on top.
#include <cstdio>
#include <exception>
#include <statescope/inspector.hpp>
#include <statescope/state_manager.hpp>

#include "window/window.hpp"  // GLFW, glad and ImGui set-up. Your game has its own.

#define STATE(X) STATESCOPE_STATE(Worker, X)

class Worker {
 public:
  Worker() { m_sm.Goto(STATE(S_IDLE)); }
  void Update() { m_sm.Update(); }

 private:
  void S_IDLE(bool first) {
    if (first) std::puts("Waiting");

    if (m_sm.TimeInState() >= 2) m_sm.Goto(STATE(S_WORK), "two seconds passed");
  }

  void S_WORK(bool first) {
    if (first) std::puts("Working");
    m_sm.Watch("progress", ++m_progress);

    if (m_progress == 100) m_sm.Goto(STATE(S_END), "the work is done");
  }

  void S_END(bool first) {
    if (first) std::puts("Done");
  }

  statescope::StateManager<Worker> m_sm{this};
  int m_progress = 0;
};

int main() try {
  statescope::app::Window window({"Statescope: a minimal example", 1300, 600});
  Worker worker;
  while (window.NewFrame()) {
    if (statescope::BeginFrame()) worker.Update();
    statescope::ShowInspector();
    window.Present();
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
