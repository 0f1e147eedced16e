// Machines that are used before main and after it.
#include <cstdio>
#include <statescope/history.hpp>
#include <statescope/state_manager.hpp>

struct Reporter {
  ~Reporter() { std::fputs(statescope::Story().c_str(), stdout); }
} g_destroyed_last;

struct Global {
  Global() { sm.GotoNow(STATESCOPE_STATE(Global, S_BEFORE)); }
  ~Global() { sm.GotoNow(STATESCOPE_STATE(Global, S_AFTER)); }
  void S_BEFORE(bool /*first*/) {}
  void S_AFTER(bool /*first*/) {}
  statescope::StateManager<Global> sm{this};
} g_global;

int main() { statescope::BeginFrame(); }
