#pragma once

#include <list>
#include <random>
#include <thread>

#include "support/actor.hpp"

namespace test {

// Does a little of everything that can be recorded.
class RandomRun {
 public:
  // Everything adds threads, rewinds, long waits, mutes, freezes, and copies that outlast no frame.
  enum class Extent { Plain, Everything };

  explicit RandomRun(unsigned seed, Extent extent = Extent::Plain) : m_random(seed), m_extent(extent) {
    if (extent == Extent::Everything)
      EnableRewind([this] { return m_actors; }, [this](const std::list<Actor>& saved) { m_actors = saved; }, {20, 3});
  }
  RandomRun(const RandomRun&) = delete;
  RandomRun& operator=(const RandomRun&) = delete;
  ~RandomRun() { DisableRewind(); }

  void Play(int actions) {
    for (int i = 0; i < actions; ++i)
      m_extent == Extent::Everything && !m_actors.empty() && m_random() % 12 == 0 ? ActOddly() : Act();
  }

 private:
  void ActOddly() {
    const auto chosen = std::next(m_actors.begin(), static_cast<std::ptrdiff_t>(m_random() % m_actors.size()));
    const auto roll = m_random() % 100;
    if (roll < 45) {
      std::thread([this] { Act(); }).join();
    } else if (roll < 60) {
      m_actors.push_back(*chosen);
      m_actors.erase(chosen);
    } else if (roll < 70) {
      const Actor copy = *chosen;
      *chosen = copy;
    } else if (roll < 82) {
      if (StepBack(1 + static_cast<int>(m_random() % 10))) BeginFrame();
      Resume();
    } else if (roll < 86) {
      for (int i = 0; i < 150; ++i) BeginFrame(0.01);
    } else if (roll < 92) {
      Mute("why", m_random() % 2 == 0);
    } else if (roll < 96) {
      LimitStay("", "S_WALK", static_cast<int>(m_random() % 50));
    } else {
      AskOf(chosen->sm, m_random() % 2 == 0 ? detail::Command::Kind::Freeze : detail::Command::Kind::Thaw);
    }
  }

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
  Extent m_extent;
  std::list<Actor> m_actors;
  Current<int> m_lamp{"Lamp", 0};
};

}  // namespace test
