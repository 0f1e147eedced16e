#pragma once

#include "history/labels.hpp"
#include "support/actor.hpp"
#include "views/why.hpp"

namespace test {

inline std::string WhyOf(const std::string& machine, std::uint64_t frame = detail::kLastFrame) {
  const detail::History& history = TheHistory();
  return WhyText(
      history, FindWhy(history, detail::Folds(history), *MachinesCalled(history, machine).at(0), detail::EndOf(frame)));
}

// Runs its code in the state S_WAIT.
struct Scripted {
  explicit Scripted(std::function<void(Scripted&)> wait, const char* name = "Guard")
      : script(std::move(wait)), sm(this, name) {
    sm.Goto(STATESCOPE_STATE(Scripted, S_WAIT));
  }
  void S_WAIT(bool /*first*/) { script(*this); }
  void S_FLEE(bool /*first*/) { ++frames_fled; }
  void Flee(Site site = {}) { sm.Goto(STATESCOPE_STATE(Scripted, S_FLEE), site); }
  void Run(int frames) {
    for (int i = 0; i < frames; ++i) {
      if (BeginFrame(1.0 / 60)) sm.Update();
    }
  }

  std::function<void(Scripted&)> script;
  int health = 12;
  int frames_fled = 0;
  StateManager<Scripted> sm;
};

inline std::string LastReason() { return Transitions().back().reason; }

}  // namespace test
