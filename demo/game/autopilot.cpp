#include "game/autopilot.hpp"

namespace demo {

Input Autopilot::Decide(const Scene& scene, Vec bait) {
  constexpr int kFramesToRead = 45;
  Input input;
  m_frames_on_menu = scene.playing ? 0 : m_frames_on_menu + 1;
  input.confirm = m_frames_on_menu % kFramesToRead == kFramesToRead - 1;
  if (!scene.playing) {
    m_mood = Mood::Sneak;
    return input;
  }

  m_was_chased |= scene.chased;
  if (!m_was_chased) return {level::WayTo(scene.player, bait) - scene.player};

  if (--m_frames_left <= 0) {
    const int roll = m_random.Between(0, 9);
    m_mood = roll < 3 && m_mood != Mood::Wait ? Mood::Wait : roll < 9 ? Mood::Sneak : Mood::Hurry;
    m_frames_left = m_random.Between(30, 80);
  }
  if (scene.chased) m_mood = Mood::Hurry;
  if (m_mood != Mood::Wait)
    input.move = level::WayTo(scene.player, scene.has_gem ? level::kExit : level::kGem) - scene.player;
  input.dash = m_mood == Mood::Hurry;
  return input;
}

}  // namespace demo
