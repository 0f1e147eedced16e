// Writes the samples of the current format: write_sample SAVED CRASHED. Each new format version adds a pair to
// samples/, each with the output of `statescope story` beside it. Released ones are never rewritten.
#include <statescope/statescope.h>

#include <cstdlib>
#include <statescope/statescope.hpp>

struct Guard {
  void S_PATROL(bool /*first*/) {}
  void S_LISTEN(bool /*first*/) {}
  void S_CHASE(bool /*first*/) {}
  statescope::StateManager<Guard> sm{this, "門番##%s%n"};
};

void RewindOneFrame() {
  statescope::EnableRewind([] { return 0; }, [](int /*world*/) {});
  statescope::BeginFrame(1.0 / 60);
  statescope::StepBack();
  statescope::BeginFrame();
  statescope::Resume();
}

void LiveAndDie() {
  const statescope_kind imps = statescope_define_kind("Imp", nullptr);
  statescope_enter_at(imps, 7, 1, "spawned", "imp.c", 4);
  statescope_end(imps, 7);
  statescope_note(imps, 7, "died");
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const statescope::Context context({256 << 10});
  Guard guard;
  statescope::Current<int> door("Door", 0, nullptr, {"door.cpp", 5});
  guard.sm.Goto(STATESCOPE_STATE(Guard, S_PATROL), "shift begins", {"guard.cpp", 10});
  for (int frame = 1; frame <= 61; ++frame) {
    statescope::BeginFrame(1.0 / 60);
    if (frame == 15 && !statescope::RecordTo(argv[2])) return 1;
    guard.sm.Update();
    // Often enough to fill a block of the log, so that the recording has a closed block as well as the open one.
    for (int i = 0; i < 128; ++i) guard.sm.SetParent(guard.sm);
    guard.sm.Watch("health", frame < 30 ? 100 : 9);
    guard.sm.Watch("mood", frame < 30 ? "calm" : "afraid");
    if (frame <= 20) door.Set(frame % 2, {}, {"door.cpp", 20});
    if (frame == 25) statescope::Tracker("Spark").Enter("Fizzle", {}, {"spark.cpp", 3});
    if (frame == 40) guard.sm.Note("heard something");
    if (frame == 50) guard.sm.Goto(STATESCOPE_STATE(Guard, S_CHASE), "saw the player", {"guard.cpp", 30});
    if (frame == 50) guard.sm.Goto(STATESCOPE_STATE(Guard, S_LISTEN), "heard a noise", {"guard.cpp", 31});
    if (frame == 55) statescope::MarkLoaded();
    if (frame == 55) door.Set(2, {}, {"save.cpp", 8});
    if (frame == 58) RewindOneFrame();
    if (frame >= 60) LiveAndDie();
  }
  if (!statescope::SaveCapture(argv[1])) return 1;
  guard.sm.GotoNow(STATESCOPE_STATE(Guard, S_CHASE), "just before the crash", {"guard.cpp", 40});
  std::_Exit(0);
}
