#include "history/labels.hpp"
#include "support/actor.hpp"
#include "support/read_everything.hpp"

namespace test {
namespace {

using Enums = Clean;
using Callables = Clean;
using Trackers = Clean;

enum Plain { NONE, SHUT, AJAR, OPEN };
enum class Scoped : std::int8_t { Below = -3, Zero = 0, Far = 100 };

struct Door {
  void Update() {
    if (next != current) current = next;
  }
  Current<Plain> current{"Door", NONE};
  Next<Plain> next{current};
};

TEST_F(Enums, TheStandInsActAsPlainVariables) {
  Door door;
  door.next = OPEN;
  EXPECT_TRUE(door.current == NONE && door.next != door.current && door.next > AJAR);
  door.Update();
  switch (door.current) {
    case OPEN:
      break;
    default:
      FAIL();
  }
  const Plain copy = door.current;
  EXPECT_EQ(copy, door.current.Get());
}

TEST_F(Enums, AScopedEnumSwitchesAndCastsAsBefore) {
  Current<Scoped> current{"Scoped", Scoped::Far};
  const Next<Scoped> next{current};
  EXPECT_EQ(static_cast<int>(current) + static_cast<long>(next), 200);
  switch (current) {
    case Scoped::Far:
      break;
    default:
      FAIL();
  }
}

TEST_F(Enums, BothStandInsCanBeWatched) {
  Door door;
  door.next = OPEN;
  Actor actor;
  actor.sm.Watch("now", door.current);
  actor.sm.Watch("soon", door.next);
  EXPECT_THAT(ReadEverything(TheHistory()), HasSubstr("now NONE\nsoon OPEN\n"));
}

TEST_F(Enums, AnEntryHasTheLineThatAskedForIt) {
  Door door;
  BeginFrame();
  door.next = SHUT;
  const int line = __LINE__ - 1;
  BeginFrame();
  door.Update();
  EXPECT_THAT(Moves(), ElementsAre("Door: >NONE", "Door: NONE>SHUT"));
  EXPECT_EQ(Transitions()[1].line, line);
  EXPECT_EQ(Transitions()[1].frame, 2U);
}

TEST_F(Enums, AskingForTheCurrentStateDoesNothing) {
  Door door;
  for (int i = 0; i < 50; ++i) {
    BeginFrame();
    door.next = NONE;
    door.current = NONE;
  }
  EXPECT_THAT(Transitions(), SizeIs(1));
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(Enums, AnOverwrittenNextIsALostGoto) {
  Door door;
  door.next = AJAR;
  door.next = OPEN;
  ASSERT_THAT(Problems(), SizeIs(1));
  EXPECT_THAT(Problems()[0].message, AllOf(HasSubstr("AJAR"), HasSubstr("OPEN")));
}

TEST_F(Enums, ANextThatIsResetAfterUseAsksForNothing) {
  Current<Plain> current{"Door", SHUT};
  Next<Plain> next{current, NONE, NONE};
  next.Set(OPEN, "pushed");
  const Plain wanted = next;
  next = NONE;
  current = wanted;
  for (int i = 0; i < 200; ++i) BeginFrame();
  EXPECT_EQ(Transitions().at(1).reason, "pushed");
  EXPECT_THAT(Story(), Not(HasSubstr("cancelled")));
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(Enums, NamesComeFromTheEnumTheNamerOrTheNumber) {
  Current<Scoped> scoped{"Scoped", Scoped::Below};
  scoped = Scoped::Far;
  scoped = static_cast<Scoped>(7);
  Current<int> sparse{"Sparse", 5000, [](int value) { return value == 5000 ? "BOSS" : nullptr; }};
  sparse = -1;
  EXPECT_THAT(Moves(),
              ElementsAre("Scoped: >Below", "Scoped: Below>Far", "Scoped: Far>7", "Sparse: >BOSS", "Sparse: BOSS>-1"));
}

TEST_F(Enums, NextFollowsItsCurrentThroughAVector) {
  std::vector<Door> doors;
  while (doors.size() < 9) doors.emplace_back();
  doors.erase(doors.begin());
  BeginFrame();
  doors[0].next = OPEN;
  EXPECT_EQ(TheHistory().names.NameOf(TheHistory().names.StateAt(LogOf(doors[0].current).status.next.site)), "OPEN");
  EXPECT_EQ(LabelOf(TheHistory(), LogOf(doors[0].current)), "Door #2");
}

TEST_F(Enums, AssigningOneMachinesStateToAnotherTakesOnlyTheValue) {
  Current<Plain> leader{"Leader", OPEN};
  Current<Plain> follower{"Follower", SHUT};
  follower = leader;
  EXPECT_THAT(Moves(), Contains("Follower: SHUT>OPEN"));
}

int g_free_calls = 0;
void S_FREE(bool first) { g_free_calls += first ? 10 : 1; }

TEST_F(Callables, FunctionsAndNamedLambdasAreStates) {
  g_free_calls = 0;
  StateManager<> sm("Menu");
  int lambda_calls = 0;
  const auto S_LAMBDA = [&](bool first) { lambda_calls += first ? 10 : 1; };
  for (const StateManager<>::State& state : {STATESCOPE_CALLABLE(S_FREE), STATESCOPE_CALLABLE(S_LAMBDA)}) {
    sm.Goto(state);
    sm.Update();
    sm.Update();
  }
  EXPECT_EQ(g_free_calls, 11);
  EXPECT_EQ(lambda_calls, 11);
  EXPECT_TRUE(sm.Is(STATESCOPE_CALLABLE(S_LAMBDA)));
  EXPECT_THAT(Moves(), ElementsAre("Menu: >S_FREE", "Menu: S_FREE>S_LAMBDA"));
}

TEST_F(Callables, ALambdaMayReplaceItselfAsItRuns) {
  StateManager<> sm;
  std::string seen;
  sm.GotoNow({"S_ONE", [&, kept = std::string(100, 'x')](bool) {
                sm.GotoNow({"S_TWO", [](bool) {}});
                seen = kept;
              }});
  EXPECT_THAT(seen, SizeIs(100));
  EXPECT_EQ(StateName(sm), "S_TWO");
}

TEST_F(Trackers, AClassPerStateGameReportsNames) {
  Tracker tracker("Boss");
  tracker.Enter(std::string("IdleState"));
  tracker.Enter(std::string("RageState"), "half health");
  EXPECT_THAT(Moves(), ElementsAre("Boss: >IdleState", "Boss: IdleState>RageState"));
}

TEST_F(Trackers, ALoadedSaveDrawsNoEdge) {
  Tracker tracker("Boss");
  tracker.Enter("Idle");
  MarkLoaded();
  tracker.Enter("Dead");
  tracker.Enter("Gone");
  EXPECT_THAT(Moves(), ElementsAre("Boss: >Idle", "Boss: >Dead", "Boss: Dead>Gone"));
}

TEST_F(Trackers, ACopiedOwnersChildShowsUnderTheCopy) {
  struct Knight {
    Knight() { sword.SetParent(body); }
    Tracker body{"Knight"};
    Tracker sword{"Sword"};
  };
  const Knight first;
  Knight second = first;
  BeginFrame();
  second.sword.Enter("Drawn");
  second.body.Enter("Charging");
  EXPECT_EQ(LogOf(first.sword).parent, LogOf(first.body).id);
  EXPECT_EQ(LogOf(second.sword).parent, LogOf(second.body).id);
}

}  // namespace
}  // namespace test
