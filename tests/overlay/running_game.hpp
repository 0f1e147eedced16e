#pragma once

#include "overlay/screen.hpp"

namespace test {

// Two guards with a short past, paused at frame 300, on a screen.
class RunningGame : public Clean {
 protected:
  RunningGame() {
    m_screen.game = [this] { Tick(); };
    Guard(0).sm.Goto(ACT(S_IDLE), "shift begins");
    Guard(1).sm.Goto(ACT(S_IDLE), "shift begins");
  }

  void SetUp() override { PlayThePast(); }
  void PlayThePast() {
    while (Frame() < 300) {
      Tick();
      Guard(1).sm.Watch("health", Frame() < 100 ? 50 : Frame() == 100 ? 9 : 100);
      if (Frame() == 100) Guard(1).sm.Goto(ACT(S_WALK), "fled in terror");
      if (Frame() == 200) Guard(1).sm.Goto(ACT(S_JUMP), "found a ledge");
    }
    Pause();
    m_screen.Draw(3);
  }
  void Tick() {
    if (!BeginFrame(1.0 / 60)) return;
    for (Actor& guard : m_guards) guard.sm.Update();
  }
  Actor& Guard(std::size_t index) { return m_guards.at(index); }
  std::string Text() {
    m_screen.Draw(2);
    return m_screen.AllText();
  }

  std::vector<Actor> m_guards = [] {
    std::vector<Actor> guards;
    guards.emplace_back("Guard 1");
    guards.emplace_back("Guard 2");
    return guards;
  }();
  Screen m_screen;
};

}  // namespace test
