#pragma once

#include <statescope/state_manager.hpp>

#include "game/scene.hpp"

namespace demo {

class Player {
 public:
  Player();

  void Update(Scene& scene);

  Vec Heading() const { return m_heading; }
  bool IsDashing() const;
  const statescope::Machine& Machine() const { return m_sm; }

 private:
  void S_IDLE(bool first);
  void S_SNEAK(bool first);
  void S_DASH(bool first);

  bool WantsToMove() const { return m_scene->playing && m_scene->input.move.Length() > 0; }
  void Move(float speed);

  statescope::StateManager<Player> m_sm{this};
  Scene* m_scene = nullptr;
  Vec m_heading{1, 0};
  int m_stamina = 100;
};

}  // namespace demo
