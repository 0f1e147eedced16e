// What a copy of a machine becomes in saves, loads, spawns and double-buffered worlds.
#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <statescope/breakpoints.hpp>

#include "history/stays.hpp"
#include "support/actor.hpp"
#include "support/read_everything.hpp"

namespace test::copying {
namespace {

using detail::CommandKind;

constexpr double kDt = 1.0 / 64;

using Copying = Clean;

TEST_F(Copying, ADoubleBufferedWorldIsOneMachineWithItsProblems) {
  for (const bool swaps_pointers : {false, true}) {
    const Context context;
    auto front = std::make_unique<Actor>();
    auto back = std::make_unique<Actor>(*front);
    front->sm.GotoNow(ACT(S_IDLE));
    std::optional<Actor> save;
    for (int i = 0; i < 300; ++i) {
      BeginFrame(kDt);
      *back = *front;
      back->sm.GotoNow(i % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP));
      swaps_pointers ? std::swap(front, back) : void(*front = *back);
      if (i == 100) save = *front;
    }
    EXPECT_THAT(Labels(), ElementsAre("Actor"));
    ASSERT_THAT(Problems(), SizeIs(1));
    EXPECT_EQ(Problems()[0].count, 300U);

    back.reset();
    MarkLoaded();
    *front = *save;
    front->Run(1);
    EXPECT_THAT(Labels(), ElementsAre("Actor"));
    EXPECT_EQ(Moves().back(), "Actor: >S_WALK");
    ExpectSoundHistory();
  }
}

TEST_F(Copying, AMachineThatIsDestroyedInTheFrameOfASaveIsNotJudgedUntilTheCopyActs) {
  LimitStay("Monster", "Attack", 20);
  std::optional<Tracker> world(std::in_place, "Monster");
  world->Enter("Attack");
  BeginFrame(kDt);
  std::optional<Tracker> save = world;
  world.reset();
  for (int i = 0; i < 50; ++i) BeginFrame(kDt);
  EXPECT_THAT(Problems(), IsEmpty());
  EXPECT_THAT(Labels(), ElementsAre("Monster"));
  save.reset();
  EXPECT_THAT(Labels(), ElementsAre("Monster (ended)"));
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(Copying, EachSpawnOfAPrototypeIsNewEvenIfThePrototypeIsACopy) {
  const std::map<int, Actor> prototypes{{1, Actor("Orc")}};
  for (int i = 0; i < 3; ++i) {
    Actor orc = prototypes.at(1);
    orc.Go(ACT(S_WALK));
    orc.Run(5);
  }
  EXPECT_THAT(Labels(), ElementsAre("Orc #1", "Orc #2 (ended)", "Orc #3 (ended)", "Orc #4 (ended)"));
}

TEST_F(Copying, ALoadedRequestKeepsItsEdgeAndItsReason) {
  std::vector<Actor> world(1);
  world[0].Go(ACT(S_WALK));
  world[0].sm.Goto(ACT(S_HURT), "in reach");
  const std::vector<Actor> saved = world;
  world[0].Run(10);
  world.clear();
  for (int i = 0; i < 10; ++i) BeginFrame(kDt);
  MarkLoaded(0);
  world = saved;
  world[0].Run(1);
  EXPECT_EQ(Moves().back(), "Actor: S_WALK>S_HURT");
  EXPECT_EQ(Transitions().back().reason, "in reach");
}

struct Lamp {
  Current<int> light{"Lamp", 0};
};

void RunFrames(int frames) {
  for (int i = 0; i < frames; ++i) BeginFrame(kDt);
}

TEST_F(Copying, ARollbackThatMovesItsSaveIntoPlaceTakesBackAnIdleMachine) {
  std::vector<Lamp> world(1);
  RunFrames(3);
  std::vector<Lamp> saved = world;
  RunFrames(1);
  world[0].light = 1;
  {
    const Resimulation replay(1);
    world = std::move(saved);
    RunFrames(1);
  }
  EXPECT_THAT(Moves(), ElementsAre("Lamp: >0"));
  EXPECT_THAT(Labels(), ElementsAre("Lamp"));
  saved = world;
  RunFrames(1);
  world.clear();
  EXPECT_THAT(Labels(), ElementsAre("Lamp (ended)"));
}

TEST_F(Copying, ARewindTakesBackAMachineWhoseObjectLiesInTheSpareBuffer) {
  std::vector<Lamp> world(1);
  std::vector<Lamp> next;
  EnableRewind([&] { return world; }, [&](const std::vector<Lamp>& saved) { world = saved; });
  const auto play_to = [&](std::uint64_t last) {
    for (Resume(); Frame() < last && BeginFrame(kDt); world.swap(next)) {
      next = world;
      if (Frame() == 2 || Frame() == 8) next[0].light = static_cast<int>(Frame());
    }
  };
  play_to(9);
  StepBack(4);
  BeginFrame(kDt);
  play_to(7);
  EXPECT_THAT(Moves(), ElementsAre("Lamp: >0", "Lamp: 0>2"));
  EXPECT_THAT(Story(), Not(HasSubstr("for 8")));
  DisableRewind();
}

TEST_F(Copying, AnEntityThatALookBuildsHasItsRowAndNameOnceTheGameGoesOn) {
  const auto build = [] {
    auto actor = std::make_unique<Actor>("Creature");
    actor->sm.SetName("Orc 7", "Orc");
    actor->sm.Goto(ACT(S_IDLE));
    return actor;
  };
  std::unique_ptr<Actor> orc = build();
  EnableRewind([&] { return orc != nullptr; },
               [&](bool lives) { orc = !lives ? nullptr
                                       : orc  ? std::move(orc)
                                              : build(); });
  orc->Run(10);
  orc.reset();
  RunFrames(10);
  const std::string story = Story();
  TheControls().Run(detail::Command::Of(CommandKind::Show, 5), detail::Origin::Tool);
  BeginFrame(kDt);
  EXPECT_EQ(Story(), story);
  Resume();
  orc->Run(3);
  EXPECT_THAT(Labels(), ElementsAre("Orc 7 #1 (ended)", "Orc 7 #2"));
  EXPECT_EQ(TheHistory().names.Types()[LogOf(orc->sm).type].name, "Orc");
  EXPECT_EQ(StateName(orc->sm), "S_IDLE");
  DisableRewind();
}

TEST_F(Copying, AFreezeAndANameComeBackWithTheirMachine) {
  std::vector<Actor> world(1);
  EnableRewind([&] { return world; }, [&](const std::vector<Actor>& saved) { world = saved; });
  world[0].Go(ACT(S_IDLE));
  AskOf(world[0].sm, CommandKind::Freeze);
  world[0].Run(9);
  world.clear();
  RunFrames(5);
  world.emplace_back("Archer 2").Go(ACT(S_WALK));
  const std::vector<Actor> save = world;
  StepBack(11);
  BeginFrame(kDt);
  Resume();
  world[0].Run(5);
  EXPECT_EQ(world[0].calls, "I");

  MarkLoaded(0);
  world = save;
  EXPECT_THAT(Labels(), ElementsAre("Actor (ended)", "Archer 2"));
  DisableRewind();
}

TEST_F(Copying, ALookAheadThatIsKeptDoesNotKeepADeadMachineAlive) {
  std::vector<Lamp> world(1);
  std::vector<Lamp> scratch;
  RunFrames(1);
  {
    const Unrecorded look_ahead;
    scratch = world;
  }
  world.clear();
  EXPECT_THAT(Labels(), ElementsAre("Lamp (ended)"));
}

TEST_F(Copying, ACGameMayEnterItsLoadedStatesInTheNextFrame) {
  const statescope_kind kind = statescope_define_kind("Imp", nullptr);
  statescope_enter(kind, 1, 1);
  RunFrames(3);
  MarkLoaded(0);
  RunFrames(1);
  statescope_enter(kind, 1, 2);
  statescope_enter(kind, 1, 3);
  EXPECT_THAT(Moves(), ElementsAre("Imp: >1", "Imp: >2", "Imp: 2>3"));
}

TEST_F(Copying, CopiesTakeNoMemoryInHistoryAndChangeNothingThere) {
  std::vector<Actor> world(50);
  for (Actor& actor : world) actor.sm.GotoNow(ACT(S_IDLE));
  const std::size_t bytes = TheHistory().store.Bytes();
  const std::string before = ReadEverything(TheHistory());
  const std::deque<std::vector<Actor>> ring(256, world);
  EXPECT_EQ(TheHistory().store.Bytes(), bytes);
  EXPECT_EQ(ReadEverything(TheHistory()), before);
}

TEST_F(Copying, ACopyOfAMachineThatHistoryNeverHadGoesByItsType) {
  std::optional<Tracker> copy;
  {
    const Context elsewhere;
    Tracker door("Door 3");
    door.Enter("Shut");
    copy = door;
    BeginFrame(kDt);
  }
  const Tracker other("Door 4");
  copy->Enter("Open");
  EXPECT_THAT(Moves(), ElementsAre("Door: Shut>Open"));
}

}  // namespace
}  // namespace test::copying
