#include "analysis/transitions.hpp"
#include "support/actor.hpp"

namespace test {
namespace {

constexpr std::size_t kBudget = 512 << 10;

void ExpectWithinBudget() { EXPECT_LE(TheHistory().store.Bytes(), TheHistory().store.Budget()); }

TEST(Budget, AFlappingMachineLeavesTheBossWhole) {
  const Context context({kBudget});
  Actor boss("Boss");
  Actor door("Door");
  for (int minute = 0; minute < 60; ++minute) {
    boss.Go(minute % 2 == 0 ? ACT(S_IDLE) : ACT(S_HURT), "minute " + std::to_string(minute));
    door.FlapUnevenly(600);
  }
  EXPECT_EQ(LogOf(boss.sm).visits.size(), 60U);
  const detail::Totals totals = CountTotals(TheHistory());
  EXPECT_GT(totals.lost, 0U);
  EXPECT_EQ(totals.kept + totals.lost, 60U * 601);
  EXPECT_GT(TheHistory().store.Bytes(), kBudget / 2) << "the budget should be used";
  ExpectWithinBudget();

  const std::vector<Transition> transitions = Transitions();
  const auto first_kept = std::find_if(transitions.begin(), transitions.end(),
                                       [](const Transition& each) { return each.machine == "Door"; });
  EXPECT_NE(first_kept->from, "");
  EXPECT_THAT(Story("Door"), HasSubstr("dropped"));
  ExpectSoundHistory();
}

TEST(Budget, ACrowdInStepDoesNotGrowInOneFrame) {
  const Context context;
  std::vector<Actor> crowd(200);
  std::size_t bytes = 0;
  std::size_t largest_step = 0;
  for (int frame = 0; frame < 1100 && BeginFrame(1.0 / 60); ++frame) {
    for (Actor& actor : crowd) actor.sm.GotoNow(frame % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP));
    const std::size_t before = std::exchange(bytes, TheHistory().store.Bytes());
    if (frame > 300) largest_step = std::max(largest_step, bytes - before);
  }
  EXPECT_LT(largest_step, bytes / 20);
  EXPECT_EQ(CountTotals(TheHistory()).kept, 200U * 1100);
  ExpectSoundHistory();
}

TEST(Budget, ANewCrowdTakesOnlyItsShareFromAnEarlierOne) {
  const Context context({512 << 10});
  std::vector<Actor> early(100);
  const auto play = [](std::vector<Actor>& crowd) {
    BeginFrame(1.0 / 60);
    for (Actor& actor : crowd) actor.sm.GotoNow(std::bitset<64>(Frame()).count() % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP));
  };
  while (CountTotals(TheHistory()).lost == 0) play(early);
  std::vector<Actor> late(100);
  for (int frame = 0; frame < 100; ++frame) {
    play(late);
    ExpectWithinBudget();
  }
  for (const Actor& actor : early) EXPECT_GT(LogOf(actor.sm).visits.size(), 500U);
  EXPECT_EQ(LogOf(late.back().sm).visits.size(), 100U);
  ExpectSoundHistory();
}

TEST(Budget, ANewCrowdInStepMakesRoomOverManyFrames) {
  const Context context({1 << 20});
  std::vector<Actor> early(100);
  const auto play = [](std::vector<Actor>& crowd) {
    BeginFrame(1.0 / 60);
    for (Actor& actor : crowd) actor.sm.GotoNow(std::bitset<64>(Frame()).count() % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP));
    return CountTotals(TheHistory()).lost;
  };
  while (play(early) == 0) continue;
  std::vector<Actor> late(200);
  std::uint64_t lost = 0;
  // In its first frames the crowd takes the memory for its machines and their problems.
  for (int frame = 0; frame < 12; ++frame) lost = play(late);
  const std::uint64_t lost_at_first = lost;
  std::uint64_t largest_step = 0;
  for (int frame = 0; frame < 40; ++frame) {
    const std::uint64_t before = std::exchange(lost, play(late));
    largest_step = std::max(largest_step, lost - before);
  }
  EXPECT_LT(largest_step, (lost - lost_at_first) / 5);
  ExpectSoundHistory();
}

TEST(Budget, WithRoomToSpareAShortSeriesTakesTheSmallestTailThatHoldsIt) {
  const Context context;
  std::vector<Actor> crowd(20);
  for (Actor& actor : crowd) actor.Flap(32);
  for (const Actor& actor : crowd)
    EXPECT_LT(detail::Store::BytesOf(LogOf(actor.sm).visits), 33 * sizeof(detail::Event));
}

