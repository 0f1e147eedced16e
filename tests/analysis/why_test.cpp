// Why's sentences stay true through repeats, loops, mutes and the budget.
#include "support/why.hpp"

namespace test {
namespace {

using WhySentences = Clean;

TEST_F(WhySentences, AStayCountsFromTheChangeAndNotFromTheLastRepeat) {
  Tracker hero("Hero");
  hero.Enter("Idle");
  while (Frame() < 6000 && BeginFrame()) {
    if (Frame() >= 10) hero.Enter("Run", Frame() == 10 ? "pressed" : Frame() % 2 == 0 ? "held" : "still held");
  }
  EXPECT_THAT(
      WhyOf("Hero"),
      StartsWith("Hero has been in Run for 5,990 frames.\nAt frame 10 it left Idle after 10 frames for Run: pressed"));
}

void RunFrom100(Tracker& guard, std::uint64_t frames, bool is_even) {
  guard.Enter("SLEEP");
  for (int step = 0; Frame() < frames && BeginFrame();) {
    if (Frame() < 100 || (is_even ? Frame() % 2 : std::bitset<64>(Frame() - 100).count() % 2) != 0) continue;
    guard.Enter("RUN" + std::to_string(step % 4 + 1), step == 0 ? "heard a shot"
                                                      : is_even ? ""
                                                                : std::to_string(step / 2));
    ++step;
  }
}

TEST_F(WhySentences, ALongLoopKeepsItsStartAndItsReason) {
  for (const std::size_t budget : {std::size_t{32} << 20, std::size_t{256} << 10}) {
    const Context context({budget});
    Tracker guard("Guard");
    RunFrom100(guard, 40100, true);
    EXPECT_THAT(WhyOf("Guard"),
                AllOf(StartsWith("Guard has been in RUN for 40,000 frames."), HasSubstr("heard a shot")));
  }
}

TEST_F(WhySentences, AStayWhoseStartWasDroppedIsAtLeastSoLong) {
  const Context context({256 << 10});
  Tracker guard("Guard");
  RunFrom100(guard, 30000, false);
  ASSERT_NE(LogOf(guard).visits.Lost(), 0U);
  EXPECT_THAT(WhyOf("Guard"), AllOf(StartsWith("Guard has been in RUN for at least "), Not(HasSubstr("At frame"))));
}

TEST_F(WhySentences, ALoopThatHasStoppedIsInItsLastPicture) {
  Tracker guard("Guard");
  RunFrom100(guard, 200, true);
  while (Frame() < 260) BeginFrame();
  EXPECT_THAT(
      WhyOf("Guard"),
      StartsWith(
          "Guard has been in RUN3 for 60 frames.\nAt frame 200 it stopped going round RUN, and stayed in RUN3.\n"));
  EXPECT_THAT(WhyOf("Guard", 190), StartsWith("Guard has been in RUN for 90 frames."));
  while (Frame() < 300 && BeginFrame()) {
    if (Frame() % 2 == 0) guard.Enter("RUN" + std::to_string(Frame() / 2 % 4 + 1));
  }
  EXPECT_THAT(WhyOf("Guard"), StartsWith("Guard has been in RUN for 38 frames.\nAt frame 262 it left RUN3 after 62"));
  EXPECT_THAT(WhyOf("Guard", 250), StartsWith("Guard has been in RUN3 for 50 frames."));
}

TEST_F(WhySentences, AMutedMachineIsNotLeftInItsLastKeptState) {
  Actor actor;
  actor.Go(ACT(S_IDLE));
  Mute("Actor");
  actor.Run(8);
  actor.Go(ACT(S_WALK));
  actor.Run(5);
  EXPECT_THAT(WhyOf("Actor"), StartsWith("Actor has been in S_WALK for 5 frames.\n"));
  EXPECT_THAT(WhyOf("Actor", 7), StartsWith("Actor has been in S_IDLE for 6 frames.\n"));
  actor.Go(ACT(S_JUMP));
  EXPECT_EQ(WhyOf("Actor", 12), "Actor is muted, so its history is not kept.\n");
}

TEST_F(WhySentences, AConditionThatEveryStateRunsIsReachedInTheFrameOfAnEntry) {
  const bool is_armed = true;
  const auto expect_both = [](std::uint64_t frame) {
    EXPECT_THAT(WhyOf("Hero", frame),
                AllOf(HasSubstr("is_armed ("), HasSubstr("Frame() == 0U ("), Not(HasSubstr("Not reached"))));
  };
  while (Frame() < 60 && BeginFrame()) {
    const Observed hero = Observe("Hero", 0, Frame() / 20 % 2 != 0 ? "attack" : "ground");
    EXPECT_FALSE(STATESCOPE_WHEN(hero, is_armed) && STATESCOPE_WHEN(hero, Frame() == 0U));
  }
  for (const std::uint64_t frame : {20, 40, 60}) expect_both(frame);
}

TEST_F(WhySentences, AConditionWasLastReachedInWhicheverStateRanItLast) {
  Tracker hero("Hero");
  while (Frame() < 70 && BeginFrame()) {
    if (Frame() % 30 == 1) hero.Enter(Frame() == 31 ? "Air" : "Ground");
    if (Frame() <= 50 && STATESCOPE_WHEN(hero, Frame() > 99U)) hero.Leave();
  }
  EXPECT_THAT(WhyOf("Hero"), HasSubstr("was false: 50 > 99; last reached at frame 50"));
}

TEST_F(WhySentences, ACauseStaysWithItsTransitionOverALongRun) {
  const Context context({256 << 10});
  Actor door("Door"), archer("Archer");
  while (Frame() < 300000 && BeginFrame()) {
    if (Frame() == 120) door.sm.Note("hit by", archer.sm);
    if (Frame() % 20 == 0) door.sm.Goto(Frame() % 40 == 0 ? ACT(S_IDLE) : ACT(S_WALK));
    door.sm.Update();
    if (Frame() == 200) door.sm.Note("seen by", archer.sm);
  }
  EXPECT_THAT(WhyOf("Door", 121), HasSubstr("hit by Archer"));
  EXPECT_THAT(WhyOf("Door", 145), Not(HasSubstr("hit by")));
  EXPECT_THAT(WhyOf("Door", 201) + WhyOf("Door", 245), Not(HasSubstr("seen by")));
}

}  // namespace
}  // namespace test
