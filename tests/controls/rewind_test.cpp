#include <statescope/statescope.h>

#include "captures/open.hpp"
#include "support/actor.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"

namespace test {
namespace {

struct World {
  // Every frame number does something different, so that any frame is worth going back to.
  void Update() {
    const std::uint64_t frame = Frame();
    if (frame % 10 == 3) actors.emplace_back("Imp").sm.Goto(ACT(S_IDLE), "born in " + std::to_string(frame));
    if (frame % 25 == 0) actors.erase(actors.begin());
    if (frame % 7 == 0) next = static_cast<int>(frame % 3);
    if (frame % 7 == 2) lamp = next;
    if (frame % 11 == 0) statescope_enter(kind, 1, frame % 4);
    if (frame % 30 == 0) statescope_end(kind, 1);
    for (Actor& actor : actors) {
      actor.sm.Update();
      actor.sm.Watch("half", frame / 2);
      if (frame % 20 == 0) actor.sm.Goto(ACT(S_HURT));
      if (frame % 5 == 0) actor.sm.Goto(actor.sm.Is(ACT(S_WALK)) ? ACT(S_JUMP) : ACT(S_WALK));
    }
  }

  statescope_kind kind = statescope_define_kind("Keyed", nullptr);
  std::vector<Actor> actors;
  Current<int> lamp{"Lamp", 0};
  Next<int> next{lamp};
};

class Game {
 public:
  explicit Game(RewindOptions options = {}) {
    EnableRewind([this] { return world; }, [this](const World& saved) { world = saved; }, options);
  }
  void RunTo(std::uint64_t frame) {
    Resume();
    while (Frame() < frame) {
      if (BeginFrame(0.25)) world.Update();
    }
  }
  static void Back(int frames) {
    ASSERT_TRUE(StepBack(frames));
    ASSERT_FALSE(BeginFrame(0.25));
  }
  // With the mark of the rewind left out.
  std::string Summary() const {
    std::istringstream lines(ReadEverything(TheHistory()));
    std::string text;
    for (std::string line; std::getline(lines, line);)
      text += line.find("rewound") == std::string::npos ? line + "\n" : "";
    for (const Actor& actor : world.actors)
      text += actor.calls + std::to_string(actor.sm.FramesInState()) + " " + std::to_string(actor.sm.TimeInState());
    return text;
  }

 private:
  Context m_context;

 public:
  World world;
};

std::string StraightRun(std::uint64_t frames) {
  Game game;
  game.RunTo(frames);
  return game.Summary();
}

TEST(Rewind, EveryFrameCanBeGoneBackToAndPlayedAgain) {
  const std::string at_the_end = StraightRun(70);
  for (int distance = 1; distance <= 60; distance += 3) {
    const auto target = static_cast<std::uint64_t>(70 - distance);
    const std::string at_the_target = StraightRun(target);
    Game game;
    game.RunTo(70);
    Game::Back(distance);
    EXPECT_TRUE(IsPaused());
    EXPECT_EQ(Frame(), target);
    EXPECT_EQ(Time(), 0.25 * static_cast<double>(target));
    ASSERT_EQ(game.Summary(), at_the_target) << distance;
    game.RunTo(70);
    ASSERT_EQ(game.Summary(), at_the_end) << distance;
  }
}

TEST(Rewind, AMachineThatEndedComesBackWithItsIdentity) {
  Game game;
  game.RunTo(24);
  const std::uint64_t id = LogOf(game.world.actors[0].sm).id;
  game.RunTo(40);
  Game::Back(16);
  EXPECT_EQ(LogOf(game.world.actors[0].sm).id, id);
  EXPECT_THAT(Story(), HasSubstr("rewound to here from frame 40"));
}

TEST(Rewind, WithoutHooksOrSnapshotsNothingHappens) {
  {
    const Context context;
    BeginFrame();
    EXPECT_FALSE(StepBack());
  }
  Game game({5, 1});
  game.RunTo(50);
  for (const int frames : {6, 0, -1, 1000}) EXPECT_FALSE(StepBack(frames));
  EXPECT_FALSE(IsPaused());
  EXPECT_TRUE(StepBack(2) && StepBack(3));
  BeginFrame();
  EXPECT_EQ(Frame(), 45U);
}

TEST(Rewind, SpacedSnapshotsLandOnTheNearestEarlierOne) {
  Game game({10, 10});
  game.RunTo(47);
  Game::Back(3);
  EXPECT_EQ(Frame(), 40U);
  EXPECT_EQ(TheControls().State().rewind.missed_frame, 44U);
}

TEST(Rewind, MachinesOutsideTheWorldGoOnAsTheyAre) {
  Game game;
  Actor old_menu("Old menu");
  old_menu.sm.GotoNow(ACT(S_IDLE));
  auto gone = std::make_unique<Actor>("Gone");
  game.RunTo(20);
  gone.reset();
  Actor new_menu("New menu");
  for (Actor* menu : {&old_menu, &new_menu}) menu->sm.GotoNow(ACT(S_WALK));
  Game::Back(10);
  Resume();
  BeginFrame();
  for (Actor* menu : {&old_menu, &new_menu}) menu->sm.GotoNow(ACT(S_JUMP));
  EXPECT_THAT(Moves(), AllOf(Contains("Old menu: S_WALK>S_JUMP"), Contains("New menu: S_WALK>S_JUMP")));
  EXPECT_THAT(Labels(), Not(Contains("Gone")));
}

TEST(Rewind, ARestoreThroughTemporariesMakesNoMachines) {
  Game game;
  EnableRewind(
      [&] {
        World copy;
        copy = std::as_const(game.world);
        return copy;
      },
      [&](const World& saved) { game.world = World(saved); });
  game.RunTo(40);
  Game::Back(20);
  game.RunTo(40);
  const std::string summary = game.Summary();
  EXPECT_EQ(summary, StraightRun(40));
}

TEST(Rewind, ACrashFileHoldsOnePast) {
  const Folder folder;
  Game game;
  ASSERT_TRUE(RecordTo(folder / "run.statescope"));
  game.RunTo(60);
  Game::Back(25);
  game.RunTo(45);
  const detail::Capture capture = detail::OpenCapture(folder / "run.statescope");
  ASSERT_EQ(capture.fault, "");
  EXPECT_EQ(ReadEverything(*capture.history), ReadEverything(TheHistory()));
}

}  // namespace
}  // namespace test
