// The history table and the story, once they have more rows than a page holds.
#include <random>

#include "base/erase_if.hpp"
#include "overlay/screen.hpp"

namespace test {
namespace {

// A hero who enters a state in every frame, in no pattern. Each reason has the frame's number, so it names its row.
class LongHistory : public Clean {
 protected:
  LongHistory() {
    m_screen.game = [this] { Play(1); };
  }

  void Play(int frames) {
    constexpr const char* kStates[] = {"Walk", "Run", "Jump", "Duck", "Swim", "Fall", "Rest"};
    for (; frames > 0 && BeginFrame(0.01); --frames) {
      m_state = (m_state + 1 + m_random() % 6) % std::size(kStates);
      m_hero.Enter(kStates[m_state], m_reason + std::to_string(Frame()));
    }
  }
  void Show(int frames) {
    Play(frames);
    m_screen.Draw(10);
  }
  void Scroll(float notches) {
    m_screen.Move(m_screen.Find("row ", 3).Centre());
    m_screen.Draw(2);
    m_screen.Wheel(notches);
    m_screen.Draw(2);
  }
  std::vector<std::string> Rows() const {
    std::vector<std::string> rows;
    for (const Screen::Shown& shown : m_screen.Texts()) {
      if (shown.text.rfind("row ", 0) == 0) rows.push_back(shown.text);
    }
    return rows;
  }
  void Stop() {
    Pause();
    m_screen.Draw(3);
  }

  Tracker m_hero{"Hero"};
  std::string m_reason = "row ";
  std::size_t m_state = 0;
  std::mt19937 m_random;
  Screen m_screen;
};

TEST_F(LongHistory, RowsThatAreBeingReadKeepStillHoweverManyArrive) {
  Show(900);
  Scroll(30);
  const std::vector<std::string> rows = Rows();
  ASSERT_GT(rows.size(), 10U);
  for (const int burst : {200, 3000}) {
    Show(burst);
    EXPECT_EQ(Rows(), rows);
  }
  EXPECT_THAT(m_screen.AllText(), HasSubstr("Rows up to frame 11"));
  Scroll(-400);
  Stop();
  EXPECT_EQ(Rows().back(), "row " + std::to_string(Frame()));
  EXPECT_THAT(m_screen.AllText(), Not(HasSubstr("Rows up to")));
}

TEST_F(LongHistory, LinesOfTheStoryThatAreBeingReadKeepStill) {
  const auto lines = [&] {
    std::vector<Screen::Shown> found = m_screen.Texts();
    detail::EraseIf(found, [](const Screen::Shown& shown) { return shown.text.find(": row ") == std::string::npos; });
    return found;
  };
  Show(1500);
  m_screen.Click("Story");
  m_screen.Draw(2);
  m_screen.Move(lines().at(3).box.Centre());
  m_screen.Wheel(10);
  m_screen.Draw(2);
  const std::string first = lines().at(0).text;
  for (const int burst : {200, 3000}) {
    Play(burst);
    m_screen.Draw(130);
    EXPECT_EQ(lines().at(0).text, first);
  }
  m_screen.Wheel(-400);
  Stop();
  EXPECT_THAT(lines().back().text, HasSubstr("row " + std::to_string(Frame())));
}

TEST_F(LongHistory, AClickedRowStaysInViewUntilTheUserGoesLive) {
  Show(1500);
  Scroll(0);
  m_screen.Click("row ", 10);
  const std::vector<std::string> rows = Rows();
  Show(2000);
  EXPECT_EQ(Rows(), rows);
  m_screen.Click("Go live");
  Stop();
  EXPECT_EQ(Rows().back(), "row " + std::to_string(Frame()));
}

TEST_F(LongHistory, ARollbackReplacesRowsThatAreBeingRead) {
  Show(1500);
  m_screen.game = [] {};
  const Tracker saved = m_hero;
  Show(8);
  Scroll(1);
  const std::string frame = std::to_string(Frame() - 7);
  ASSERT_THAT(Rows(), Contains("row " + frame));
  {
    const Resimulation again(8);
    m_hero = saved;
    m_reason = "row again ";
    Play(8);
  }
  m_screen.Draw(10);
  EXPECT_THAT(Rows(), AllOf(Contains("row again " + frame), Not(Contains("row " + frame))));
}

TEST_F(LongHistory, UnfoldingReachesAnOlderPage) {
  for (int round = 0; round < 1300; ++round) {
    for (int step = 0; step < 12; ++step) {
      BeginFrame(0.01);
      m_hero.Enter("Climb" + std::to_string(1 + step % 4));
    }
    for (int frame = 0; frame < 5 + round % 30; ++frame) BeginFrame(0.01);
    Play(1);
    for (int frame = 0; frame < 20 + round % 30; ++frame) BeginFrame(0.01);
  }
  Stop();
  m_screen.Click("Older");
  m_screen.Draw(2);
  ASSERT_THAT(m_screen.AllText(), HasSubstr("12 steps"));
  m_screen.Click("View");
  m_screen.Click("Fold loops");
  m_screen.Draw(2);
  EXPECT_THAT(m_screen.AllText(), Not(HasSubstr("12 steps")));
}

TEST_F(LongHistory, OlderGoesWhenARewindLeavesLessThanAPage) {
  EnableRewind([this] { return m_hero; }, [this](const Tracker& saved) { m_hero = saved; });
  Show(1100);
  ASSERT_THAT(m_screen.AllText(), HasSubstr("Older"));
  StepBack(500);
  BeginFrame(0.01);
  Resume();
  m_screen.Draw(10);
  EXPECT_THAT(m_screen.AllText(), Not(HasSubstr("Older")));
  DisableRewind();
}

TEST_F(LongHistory, OlderGoesWhenMachinesLeaveTheFilter) {
  std::vector<Actor> crowd(1200);
  for (Actor& actor : crowd) actor.sm.GotoNow(ACT(S_IDLE));
  Show(0);
  m_screen.Click("Filter");
  m_screen.Type("idle");
  m_screen.Move({0, 0});
  m_screen.Draw(10);
  ASSERT_THAT(m_screen.AllText(), HasSubstr("Older"));
  for (std::size_t i = 100; i < crowd.size(); ++i) crowd[i].sm.GotoNow(ACT(S_WALK));
  m_screen.Draw(10);
  EXPECT_THAT(m_screen.AllText(), Not(HasSubstr("Older")));
}

}  // namespace
}  // namespace test
