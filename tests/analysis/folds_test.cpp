// What is shown as one thing, and what is not.
#include "analysis/census.hpp"
#include "history/stays.hpp"
#include "support/actor.hpp"
#include "support/read_everything.hpp"
#include "views/event_page.hpp"

namespace test {
namespace {

class Folding : public Clean {
 protected:
  static void Play(Tracker& machine, int rounds, std::initializer_list<const char*> states, int frames = 4) {
    for (int round = 0; round < rounds; ++round) {
      for (const char* state : states) {
        machine.Enter(state, {}, {"", 0});
        for (int i = 0; i < frames; ++i) BeginFrame(0.03);
      }
    }
  }

  static std::string Told(const detail::StoryOptions& options) {
    return StoryText(TellStory(TheHistory(), TheHistory().machines.InOrder(), options));
  }

  Tracker m_imp{"Imp"};
};

TEST_F(Folding, ALoopOrARunThatPlaysThroughIsOneLineAndOneNode) {
  for (int i = 0; i < 2; ++i) {
    Play(m_imp, 12, {"RUN1", "RUN2", "RUN3"});
    Play(m_imp, 1, {"HIT", "HIT2"});
  }
  EXPECT_EQ(Story(),
            "  0  Imp started in RUN \xC3\x97"
            "12\n144  Imp left RUN after 144 frames for HIT\n"
            "152  Imp left HIT after 8 frames for RUN \xC3\x97"
            "12\n296  Imp left RUN after 144 frames for HIT\n");
  const detail::Graph graph = BuildGraph(TheHistory(), {&LogOf(m_imp)}, detail::Folds(TheHistory()));
  ASSERT_THAT(graph.nodes, SizeIs(2));
  EXPECT_EQ(graph.nodes[0].label, "RUN");
  EXPECT_EQ(graph.nodes[0].longest, 144U);
  EXPECT_THAT(Told({{}, false}), HasSubstr("left RUN1 after 4 frames for RUN2"));
  EXPECT_THAT(Told({{100, 150}}), StartsWith("100  Imp was already in RUN\n144  Imp left RUN after 144 frames"));
  EXPECT_THAT(Transitions(), SizeIs(76));
}

TEST_F(Folding, StepsThatRanOnceOrTakeLongOrFlapStayApart) {
  Play(m_imp, 1, {"S_STEP1", "S_STEP2", "S_STEP3"});
  Play(m_imp, 2, {"PHASE1", "PHASE2"}, 100);
  Play(m_imp, 20, {"LEFT", "RIGHT"}, 1);
  EXPECT_THAT(Story(), AllOf(HasSubstr("for S_STEP2"), HasSubstr("for PHASE2"), HasSubstr("went round")));
}

TEST_F(Folding, PicturesWithNoNumbersAndAWaitByReentryFoldToo) {
  Play(m_imp, 9, {"DIM", "LIT", "BRIGHT"});
  for (int i = 0; i < 2; ++i) {
    Play(m_imp, 30, {"GUN"}, 1);
    Play(m_imp, 1, {"GUN1", "GUN2"});
  }
  EXPECT_THAT(Story(), AllOf(StartsWith("  0  Imp started in DIM loop \xC3\x97"
                                        "9\n"),
                             HasSubstr("left GUN after 30 frames for GUN1-2\n")));
}

TEST_F(Folding, AStuckStayEndsTheFoldAndAReasonDoesNot) {
  LimitStay("Imp", "IDLE", 400);
  for (int i = 0; i < 25; ++i) {
    m_imp.Enter(i % 2 == 0 ? "IDLE" : "WALK", "timer", {"", 0});
    for (int frame = 0; frame < (i < 24 ? 8 : 600); ++frame) BeginFrame(0.03);
  }
  EXPECT_THAT(Problems(), SizeIs(1));
  EXPECT_THAT(Story(), AllOf(HasSubstr("192  Imp stopped going round IDLE loop, and stayed in IDLE"),
                             Not(HasSubstr("re-entered"))));
}

TEST_F(Folding, AShortLifeWithAnotherReasonStandsOut) {
  for (int i = 0; i < 20; ++i) {
    Tracker bullet("Bullet");
    Play(bullet, 1, {"FLY"});
    bullet.Enter("HIT", i == 7 ? "own player" : "wall");
  }
  EXPECT_THAT(Story(), AllOf(HasSubstr("own player"), HasSubstr("19 Bullet machines")));
}

TEST_F(Folding, ANumberMayStandInsideTheName) {
  for (int i = 0; i < 2; ++i) {
    Play(m_imp, 1, {"pose_45_turn", "pose_46_turn", "pose_47_turn"});
    Play(m_imp, 1, {"pose_16_jump_1", "pose_17_jump_2"});
  }
  EXPECT_THAT(Story(), HasSubstr("left pose_turn after 12 frames for pose_jump\n"));
}

TEST_F(Folding, ShortLivesThatAreAlikeShareASentenceUntilOneDiffers) {
  std::vector<Tracker> rocks;
  for (int i = 0; i < 20; ++i) rocks.emplace_back("Rock").Enter("Still");
  for (int i = 0; i < 8; ++i) {
    Tracker puff("Puff");
    Play(puff, 1, {"PUFF1", "PUFF2", i == 5 ? "SPARK" : "GONE"});
  }
  const std::string story = Story();
  EXPECT_THAT(story, AllOf(HasSubstr("20 machines started"),
                           HasSubstr("21 machines never changed state, or only looped: Rock (20), Imp (1)"),
                           HasSubstr("7 Puff machines came and went until frame 96, through PUFF -> GONE"),
                           HasSubstr("Puff #6 left PUFF after 8 frames for SPARK")));
  EXPECT_EQ(std::count(story.begin(), story.end(), '\n'), 6);
  EXPECT_THAT(Story("Rock #3"), HasSubstr("started in Still"));
}

TEST_F(Folding, TheStoryCanShowTheValuesThatChangedWithATransition) {
  m_imp.Watch("ammo", 3);
  m_imp.Watch("health", 60);
  Play(m_imp, 1, {"RUN"});
  m_imp.Watch("health", 45);
  Play(m_imp, 1, {"HIT"});
  EXPECT_THAT(Told({{}, true, true}), EndsWith("for HIT [health 60 -> 45]\n"));
}

TEST_F(Folding, AStayWithRepeatsIsOnePlainStay) {
  for (const auto& [state, frames] :
       {std::pair("Idle", 100), {"Jump", 3}, {"Fall", 1}, {"Jump", 2}, {"Fall", 1}, {"Idle", 20}}) {
    for (int frame = 0; frame < frames; ++frame) {
      m_imp.Enter(state, frame == 0 ? "input" : frame % 2 == 0 ? "still" : "", {"", 0});
      BeginFrame(0.03);
    }
  }
  EXPECT_THAT(Story(), AllOf(HasSubstr("left Idle after 100 frames for Jump: input"), Not(HasSubstr("\xC3\x97"))));
  std::vector<std::string> rows;
  for (const detail::EventRow& row : FindEvents(TheHistory(), {}, detail::Folds(TheHistory())).rows)
    rows.push_back(RowText(TheHistory(), row));
  EXPECT_THAT(rows, ElementsAre("0\tImp\t\tIdle\t\tinput\t", "100\tImp\tIdle\tJump\t100\tinput\t",
                                "103\tImp\tJump\tFall\t3\tinput\t", "104\tImp\tFall\tJump\t1\tinput\t",
                                "106\tImp\tJump\tFall\t2\tinput\t", "107\tImp\tFall\tIdle\t1\tinput\t"));
}

TEST_F(Folding, RepeatsAddNoRoundsToAFold) {
  Play(m_imp, 6, {"RUN1", "RUN2"});
  Play(m_imp, 6, {"RUN1", "RUN1", "RUN2"});
  EXPECT_EQ(Story(),
            "0  Imp started in RUN \xC3\x97"
            "12\n");
}

TEST_F(Folding, WhatWasLearnedOfALongStayGivesTheSameAnswerAsReadingItAll) {
  detail::Folds kept;
  const auto expect_stay_of = [&](std::size_t visits) {
    detail::Folds earlier = std::exchange(kept, detail::Folds(TheHistory()));
    kept.LearnFrom(earlier);
    for (const detail::Folds& folds : {kept, detail::Folds(TheHistory())})
      EXPECT_EQ(StayFrom(TheHistory(), folds, LogOf(m_imp), 0, LogOf(m_imp).visits.size()).count, visits);
    StayFrom(TheHistory(), kept, LogOf(m_imp), 0, LogOf(m_imp).visits.size());
  };
  Play(m_imp, 100, {"RUN1", "RUN2", "RUN3"});
  expect_stay_of(300);
  Play(m_imp, 10, {"RUN1", "RUN2", "RUN3"});
  expect_stay_of(330);
  for (int i = 0; i < 100; ++i) BeginFrame(0.03);
  expect_stay_of(329);
  Play(m_imp, 1, {"HIT"});
  expect_stay_of(330);
}

TEST_F(Folding, RepeatsThatFillWholeBlocksAreStillOneStay) {
  Play(m_imp, 1, {"SLEEP"});
  Play(m_imp, 500, {"WAIT"}, 1);
  Play(m_imp, 500, {"WALK"}, 1);
  const detail::History& history = TheHistory();
  for (std::size_t visit = 1; visit <= 1000; ++visit) {
    ASSERT_EQ(FirstOfStay(history, LogOf(m_imp), visit), visit <= 500 ? 1U : 501U);
    ASSERT_EQ(FirstAfterStay(history, LogOf(m_imp), visit), visit <= 500 ? 501U : 1001U);
  }
  EXPECT_EQ(StayFrom(history, detail::Folds(history), LogOf(m_imp), 1, 1001).count, 500U);
}

}  // namespace
}  // namespace test
