#include "analysis/hint_text.hpp"
#include "captures/checkpoint.hpp"
#include "reading/open.hpp"
#include "support/actor.hpp"
#include "views/hint_rules.hpp"

namespace test {
namespace {

class Hinting : public Clean {
 protected:
  static void Wait(int frames) {
    for (int i = 0; i < frames; ++i) BeginFrame(1.0 / 60);
  }
  // Enters each state in turn, and stays that many frames.
  void Play(int rounds, std::initializer_list<std::pair<const char*, int>> steps) {
    for (int round = 0; round < rounds; ++round) {
      for (const auto& [state, frames] : steps) {
        m_dog.Enter(state, {}, {"", 0});
        Wait(frames);
      }
    }
  }
  static std::vector<std::string> Sentences() {
    EXPECT_THAT(Problems(), IsEmpty());
    std::vector<std::string> sentences;
    for (const statescope::Problem& hint : Hints()) sentences.push_back(hint.message);
    return sentences;
  }

  Tracker m_dog{"Dog"};
};

TEST_F(Hinting, AStayFarPastTheUsualOnesGivesItsEvidence) {
  Play(3, {{"Rest", 100}, {"Bark", 20}, {"Rest", 50}, {"Bark", 25}});
  Play(1, {{"Rest", 100}, {"Bark", 300}});
  EXPECT_THAT(Sentences(), IsEmpty());
  Wait(100);
  EXPECT_THAT(Sentences(), ElementsAre("Dog may be stuck in Bark: it has been there for 400 frames, from frame 685. "
                                       "6 other stays took 20 to 25 frames. One way out is to Rest."));
  EXPECT_EQ(Hints()[0].kind, ProblemKind::Stuck);
  Play(1, {{"Rest", 1}});
  EXPECT_THAT(Sentences(), ElementsAre(StartsWith("Dog may have been stuck in Bark: it was there for 400 frames")));
}

TEST_F(Hinting, AnEarlierPauseDoesNotMakeALongStayUsual) {
  Play(5, {{"Rest", 100}, {"Bark", 20}});
  for (int i = 0; i < 200; ++i) BeginFrame(0.0);
  Play(1, {{"Rest", 100}, {"Bark", 1500}});
  EXPECT_THAT(Sentences(), ElementsAre(HasSubstr("5 other stays took 20 frames")));
}

TEST_F(Hinting, AnEndlessStayComesBeforeDithering) {
  Play(1, {{"Rest", 100}, {"Eat", 100}, {"Rest", 100}});
  Play(30, {{"Eat", 5}, {"Rest", 5}});
  Play(5, {{"Bark", 20}, {"Run", 90}});
  Play(1, {{"Bark", 1000}});
  EXPECT_THAT(Sentences(), ElementsAre(HasSubstr("stuck in Bark"), HasSubstr("dithering between")));
}

TEST_F(Hinting, AnIdleMarkALimitOrADismissalSettlesIt) {
  Play(5, {{"Rest", 100}, {"Bark", 20}});
  Wait(400);
  const detail::HintEntry hint = detail::FindHints(TheHistory()).at(0);
  EXPECT_EQ(CodeFor(LimitRuleFor(TheHistory(), hint)), R"(statescope::LimitStay("Dog", "Bark", 40);)");
  EXPECT_EQ(CodeFor(IdleRuleFor(TheHistory(), hint)), R"(statescope::MarkIdle("Dog", "Bark");)");
  DismissHints("dog", "bark");
  EXPECT_THAT(Sentences(), IsEmpty());
  LimitStay("Dog", "Bark", 40);
  EXPECT_THAT(Problems(), SizeIs(1));
}

TEST_F(Hinting, ACaptureKnowsWhetherAManagerStillRanWhenItEnded) {
  {
    Actor runs("Runs");
    Actor rests("Rests");
    for (const int frames : {10, 20, 30, 1000}) {
      runs.Go(ACT(S_IDLE));
      runs.Run(5);
      rests.sm.GotoNow(frames == 1000 ? ACT(S_WALK) : ACT(S_HURT));
      runs.Go(ACT(S_WALK));
      runs.Run(frames - 1);
    }
  }
  const detail::Capture capture =
      detail::ParseCapture(detail::FileHeader(detail::Layout::Saved) + detail::EncodeHistory(TheHistory()));
  ASSERT_THAT(Sentences(),
              ElementsAre(AllOf(StartsWith("Runs may have been stuck in S_WALK"), Not(HasSubstr("more")))));
  EXPECT_EQ(ListHints(*capture.history).at(0).message, Sentences()[0]);
}

TEST(HintCode, QuotesAnyName) {
  EXPECT_EQ(detail::CodeFor({detail::RuleKind::DismissHints, "a\"b\\", "c\n1", 1}),
            R"(statescope::DismissHints("a\"b\\", "c\0121");)");
}

TEST_F(Hinting, AMachineThatIsUnusedOrAsleepOrWaitsForAMenuIsNoHint) {
  Tracker unused("Dog");
  unused.Enter("Bark");
  Play(5, {{"Rest", 100}, {"Bark", 20}});
  for (int i = 0; i < 2000; ++i) BeginFrame(0.0);
  Play(1, {{"Rest", 100}, {"Bark", 0}});
  for (int timer = 0; timer < 5 && BeginFrame(1.0 / 60); ++timer) EXPECT_FALSE(STATESCOPE_WHEN(m_dog, timer > 20));
  Wait(1000);
  EXPECT_THAT(Sentences(), IsEmpty());
}

TEST_F(Hinting, InATypeThatSleepsOnlyAMachineThatShowsThatItRunsIsAHint) {
  std::vector<Tracker> sleepers(3, Tracker("Dog"));
  for (Tracker& sleeper : sleepers) sleeper.Enter("Rest");
  Play(5, {{"Rest", 30}, {"Bark", 20}});
  Wait(1000);
  EXPECT_THAT(Sentences(), IsEmpty());
  Play(2000, {{"Bark", 1}});
  EXPECT_THAT(Sentences(), ElementsAre(HasSubstr("stuck in Bark: it has been there for 3,020 frames")));
}

TEST_F(Hinting, SlowDitheringIsCountedExactlyOverALongRun) {
  const Context small({1});
  Tracker cat("Cat");
  for (int i = 0; i < 100001; ++i) {
    cat.Enter(i % 2 == 0 ? "Asleep" : "Awake", {}, {"", 0});
    Wait(4);
  }
  EXPECT_THAT(Sentences(), ElementsAre("Cat may be dithering between Awake and Asleep: 100,000 changes in 400,000 "
                                       "frames, from frame 0."));
}

TEST_F(Hinting, PicturesAndBurstsOfFireAreNoDithering) {
  Play(200, {{"Glow", 6}, {"GlowB", 6}});
  Play(3, {{"Ready", 200}, {"Fire", 4}});
  Play(100, {{"Ready", 4}, {"Fire", 4}});
  EXPECT_THAT(Sentences(), IsEmpty());
}

TEST_F(Hinting, AStayThatIsFarTooShortIsComparedWithThoseThatEndTheSameWay) {
  Play(25, {{"Rest", 50}, {"Bite", 30}});
  Play(1, {{"Rest", 50}, {"Bite", 2}, {"Hurt", 20}});
  EXPECT_THAT(Sentences(), IsEmpty());
  Play(1, {{"Bite", 2}, {"Rest", 50}});
  EXPECT_THAT(Sentences(), ElementsAre("Dog may have left Bite too soon: it was there for 2 frames, from frame 2072. "
                                       "25 other stays that led to Rest took 30 frames."));
}

TEST_F(Hinting, AChangeThatAnotherLineKeepsUndoing) {
  Play(1, {{"Rest", 20}, {"Jump", 20}, {"Ground", 20}});
  for (int i = 0; i < 3; ++i) {
    m_dog.Enter("Jump");
    m_dog.Enter("Ground");
    Wait(20);
  }
  EXPECT_THAT(Sentences(), ElementsAre(AllOf(HasSubstr("entered Jump (hints_test.cpp:"),
                                             EndsWith("within one frame, 3 times, first at frame 60."))));
}

TEST_F(Hinting, AnAnimationThatAlwaysPlayedOnceAndNowGoesRound) {
  for (int i = 0; i < 11; ++i) {
    Play(3, {{"Walk1", 20}, {"Walk2", 20}});
    Play(1, {{"Attack1", 20}, {"Attack2", 20}});
  }
  Play(100, {{"Walk1", 20}, {"Walk2", 20}});
  EXPECT_THAT(Sentences(), IsEmpty());
  Play(30, {{"Attack1", 20}, {"Attack2", 20}});
  EXPECT_THAT(Sentences(), ElementsAre(HasSubstr("it went round Attack for 1,200 frames")));
}

}  // namespace
}  // namespace test
