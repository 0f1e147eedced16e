#pragma once

#include <statescope/state_manager.hpp>

#include "game/scene.hpp"

namespace demo {

// The flow of a round: title, play, and one of two ends.
class Game {
 public:
  enum class Screen { Title, Play, Won, Lost };

  Game();

  void Update(Scene& scene);

  Screen Shown() const;
  int Wins() const { return m_wins; }
  int Losses() const { return m_losses; }

 private:
  void S_TITLE(bool first);
  void S_PLAY(bool first);
  void S_WON(bool first);
  void S_LOST(bool first);

  statescope::StateManager<Game> m_sm{this};
  Scene* m_scene = nullptr;
  int m_wins = 0;
  int m_losses = 0;
};

}  // namespace demo
