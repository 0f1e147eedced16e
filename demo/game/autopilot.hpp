#pragma once

#include "game/scene.hpp"

namespace demo {

// Plays the game, with more nerve than skill.
class Autopilot {
 public:
  explicit Autopilot(std::uint64_t seed) : m_random(seed) {}

  Input Decide(const Scene& scene);

 private:
  enum class Mood { Wait, Sneak, Hurry };

  Random m_random;
  Mood m_mood = Mood::Sneak;
  int m_frames_left = 0;
  int m_frames_on_menu = 0;
};

}  // namespace demo
