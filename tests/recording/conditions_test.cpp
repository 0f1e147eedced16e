// STATESCOPE_WHEN: the reasons that it gives, and what Why makes of it.
#include <thread>

#include "analysis/transitions.hpp"
#include "captures/checkpoint.hpp"
#include "history/labels.hpp"
#include "reading/open.hpp"
#include "recording/c_game.h"
#include "support/read_everything.hpp"
#include "support/why.hpp"

namespace test {
namespace {

using Conditions = Clean;
enum class Mood { Calm, Angry };

void FleeWhenWeak(Scripted& guard) {
  if (STATESCOPE_WHEN(guard.sm, guard.health < 10)) guard.Flee();
}

std::string LastExplanation() {
  return ReadReason(TheHistory(), LastToEnter(TheHistory())->visits.back().Text()).Text();
}

TEST_F(Conditions, AGotoWithNoReasonTakesTheOneThatHeld) {
  Scripted guard(FleeWhenWeak);
  guard.Run(5);
  guard.health = 9;
  guard.Run(2);
  EXPECT_EQ(LastReason(), "guard.health < 10 (9 < 10)");
}

TEST_F(Conditions, TrueOnesInARowAreJoinedAndAFalseOneEndsThem) {
  const Mood mood = Mood::Angry;
  const std::string area = "cave";
  Scripted guard([&](Scripted& self) {
    if (STATESCOPE_WHEN(self.sm, self.health > 0) && STATESCOPE_WHEN(self.sm, self.health > 99)) return;
    if (!STATESCOPE_WHEN(self.sm, mood == Mood::Angry)) return;
    if (STATESCOPE_WHEN(self.sm, area != "town") && STATESCOPE_WHEN(self.sm, !area.empty())) self.Flee();
  });
  guard.Run(2);
  EXPECT_EQ(LastReason(), "area != \"town\" (\"cave\" != \"town\") and !area.empty()");
  EXPECT_THAT(LastExplanation(), EndsWith(" and !area.empty(), while mood == Mood::Angry (Angry == Angry) held"));
}

TEST_F(Conditions, OneOnAnotherLineIsAFactAndNoReason) {
  Scripted guard([](Scripted& self) {
    if (STATESCOPE_WHEN(self.sm, self.health < 20) && self.frames_fled != 0) return;
    if (self.sm.FramesInState() == 3) self.Flee();
  });
  guard.Run(6);
  EXPECT_THAT(Moves().back(), EndsWith(">S_FLEE"));
  EXPECT_EQ(LastReason(), "");
  EXPECT_EQ(LastExplanation(), "while self.health < 20 (12 < 20) held");
}

TEST_F(Conditions, AReasonKeepsItsWordsInACaptureAndInAnotherContext) {
  Scripted guard(FleeWhenWeak);
  guard.health = -3;
  guard.Run(1);
  const detail::Capture saved = detail::ParseCapture(FileHeader(detail::Layout::Saved) + EncodeHistory(TheHistory()));
  EXPECT_EQ(ReadReason(*saved.history, MachinesCalled(*saved.history, "Guard").at(0)->status.next.reason).cause,
            "guard.health < 10 (-3 < 10)");
  const Context inner;
  guard.Run(1);
  EXPECT_EQ(LastReason(), "guard.health < 10 (-3 < 10)");
}

TEST_F(Conditions, TheGamesOwnWordsAreNeverTakenForPackedOnes) {
  Tracker tracker("Tracker");
  tracker.Enter("Run", "\x1F\x01\x02odd");
  EXPECT_EQ(LastReason(), "\x1F\x01\x02odd");
}

TEST_F(Conditions, AGivenReasonWinsAndAnotherCallOrMachineTakesNone) {
  Scripted given([](Scripted& self) {
    if (STATESCOPE_WHEN(self.sm, self.health > 0)) self.sm.Goto(STATESCOPE_STATE(Scripted, S_FLEE), "mine");
  });
  given.Run(2);
  EXPECT_EQ(LastReason(), "mine");

  Actor other;
  Scripted guard([&](Scripted& self) {
    if (STATESCOPE_WHEN(self.sm, self.health > 0)) other.sm.Goto(ACT(S_WALK));
  });
  guard.Run(1);
  guard.Flee();
  guard.sm.Update();
  EXPECT_EQ(LastReason(), "");
  other.sm.Update();
  EXPECT_EQ(LastReason(), "");
}

TEST_F(Conditions, OneThatHeldOutsideAStateIsNoReasonForTheNextUpdate) {
  Scripted guard([](Scripted& self) {
    if (self.health < 0) self.Flee();
  });
  guard.Run(3);
  guard.health = -1;
  EXPECT_TRUE(STATESCOPE_WHEN(guard.sm, guard.health != 5));
  guard.sm.Update();
  guard.sm.Update();
  EXPECT_THAT(Moves().back(), EndsWith(">S_FLEE"));
  EXPECT_EQ(LastReason(), "");
}

TEST_F(Conditions, EveryStyleTakesAReason) {
  const float speed = 2.5F;
  Tracker tracker("Tracker");
  if (STATESCOPE_WHEN(tracker, speed > 2)) tracker.Enter("Run");
  EXPECT_EQ(LastReason(), "speed > 2 (2.5 > 2)");

  Current<Mood> mood("Mood", Mood::Calm);
  Next<Mood> next(mood);
  if (STATESCOPE_WHEN(mood, speed >= 1.5)) next = Mood::Angry;
  BeginFrame();
  mood = next;
  EXPECT_EQ(LastReason(), "speed >= 1.5 (2.5 >= 1.5)");

  EXPECT_TRUE(STATESCOPE_WHEN(Observe("Door", 1, Mood::Calm), 3 > speed));
  BeginFrame();
  Observe("Door", 1, Mood::Angry);
  EXPECT_EQ(LastExplanation(), "while 3 > speed (3 > 2.5) held");

  c_game_causes();
  EXPECT_EQ(LastReason(), "health < 1");
  EXPECT_THAT(WhyOf("Monster #1", Frame() - 1), HasSubstr("  health < 1 (c_game.c:"));
}

TEST_F(Conditions, NumbersThatDifferNeverLookAlike) {
  Scripted guard([](Scripted& self) { self.health += STATESCOPE_WHEN(self.sm, 0.1 + 0.2 == 0.3) ? 1 : 0; });
  guard.Run(2);
  EXPECT_THAT(WhyOf("Guard"), HasSubstr("is false: 0.30000000000000004 == 0.29999999999999999"));
}

TEST_F(Conditions, WhyHasTheLastValuesAndTheClosestAtAnyFrame) {
  Scripted guard(FleeWhenWeak);
  for (const int health : {30, 20, 12, 25}) {
    guard.health = health;
    guard.Run(10);
  }
  EXPECT_THAT(WhyOf("Guard"),
              AllOf(StartsWith("Guard has been in S_WAIT for 39 frames.\nAt frame 1 it started in S_WAIT"),
                    HasSubstr("Its conditions:\n  guard.health < 10 (conditions_test.cpp:"),
                    EndsWith("is false: 25 < 10; the closest was 12, at frame 21\n")));
  EXPECT_THAT(WhyOf("Guard", 15), EndsWith("is false: 20 < 10; the closest was 20, at frame 11\n"));
  guard.health = 1;
  guard.Run(3);
  EXPECT_THAT(WhyOf("Guard"), AllOf(HasSubstr("for S_FLEE: guard.health < 10 (1 < 10)"), HasSubstr("No condition")));
  EXPECT_THAT(WhyOf("Guard", 41), AllOf(HasSubstr("is true: 1 < 10"), HasSubstr("It has asked for S_FLEE")));
  guard.health = 50;
  guard.sm.Goto(STATESCOPE_STATE(Scripted, S_WAIT));
  guard.Run(2);
  EXPECT_THAT(WhyOf("Guard"), HasSubstr("the closest was 50"));
}

TEST_F(Conditions, OneBehindAnEarlyReturnIsNotReachedNow) {
  bool is_stunned = false;
  Scripted guard([&](Scripted& self) {
    if (!is_stunned) FleeWhenWeak(self);
  });
  guard.Run(10);
  is_stunned = true;
  guard.Run(10);
  EXPECT_THAT(WhyOf("Guard"),
              AllOf(HasSubstr("Not reached now:\n"), EndsWith("was false: 12 < 10; last reached at frame 10\n")));
  EXPECT_THAT(WhyOf("Guard", 10), HasSubstr("Its conditions:"));
  EXPECT_THAT(WhyOf("Guard", 11), HasSubstr("Not reached now:"));

  guard.Flee();
  guard.Run(5);
  guard.sm.Goto(STATESCOPE_STATE(Scripted, S_WAIT));
  guard.Run(5);
  EXPECT_THAT(WhyOf("Guard"), EndsWith("last reached at frame 10, in an earlier stay\n"));
  is_stunned = false;
  guard.Run(1);
  EXPECT_THAT(WhyOf("Guard"), HasSubstr("Its conditions:"));
}

TEST_F(Conditions, AMachineThatThinksEveryFewFramesStillReachesThem) {
  Scripted guard([](Scripted& self) {
    if (Frame() % 10 == 0) FleeWhenWeak(self);
  });
  guard.Run(57);
  EXPECT_THAT(WhyOf("Guard"), AllOf(HasSubstr("Its conditions:"), HasSubstr("; last run at frame 50")));
}

TEST_F(Conditions, OneThatTheLatestThoughtSkippedIsNotReachedNow) {
  Scripted guard([](Scripted& self) {
    if (Frame() % 3 == 0 && STATESCOPE_WHEN(self.sm, Frame() % 12 == 0)) FleeWhenWeak(self);
  });
  guard.Run(97);
  EXPECT_THAT(WhyOf("Guard"), Not(HasSubstr("Not reached now")));
  guard.Run(3);
  EXPECT_THAT(WhyOf("Guard"), HasSubstr("Not reached now:\n  guard.health < 10"));
}

TEST_F(Conditions, OneThatHeldSaysSoInPlaceOfAClosest) {
  LimitStay("Guard", "S_WAIT", 10);
  Scripted guard([](Scripted& self) {
    if (STATESCOPE_WHEN(self.sm, self.health < 10) && self.health < 0) self.Flee();
  });
  for (const int health : {50, 5, 50}) {
    guard.health = health;
    guard.Run(10);
  }
  EXPECT_THAT(WhyOf("Guard"), EndsWith("is false: 50 < 10; it held at frame 11 (5 < 10)\n"));
  EXPECT_THAT(Problems().at(0).message, EndsWith("; it held at frame 11 (5 < 10)."));
}

TEST_F(Conditions, AWaitCountsFromWhenItWasFirstReached) {
  LimitStay("Guard", "S_WAIT", 100);
  Scripted guard([](Scripted& self) {
    if (Frame() >= 180) FleeWhenWeak(self);
  });
  guard.Run(200);
  EXPECT_THAT(Problems().at(0).message,
              HasSubstr("has waited 20 frames for `guard.health < 10`, which was first reached at frame 180"));
}

TEST_F(Conditions, AGuardClauseExplainsATransitionWithNoReason) {
  Scripted guard([](Scripted& self) {
    if (STATESCOPE_WHEN(self.sm, self.health >= 10)) return;
    self.Flee();
  });
  guard.Run(5);
  guard.health = 5;
  guard.Run(5);
  EXPECT_THAT(WhyOf("Guard"),
              AllOf(HasSubstr("When it asked for that:\n  self.health >= 10 ("), HasSubstr("was false: 5 >= 10\n")));
}

TEST_F(Conditions, BracketsInTheUsersOwnReasonsKeepThemApart) {
  Actor actor;
  EXPECT_FALSE(STATESCOPE_WHEN(actor.sm, Frame() > 5));
  for (int i = 0; i < 40; ++i) actor.Go(i % 2 == 0 ? ACT(S_WALK) : ACT(S_HURT), i == 21 ? "hit (lava)" : "hit (arrow)");
  EXPECT_THAT(Story(), HasSubstr("hit (lava)"));
}

TEST_F(Conditions, AStuckProblemQuotesThem) {
  LimitStay("Guard", "S_WAIT", 100);
  Scripted guard(FleeWhenWeak);
  guard.Run(400);
  guard.health = 40;
  guard.Run(501);
  EXPECT_THAT(Problems().at(0).message,
              EndsWith(" has waited 900 frames for `guard.health < 10`; the closest was 12."));
  guard.health = 0;
  guard.Run(5);
  EXPECT_THAT(Problems().at(0).message, AllOf(HasSubstr("was stuck"), EndsWith("; the closest was 12.")));
}

TEST_F(Conditions, RepeatsFoldThoughTheirValuesDiffer) {
  Actor actor;
  for (int i = 0; i < 200; ++i) {
    if (STATESCOPE_WHEN(actor.sm, i >= 0)) actor.Go(i % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP));
  }
  const std::string story = Story();
  EXPECT_LT(std::count(story.begin(), story.end(), '\n'), 6) << story;
}

TEST_F(Conditions, ARewindARollbackAndALookAheadLeaveWhatFinallyHappened) {
  Scripted guard(FleeWhenWeak);
  EnableRewind([&] { return guard; }, [&](const Scripted& saved) { guard = saved; });
  guard.health = 30;
  guard.Run(10);
  guard.health = 11;
  guard.Run(10);
  StepBack(15);
  guard.Run(1);
  EXPECT_THAT(WhyOf("Guard"), EndsWith("is false: 30 < 10; the closest was 30, at frame 1\n"));
  DisableRewind();
  Resume();
  guard.Run(5);

  Scripted saved = guard;
  guard.health = 12;
  guard.Run(3);
  {
    const Resimulation replay(3);
    guard = saved;
    guard.health = 20;
    guard.Run(3);
  }
  {
    const Unrecorded look_ahead;
    Scripted trial = guard;
    trial.health = 10;
    trial.Run(3);
  }
  guard.Run(30);
  EXPECT_THAT(WhyOf("Guard"), EndsWith("is false: 20 < 10; the closest was 20, at frame 11\n"));
}

TEST_F(Conditions, TheyComeBackAfterAMuteAndFromAnotherThread) {
  Scripted guard(FleeWhenWeak);
  Mute("Guard");
  guard.Run(5);
  Mute("Guard", false);
  for (int i = 0; i < 5 && BeginFrame(); ++i) std::thread([&] { guard.sm.Update(); }).join();
  EXPECT_THAT(WhyOf("Guard"), HasSubstr("is false: 12 < 10"));
}

TEST(ConditionsAndTheBudget, TheyNeverPushTransitionsOut) {
  const auto play = [](bool has_conditions) {
    const Context context({1 << 20});
    std::vector<Actor> actors(20);
    int steps = 0;
    for (int frame = 0; frame < 6000 && BeginFrame(); ++frame) {
      for (Actor& actor : actors) {
        if (has_conditions && STATESCOPE_WHEN(actor.sm, frame < 0)) continue;
        if (frame % 2 == 0) actor.sm.Goto(frame % 4 == 0 ? ACT(S_WALK) : ACT(S_JUMP), std::to_string(++steps));
        actor.sm.Update();
      }
    }
    const detail::History& history = TheHistory();
    if (has_conditions) {
      EXPECT_THAT(WhyOf("Actor #1"), HasSubstr("is false: 5999 < 0"));
      EXPECT_LT(history.machines.conditions.store.Bytes(), history.machines.conditions.store.Budget() + 1);
      const detail::Capture saved = detail::ParseCapture(FileHeader(detail::Layout::Saved) + EncodeHistory(history));
      EXPECT_EQ(ReadEverything(*saved.history), ReadEverything(history));
    }
    return detail::CountTotals(history);
  };
  const detail::Totals without = play(false);
  EXPECT_GT(without.lost, 0U);
  // The conditions' places are names, which take the room of a block or two.
  EXPECT_GE(play(true).kept + 2 * detail::Block::kMostEvents, without.kept);
}

}  // namespace
}  // namespace test
