// Reading a crowd.
#include "overlay/screen.hpp"

namespace test {
namespace {

class Crowd : public Clean {
 protected:
  // Forty monsters stand about, two of them fight, and shots come and go.
  Crowd() {
    for (int frame = 0; frame < 500 && BeginFrame(0.03); ++frame) {
      for (int id = 0; id < 40; ++id) {
        const bool fights = (id == 30 && frame >= 100) || (id == 7 && frame >= 200);
        const char* const state = !fights ? "STAND" : id == 7 && frame % 100 >= 80 ? "BITE" : "RUN";
        Observe("Imp", id, state + std::to_string(1 + frame / 4 % 2));
      }
      frame % 20 < 10 ? void(Observe("Shot", frame / 20, "FLY")) : EndObserved("Shot", frame / 20);
    }
    Pause();
    BeginFrame();
    m_screen.Draw(3);
  }

  std::string Text() {
    m_screen.Move({0, 0});
    m_screen.Draw(2);
    return m_screen.AllText();
  }
  void Choose(const char* entry) {
    m_screen.Click("View");
    m_screen.Click(entry);
    m_screen.Draw(2);
  }

  Screen m_screen;
};

TEST_F(Crowd, ThoseThatActComeFirstWithTheirLoopsFoldedUntilClicked) {
  EXPECT_THAT(Text(), AllOf(HasSubstr("\nRUN \xC3\x97"
                                      "50\n"),
                            HasSubstr("Shot (25 alike)\nFLY\n"), HasSubstr("38 never changed\nImp (38)\n")));
  EXPECT_LT(m_screen.Find("Imp #7").top, m_screen.Find("Imp #30").top);
  m_screen.Click(
      "RUN \xC3\x97"
      "50");
  EXPECT_THAT(Text(), Not(HasSubstr("RUN \xC3\x97"
                                    "50")));
}

TEST(LargeCrowd, TheListAndTheSearchKeepUpWithTheRunningGame) {
  const Context context;
  std::vector<Actor> crowd(1500);
  for (Actor& actor : crowd) actor.sm.GotoNow(ACT(S_IDLE));
  Screen screen;
  screen.game = [] { BeginFrame(0.01); };
  screen.Draw(3);
  screen.Click("Search history");
  screen.Type("zebra");
  Tracker keeper("Keeper");
  keeper.Enter("Resting");
  screen.Draw();
  keeper.Enter("Chasing", "saw a zebra");
  screen.Draw(6);
  EXPECT_THAT(screen.AllText(), HasSubstr("saw a zebra"));
  EXPECT_LT(screen.Find("Keeper").top, screen.Find("1,500 never changed").top);
  screen.Draw(10);
  EXPECT_THAT(screen.AllText(), HasSubstr("1,502 transitions kept"));
}

TEST(LargeCrowd, TheStoryOfOneMachineDoesNotWaitForTheCrowd) {
  const Context context;
  std::vector<Actor> crowd(1500);
  for (Actor& actor : crowd) actor.sm.GotoNow(ACT(S_IDLE));
  Tracker keeper("Keeper");
  keeper.Enter("Resting");
  BeginFrame(0.01);
  keeper.Enter("Waking");
  Screen screen;
  screen.game = [] { BeginFrame(0.01); };
  screen.Draw(3);
  screen.Click("Keeper");
  screen.Click("Story");
  for (const char* state : {"Chasing", "Eating"}) {
    keeper.Enter(state);
    screen.Draw(2);
    EXPECT_THAT(screen.AllText(), AllOf(HasSubstr("The story of Keeper"), HasSubstr(std::string(" for ") + state)));
  }
}

TEST(LargeCrowd, OlderIsOfferedOnlyOnceAWholePageIsFull) {
  const Context context;
  std::vector<Actor> crowd(400);
  for (Actor& actor : crowd) actor.sm.GotoNow(ACT(S_IDLE));
  Screen screen;
  screen.game = [] { BeginFrame(0.01); };
  screen.Draw(8);
  EXPECT_THAT(screen.AllText(), Not(HasSubstr("Older")));
  for (const Actor::State state : {ACT(S_WALK), ACT(S_JUMP)}) {
    for (Actor& actor : crowd) actor.sm.GotoNow(state);
  }
  screen.Draw(8);
  EXPECT_THAT(screen.AllText(), HasSubstr("Older"));
}

TEST_F(Crowd, TheViewMenuSortsHidesAndUnfolds) {
  Choose("Newest first");
  EXPECT_LT(m_screen.Find("Imp #30").top, m_screen.Find("Imp #7").top);
  Choose("Busiest first");
  EXPECT_GT(m_screen.Find("Imp #30").top, m_screen.Find("Imp #7").top);
  Choose("Hide machines that never changed");
  EXPECT_THAT(Text(), Not(HasSubstr("never changed")));
  Choose("Fold loops");
  EXPECT_THAT(Text(), Not(HasSubstr("\nRUN\n")));
  Choose("Only machines with a problem");
  EXPECT_THAT(Text(), HasSubstr("The View menu hides every machine."));
}

TEST_F(Crowd, OneFilterServesEveryList) {
  m_screen.Click("Imp #30");
  m_screen.Click("Filter");
  m_screen.Type("#30");
  EXPECT_THAT(Text(), AllOf(HasSubstr("100 steps to frame 497"), Not(HasSubstr("Shot")), Not(HasSubstr("Imp #7"))));
}

TEST_F(Crowd, OneFaultIsOneEntryThatStepsThroughEveryMachine) {
  std::vector<Actor> actors(100);
  for (Actor& actor : actors) {
    actor.sm.Goto(ACT(S_JUMP));
    actor.sm.GotoNow(ACT(S_HURT));
  }
  m_screen.Draw(2);
  m_screen.Click("Problems (1)");
  EXPECT_THAT(Text(), HasSubstr("100"));
  m_screen.Click("Previous");
  EXPECT_THAT(Text(), HasSubstr("100 of 100"));
  EXPECT_TRUE(IsSelected(actors[99].sm));
  m_screen.Click("Next", 1);
  EXPECT_TRUE(IsSelected(actors[0].sm));
}

}  // namespace
}  // namespace test