TEST(Budget, ALateMachineTakesItsShareFromAnEarlyOne) {
  const Context context({kBudget});
  Actor early;
  Actor late;
  early.FlapUnevenly(50000);
  late.FlapUnevenly(50000);
  EXPECT_GT(LogOf(late.sm).visits.size() * 2, LogOf(early.sm).visits.size());
  ExpectWithinBudget();
  ExpectSoundHistory();
}

TEST(Budget, MoreRecordsInAFrameThanTheRingHoldsLoseNothing) {
  const Context context({8 << 20, 32 << 10});
  std::vector<Actor> actors(5000);
  BeginFrame();
  for (const Actor::State state : {ACT(S_IDLE), ACT(S_WALK)}) {
    for (Actor& actor : actors) actor.sm.GotoNow(state, "crowded");
  }
  EXPECT_THAT(Transitions(), SizeIs(10000));
  for (const Actor& actor : actors) ASSERT_EQ(StateName(actor.sm), "S_WALK");
  ExpectSoundHistory();
}

TEST(Budget, ShortLivedMachinesDoNotPushOutADeadBoss) {
  const Context context({kBudget});
  Tracker("Boss").Enter("Dying");
  for (int i = 0; i < 100000; ++i) {
    if (i % 28 == 0) BeginFrame();
    Actor("Bullet " + std::to_string(i)).sm.GotoNow(ACT(S_WALK));
  }
  EXPECT_THAT(Story("Boss"), HasSubstr("Dying"));
  const detail::Totals totals = CountTotals(TheHistory());
  EXPECT_EQ(totals.kept + totals.lost, 100001U);
  ExpectWithinBudget();
  ExpectSoundHistory();
}

TEST(Budget, FreeTextAndWatchesCount) {
  const Context context({kBudget});
  Actor actor;
  for (int i = 0; i < 20000; ++i) {
    const std::string text = std::string(500, 'x') + std::to_string(i);
    actor.sm.Note(text + " noted");
    actor.sm.Watch("text", text + " watched");
    actor.Go(ACT(S_WALK), text);
  }
  EXPECT_THAT(Transitions().back().reason, EndsWith("19999"));
  EXPECT_LE(TheHistory().store.Bytes(), TheHistory().store.Budget() + 2000);
  ExpectSoundHistory();
}

TEST(Budget, LiveMachinesKeepTheirStatesWhenTheyAloneExceedIt) {
  const Context context({256 << 10});
  std::vector<Actor> actors(3000);
  for (int round = 0; round < 10; ++round) {
    BeginFrame();
    for (Actor& actor : actors) actor.sm.GotoNow(round % 2 == 0 ? ACT(S_IDLE) : ACT(S_WALK), "why");
  }
  EXPECT_EQ(LogOf(actors[0].sm).visits.size(), 4U);
  EXPECT_EQ(Transitions().back().reason, "why");
  EXPECT_EQ(StateName(actors[0].sm), "S_WALK");
  ExpectSoundHistory();
}

TEST(Budget, AMutedKindKeepsOnlyItsCurrentState) {
  const Context context;
  Mute("actor");
  Actor actor("Spark");
  actor.FlapUnevenly(100);
  EXPECT_THAT(Transitions(), IsEmpty());
  EXPECT_THAT(Problems(), IsEmpty());
  EXPECT_EQ(StateName(actor.sm), "S_JUMP");
  Mute("Actor", false);
  actor.Go(ACT(S_IDLE));
  EXPECT_THAT(Moves(), ElementsAre("Spark: S_JUMP>S_IDLE"));
  ExpectSoundHistory();
}

TEST(FrameTimes, AFixedStepNeedsTwoKnotsAndAnUnevenOneStaysBounded) {
  detail::FrameTimes fixed(1024);
  detail::FrameTimes uneven(1024);
  for (std::uint64_t frame = 1; frame <= 10000; ++frame) {
    fixed.Add(frame, static_cast<double>(frame) / 60);
    uneven.Add(frame, static_cast<double>(frame) / 60 + static_cast<double>(frame % 2) / 200);
  }
  EXPECT_THAT(fixed.Knots(), SizeIs(2));
  EXPECT_LE(uneven.Knots().size(), 64U);
  EXPECT_NEAR(fixed.At(600), 10, 1e-6);
  EXPECT_NEAR(uneven.At(600), 10, 0.01);
}

}  // namespace
}  // namespace test
