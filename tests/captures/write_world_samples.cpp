// Writes three pairs of samples: write_world_samples copies|problems|chart SAVED CRASHED.
//
// samples/v2-copies-* and samples/v2-problems-* were written by this program, built with the headers and the library of
// commit 56bdda3, and run in an empty folder. They are never rewritten. The text beside each is what ReadSample in
// world_samples_test.cpp gives, and was compared with what that commit's own `statescope` command prints.
#include <cstdlib>
#include <statescope/statescope.hpp>
#include <string_view>
#include <vector>

// A sample holds the place of each request and condition. These directives keep this file's path out of it.
#line 1 "guard.cpp"
struct Guard {
  explicit Guard(const char* name) : sm(this, name) { sm.Goto(STATESCOPE_STATE(Guard, S_PATROL), "shift begins"); }

  void S_PATROL(bool /*first*/) {
    if (STATESCOPE_WHEN(sm, distance < 5)) sm.Goto(STATESCOPE_STATE(Guard, S_CHASE));
  }
  void S_CHASE(bool /*first*/) {
    if (STATESCOPE_WHEN(sm, health < 10)) return sm.Goto(STATESCOPE_STATE(Guard, S_FLEE));
    if (STATESCOPE_WHEN(sm, distance > 20)) sm.Goto(STATESCOPE_STATE(Guard, S_PATROL), "lost the player");
  }
  void S_FLEE(bool /*first*/) {}

  void Update() {
    sm.Watch("health", health);
    sm.Update();
  }

  statescope::StateManager<Guard> sm;
  int health = 100;
  float distance = 30;
};

#line 1 "game.cpp"
constexpr double kDt = 1.0 / 60;
using World = std::vector<Guard>;

void Run(World& world, int frames) {
  for (int i = 0; i < frames; ++i) {
    statescope::BeginFrame(kDt);
    for (Guard& guard : world) guard.Update();
  }
}

// Frames 11 to 20. Each spawn makes the vector grow, which moves the guards that are in it.
void SpawnFromAPrototype(World& world, const Guard& prototype) {
  for (int i = 0; i < 2; ++i) {
    world.shrink_to_fit();
    world.push_back(prototype);
    Run(world, 5);
  }
}

// Frames 21 to 40. The captain flees and a recruit ends, and the load undoes both.
void QuickSaveAndLoad(World& world) {
  const World saved = world;
  const double saved_time = statescope::Time();
  world[0].health = 9;
  Run(world, 5);
  world.pop_back();
  Run(world, 5);
  statescope::MarkLoaded(saved_time);
  world = saved;
  Run(world, 10);
}

// Frames 41 to 50. The first recruit's chase is taken back, and the second recruit's stays.
void Rewind(World& world) {
  statescope::EnableRewind([&] { return world; }, [&](const World& saved) { world = saved; }, {20, 1});
  Run(world, 4);
  world[1].distance = 1;
  Run(world, 5);
  statescope::StepBack(7);
  statescope::BeginFrame(kDt);
  statescope::Resume();
  statescope::DisableRewind();
  world[2].distance = 2;
  Run(world, 8);
}

// Frames 51 to 60. The captain was predicted to flee, but really lost the player two frames later.
void RollBack(World& world) {
  const World confirmed = world;
  world[0].health = 5;
  Run(world, 6);
  {
    const statescope::Resimulation resimulation(6);
    world = confirmed;
    Run(world, 2);
    world[0].distance = 25;
    Run(world, 4);
  }
  world[0].distance = 7.5F;
  Run(world, 2);
  world[0].distance = 12;
  Run(world, 2);
}

[[noreturn]] void WriteCopies(const char* saved, const char* crashed) {
  if (!statescope::RecordTo(crashed)) std::_Exit(1);
  World world;
  world.emplace_back("Captain");
  const Guard prototype("Recruit");
  Run(world, 5);
  world[0].distance = 4;
  Run(world, 5);
  SpawnFromAPrototype(world, prototype);
  QuickSaveAndLoad(world);
  Rewind(world);
  RollBack(world);
  if (!statescope::SaveCapture(saved)) std::_Exit(1);
  world[2].sm.GotoNow(STATESCOPE_STATE(Guard, S_FLEE), "just before the crash");
  std::_Exit(0);
}

// Copies that have not acted count against the budget, and leave no trace. These push out all but the latest events.
void FillTheBudgetForAMoment(statescope::Tracker& model) {
  const std::vector<statescope::Tracker> copies(1500, model);
  model.Note("the budget is full");
  statescope::Problems();
}

[[noreturn]] void WriteProblems(const char* saved, const char* crashed) {
  statescope::Tracker valve("Valve");
  statescope::Tracker door("Door");
  statescope::Tracker lift("Lift");
  for (int frame = 1; frame <= 600; ++frame) {
    statescope::BeginFrame(kDt);
    // The valve changes 20 times, and the budget then drops most of that.
    if (frame <= 21) valve.Enter(frame % 2 == 0 ? "Open" : "Shut", frame % 7 == 0 ? "surge" : "");
    if (frame == 30) FillTheBudgetForAMoment(valve);
    // The door is told its state in every frame, and changes 15 times, in every other one.
    if (frame >= 40 && frame < 72) door.Enter(frame / 2 % 2 == 0 ? "Opening" : "Closing");
    // The lift makes twelve trips, and then nobody calls it.
    if (frame >= 80 && frame <= 200 && frame % 5 == 0) lift.Enter(frame % 10 == 0 ? "Waiting" : "Moving");
    // By now the problems are stored in the recording's checkpoint, and are not found again from its log.
    if (frame == 590) statescope::Problems();
    if (frame == 590 && !statescope::RecordTo(crashed)) std::_Exit(1);
  }
  if (!statescope::SaveCapture(saved)) std::_Exit(1);
  door.Enter("Broken", "just before the crash");
  std::_Exit(0);
}

// In the recording, the chart and the declarations are records. In the saved file they are sections.
[[noreturn]] void WriteChart(const char* saved, const char* crashed) {
  if (!statescope::RecordTo(crashed) || !statescope::UseChart("stateDiagram-v2\nstate Door {\nShut --> Open\n}"))
    std::_Exit(1);
  statescope::DeclareStates("Door", {"Locked"});
  statescope::Tracker door("Door");
  for (const char* state : {"Shut", "Open", "Shut"}) {
    statescope::BeginFrame(kDt);
    door.Enter(state, {}, {"door.cpp", 7});
  }
  std::_Exit(statescope::SaveCapture(saved) ? 0 : 1);
}

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const statescope::Context context({256 << 10});
  if (std::string_view(argv[1]) == "copies") WriteCopies(argv[2], argv[3]);
  if (std::string_view(argv[1]) == "problems") WriteProblems(argv[2], argv[3]);
  if (std::string_view(argv[1]) == "chart") WriteChart(argv[2], argv[3]);
  return 2;
}
