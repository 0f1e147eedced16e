// Under a native debugger, this stops once, inside the Goto of S_LISTEN.
#include <cstdio>
#include <statescope/breakpoints.hpp>
#include <statescope/state_manager.hpp>

struct Guard {
  void S_LISTEN(bool first) {
    if (!first) sm.Goto(STATESCOPE_STATE(Guard, S_CHASE));
  }
  void S_CHASE(bool /*first*/) {}
  statescope::StateManager<Guard> sm{this};
};

int main() {
  Guard guard;
  // The second time, the site is already known, and must trap all the same.
  for (int round = 0; round < 2; ++round) {
    guard.sm.GotoNow(STATESCOPE_STATE(Guard, S_LISTEN));
    guard.sm.Update();
    guard.sm.Update();
    statescope::BreakOnEnter("Guard", "S_CHASE", {1, true});
  }
  std::puts("The game went on.");
}
