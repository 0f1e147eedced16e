// Uses the whole API and plays the demo. It prints the same in both builds, and the shipping one keeps no "SECRET".
#include <statescope/statescope.h>

#include <cstdio>
#include <statescope/statescope.hpp>
#if !STATESCOPE_ENABLED
#include <statescope/inspector.hpp>
#endif

#include "game/world.hpp"

namespace {

enum Phase { SECRET_A, SECRET_B };

struct Hero {
  void S_SECRET(bool /*first*/) {
    sm.Watch("SECRET watch", phase);
    if (STATESCOPE_WHEN(sm, phase.Get() != SECRET_A)) sm.Note("SECRET note", phase);
    sm.Watch("SECRET link", statescope::Link(phase));
    if (sm.FramesInState() == 40) next.Set(SECRET_B, "SECRET reason");
    phase = next;
  }
  statescope::StateManager<Hero> sm{this, "SECRET name"};
  statescope::Current<Phase> phase{"SECRET phase", SECRET_A};
  statescope::Next<Phase> next{phase};
};

void S_SECRET_FUNCTION(bool /*first*/) {}

#if !STATESCOPE_ENABLED
// The plain manager's owner and two member pointers, and the two clocks.
static_assert(sizeof(statescope::StateManager<Hero>) == sizeof(void*) + 2 * sizeof(&Hero::S_SECRET) + 16);
static_assert(sizeof(statescope::Current<Phase>) == sizeof(Phase) && sizeof(statescope::Next<Phase>) == sizeof(Phase));
#endif

}  // namespace

struct Ship {
  void S_SECRET_FLY(bool /*first*/, double dt) { distance += dt * sm.TimeInState(); }
  double distance = 0;
  statescope::StateManagerWith<Ship, double> sm{this};
};

// The clocks that a game can read must not depend on the build.
void UseCopiesOfTheWorld() {
  const statescope::Context context;
  Ship ship;
  const auto fly = [&](Ship& which, int frames) {
    for (int i = 0; i < frames && statescope::BeginFrame(0.1); ++i) which.sm.Update(0.1);
    statescope::Observe("SECRET type", &which, SECRET_A).Watch("SECRET watch", frames);
    std::printf("%.17g at %.17g in %d; ", which.distance, statescope::Time(), static_cast<int>(statescope::Frame()));
  };
  ship.sm.Goto(STATESCOPE_STATE(Ship, S_SECRET_FLY));
  fly(ship, 10);
  const Ship saved = ship;
  const double saved_time = statescope::Time();
  fly(ship, 5);
  statescope::Pause();
  fly(ship, 1);
  {
    const statescope::Unrecorded look_ahead;
    Ship trial = ship;
    fly(trial, 7);
  }
  {
    const statescope::Resimulation replay(5);
    ship = saved;
    fly(ship, 4);
  }
  statescope::Resume();
  statescope::MarkLoaded(saved_time);
  ship = saved;
  fly(ship, 3);
}

int main() {
  UseCopiesOfTheWorld();
  demo::World world({7, demo::Bug::None, true});
  Hero hero;
  statescope::StateManager<> menu("SECRET menu");
  statescope::Tracker tracker("SECRET tracker");
  const statescope_kind kind = statescope_define_kind("SECRET kind", nullptr);
  hero.sm.Goto(STATESCOPE_STATE(Hero, S_SECRET), "SECRET reason");
  hero.sm.Note("SECRET note");
  hero.sm.SetName("SECRET name", "SECRET type");
  menu.GotoNow(STATESCOPE_CALLABLE(S_SECRET_FUNCTION));
  tracker.SetParent(menu);
  tracker.Enter("SECRET state");
  tracker.Request("SECRET request");
  tracker.Push("SECRET request");
  tracker.Pop("SECRET reason");
  if (!tracker.IsFrozen()) tracker.Leave();
  statescope::BreakOnEnter("SECRET machine", "SECRET state");
  if (!statescope::UseChart("stateDiagram\nstate SECRET {\n}") ||
      !statescope_use_chart("stateDiagram\nstate SECRET {\n}"))
    return 1;
  statescope::DeclareStates("SECRET type", {"SECRET state"});
  statescope_declare_state("SECRET type", "SECRET state");
  statescope::MarkIdle("SECRET machine", "SECRET state");
  statescope::Describe("SECRET key", "SECRET value");
  statescope::Describe("SECRET key", 7);
  statescope_describe("SECRET key", "SECRET value");
  statescope::SetYUp();
  statescope_set_y_up(1);
  const std::uint32_t screen[4] = {};
  statescope::EnableRewind([&] { return world; }, [&](const demo::World& saved) { world = saved; });

  int evaluated = 0;
  for (int call = 0; call < 3000; ++call) {
    if (call == 100) statescope::Step(5);
    if (call == 200) statescope::Resume();
    if (statescope_begin_frame_dt(1.0 / 60) != 0) world.Update();
    hero.sm.Update();
    statescope_enter_because(kind, 1, ++evaluated % 2, "SECRET reason");
    statescope_set_name_and_type(kind, 1, "SECRET name", "SECRET type");
    if (statescope_when(kind, 1, ++evaluated == SECRET_B)) statescope_note_link(kind, 1, "SECRET note", kind, 2);
    statescope_watch_link(kind, 1, "SECRET link", kind, 1);
    statescope_set_position(kind, 1, ++evaluated, 2.5);
    statescope_set_position_with_height(kind, 1, 1, 2, ++evaluated);
    hero.phase.SetPosition(call, 0.5, 1);
    tracker.SetPosition(call, 1U);
    statescope::Observe("SECRET type", 1, SECRET_A).SetPosition(1.5F, call);
    if (statescope::WantsPicture()) statescope::RecordPicture(screen, 2, 2);
    if (statescope_wants_picture() != 0) statescope_record_picture(screen, 2, 2);
#if !STATESCOPE_ENABLED
    statescope::SetKey(statescope::Shortcut::Pause, statescope::kNoKey, "SECRET key");
    statescope::ShowInspector();
#endif
  }
  statescope::DisableRewind();
  std::printf("world %llu, frame %llu, %d frames and %.6f s in the state, phase %d, %d evaluated\n",
              static_cast<unsigned long long>(world.Checksum()), static_cast<unsigned long long>(statescope::Frame()),
              hero.sm.FramesInState(), hero.sm.TimeInState(), hero.phase.Get(), evaluated);
}
