// Prints the names that states get when the linker strips their symbols, or folds the empty ones.
#include <cstdio>
#include <statescope/history.hpp>
#include <statescope/state_manager.hpp>

struct Hero {
  void S_WALK(bool /*first*/) { steps += 1; }
  void S_RUN(bool /*first*/) { steps += 2; }
  void S_WON(bool /*first*/) {}
  void S_LOST(bool /*first*/) {}
  statescope::StateManager<Hero> sm{this};
  int steps = 0;
};

int main() {
  Hero hero;
  for (const auto state : {&Hero::S_WALK, &Hero::S_RUN, &Hero::S_WALK}) hero.sm.GotoNow(state);
  for (const auto state :
       {STATESCOPE_STATE(Hero, S_RUN), STATESCOPE_STATE(Hero, S_WON), STATESCOPE_STATE(Hero, S_LOST)})
    hero.sm.GotoNow(state);
  hero.sm.GotoNow(&Hero::S_WON);
  for (const statescope::Transition& each : statescope::Transitions()) std::printf("%s, ", each.to.c_str());
}
