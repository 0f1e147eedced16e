#pragma once

#include <list>
#include <random>

#include "support/actor.hpp"

namespace test {

// Does a little of everything that can be recorded.
class RandomRun {
 public:
  explicit RandomRun(unsigned seed) : m_random(seed) {}

  void Play(int actions) {
    for (int i = 0; i < actions; ++i) Act();
  }

 private:
  void Act() {
    constexpr Actor::State kStates[] = {ACT(S_IDLE), ACT(S_WALK), ACT(S_JUMP), ACT(S_HURT), nullptr};
    const char* const texts[] = {"", "why", "門番##%s%n", "=1+1", "line\nbreak \"quoted\" \xFF"};
    const char* const text = texts[m_random() % 5];
    const auto roll = m_random() % 100;
    if (m_actors.empty() || (roll < 3 && m_actors.size() < 12)) m_actors.emplace_back(text);
    const auto chosen = std::next(m_actors.begin(), static_cast<std::ptrdiff_t>(m_random() % m_actors.size()));
    StateManager<Actor>& sm = chosen->sm;
    if (roll < 25) {
      BeginFrame(0.01 * static_cast<double>(m_random() % 3));
      for (Actor& actor : m_actors) actor.sm.Update();
    } else if (roll < 65) {
      sm.Goto(kStates[m_random() % 5], text);
    } else if (roll < 75) {
      sm.Watch("number", m_random() % 3);
    } else if (roll < 82) {
      sm.Watch(text, text);
    } else if (roll < 88) {
      sm.Note(text);
    } else if (roll < 93) {
      m_lamp = static_cast<int>(m_random() % 3);
    } else if (roll < 95) {
      sm.SetParent(m_actors.front().sm);
    } else if (roll < 96) {
      MarkLoaded();
    } else if (roll < 97 && m_actors.size() < 12) {
      m_actors.push_back(*chosen);
      BeginFrame(0.01);
    } else {
      m_actors.erase(chosen);
    }
  }

  std::mt19937 m_random;
  std::list<Actor> m_actors;
  Current<int> m_lamp{"Lamp", 0};
};

}  // namespace test
