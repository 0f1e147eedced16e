// Built twice, with other names of the same length, so that the second build reuses the first one's addresses.
#include <statescope/enum_states.hpp>
#include <statescope/state_manager.hpp>

#define STATE(X) STATESCOPE_STATE(Mod, X)

enum class Mode { NAMED };

struct Mod {
  void NAMED(bool /*first*/) { calls += 1; }
  void BARE(bool /*first*/) { calls += 2; }
  statescope::StateManager<Mod> sm{this};
  statescope::Current<Mode> mode{"Mode", Mode::NAMED};
  int calls = 0;
};

extern "C" __attribute__((visibility("default"))) void RunMod() {
  Mod mod;
  mod.sm.GotoNow(STATE(NAMED), "from the plug-in");
  mod.sm.GotoNow(&Mod::BARE);
}
