#pragma once

#include "game/scene.hpp"

namespace demo {

// Plays the game, with more nerve than skill.
class Autopilot {
 public:
  explicit Autopilot(std::uint64_t seed) : m_random(seed) {}

  // It first walks up to the guard at `bait`, so that even a short run has a chase to show.
  Input Decide(const Scene& scene, Vec bait);

 private:
  enum class Mood { Wait, Sneak, Hurry };

  Random m_random;
  Mood m_mood = Mood::Sneak;
  bool m_was_chased = false;
  int m_frames_left = 0;
  int m_frames_on_menu = 0;
};

}  // namespace demo
