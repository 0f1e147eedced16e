#include "overlay/running_game.hpp"
#include "reading/open.hpp"
#include "support/folder.hpp"

namespace test {
namespace {

using OverlayControls = RunningGame;

TEST_F(OverlayControls, StepRunsOneFrameAndRepeatsWhileHeld) {
  m_screen.Click("Step");
  EXPECT_EQ(Frame(), 301U);
  m_screen.Click("Step 10");
  m_screen.Draw(20);
  EXPECT_EQ(Frame(), 311U);
  m_screen.Move(m_screen.Find("Step").Centre());
  m_screen.Hold(true);
  for (int frame = 0; frame < 60; ++frame) {
    ASSERT_FALSE(ImGui::IsAnyItemActive()) << "many games would drop their keys";
    m_screen.Draw();
  }
  EXPECT_GT(Frame(), 320U);
  m_screen.Hold(false);
  const std::uint64_t released_in = Frame();
  m_screen.Draw(30);
  EXPECT_EQ(Frame(), released_in);
}

TEST_F(OverlayControls, TheBackKeySaysWhyItCannotGoBack) {
  m_screen.Press(ImGuiKey_PageUp);
  EXPECT_THAT(Text(), HasSubstr("has not called EnableRewind"));
  m_screen.Press(ImGuiKey_PageDown);
  EXPECT_THAT(Text(), Not(HasSubstr("EnableRewind")));
}

TEST_F(OverlayControls, AMenuIsWideEnoughForItsSubmenusTitleAndArrow) {
  Actor brief("A");
  brief.Go(ACT(S_HURT));
  m_screen.Draw(3);
  m_screen.RightClick("S_HURT");
  const ImGuiWindow& menu = *ImGui::GetCurrentContext()->OpenPopupStack.back().Window;
  EXPECT_LT(m_screen.Find("Break on a short or long stay").right + ImGui::GetFontSize(), menu.WorkRect.Max.x);
}

TEST_F(OverlayControls, NextChangeRunsUntilTheSelectedMachineMoves) {
  m_screen.Click("Guard 2");
  m_screen.Click("Run to change");
  Guard(0).sm.Goto(ACT(S_HURT));
  m_screen.Draw(10);
  EXPECT_FALSE(IsPaused());
  Guard(1).sm.Goto(ACT(S_HURT));
  EXPECT_THAT(Text(), HasSubstr("Paused: Guard 2 entered S_HURT"));
}

TEST_F(OverlayControls, SlowMotion) {
  m_screen.Click("Speed");
  m_screen.Click("1/10 speed");
  Resume();
  m_screen.Draw(100);
  EXPECT_NEAR(static_cast<double>(Frame()), 310, 1);
}

TEST_F(OverlayControls, ARightClickSetsABreakpointAndTheToolbarNamesIt) {
  m_screen.RightClick("S_JUMP");
  m_screen.Click("Break when any Actor enters S_JUMP");
  Resume();
  Guard(0).sm.Goto(ACT(S_JUMP));
  EXPECT_THAT(Text(), AllOf(HasSubstr("Paused by breakpoint: Guard 1 requested S_JUMP"), HasSubstr("Breakpoints (1)")));
  m_screen.Click("Breakpoints");
  EXPECT_THAT(Text(), HasSubstr("1 hit\n"));
  m_screen.Click("Remove");
  EXPECT_THAT(TheControls().breakpoints.List(), IsEmpty());
}

TEST_F(OverlayControls, AWatchBreaksAtABound) {
  m_screen.Click("Guard 2");
  m_screen.RightClick("health");
  m_screen.Click("Break when Guard 2: health falls below 100");
  Resume();
  Guard(1).sm.Watch("health", 99);
  EXPECT_THAT(Text(), HasSubstr("health became 99"));
}

TEST_F(OverlayControls, AClosedOverlayStillSaysWhyTheGameIsPaused) {
  bool open = false;
  m_screen.ui = [&] { ShowInspector(&open); };
  EXPECT_EQ(Text(), "") << "the game's own pause needs no notice";
  Resume();
  BreakOnEnter("Guard 1", "S_HURT");
  Guard(0).sm.Goto(ACT(S_HURT));
  m_screen.Draw(2);
  EXPECT_THAT(Text(), HasSubstr("Guard 1 requested S_HURT"));
  m_screen.Click("Inspect");
  EXPECT_TRUE(open);
}

TEST_F(OverlayControls, APauseEndsWhenTheOverlayThatBeganItIsNoLongerDrawn) {
  Resume();
  m_screen.Draw();
  m_screen.Click("Pause");
  m_screen.ui = [] {};
  while (!BeginFrame()) m_screen.Draw();
  EXPECT_FALSE(IsPaused());
}

TEST_F(OverlayControls, FreezeStepAloneAndForce) {
  m_screen.Click("Guard 1");
  m_screen.Click("Freeze");
  Guard(0).calls.clear();
  Resume();
  EXPECT_THAT(Text(), HasSubstr("frozen"));
  m_screen.Click("Step alone");
  EXPECT_EQ(Guard(0).calls, "i");
  m_screen.Click("Force");
  const std::vector<Screen::Shown>& texts = m_screen.Texts();
  const auto in_menu = [&](const Screen::Shown& each) {
    return each.window != texts[0].window && each.text == "S_JUMP";
  };
  m_screen.Click(std::find_if(texts.begin(), texts.end(), in_menu)->box.Centre());
  EXPECT_EQ(Guard(0).calls, "iJ");
}

TEST_F(OverlayControls, SaveCaptureWritesAFileAndNamesIt) {
  const Folder folder;
  const WorkingIn inside(folder);
  Select(Guard(1).sm);
  m_screen.Click("Save capture");
  m_screen.Draw(3);
  m_screen.Type("he fled");
  m_screen.Click("Write file");
  EXPECT_THAT(Text(), HasSubstr("-frame300.statescope"));
  ASSERT_EQ(folder.FileCount(), 1);
  const detail::Bookmark bookmark =
      detail::OpenCapture(std::filesystem::directory_iterator(".")->path().u8string()).history->facts.bookmark;
  EXPECT_EQ(std::tuple(bookmark.note, bookmark.machine, bookmark.cursor),
            std::tuple("he fled", LogOf(Guard(1).sm).id, detail::EndOf(300)));
}

TEST_F(OverlayControls, ADisabledControlSaysWhy) {
  m_screen.Move(m_screen.Find("Back").Centre());
  EXPECT_THAT(Text(), HasSubstr("has not called EnableRewind"));
  const Tracker lamp("Lamp");
  Select(lamp);
  m_screen.Draw(2);
  m_screen.Move(m_screen.Find("Freeze").Centre());
  EXPECT_THAT(Text(), HasSubstr("only observed"));
}

class OverlayRewind : public RunningGame {
 protected:
  void SetUp() override {
    EnableRewind([this] { return m_guards; }, [this](const std::vector<Actor>& saved) { m_guards = saved; });
    PlayThePast();
  }
};

TEST_F(OverlayRewind, BackGoesOneFrameAndRewindToHereLandsBeforeTheRequest) {
  m_screen.Click("Back");
  EXPECT_EQ(Frame(), 299U);
  m_screen.RightClick("found a ledge");
  m_screen.Click("Rewind to here");
  EXPECT_EQ(Frame(), 199U);
  EXPECT_TRUE(Guard(1).sm.Is(ACT(S_WALK)) && !Guard(1).sm.HasNext());
  EXPECT_THAT(Text(), AllOf(HasSubstr("found a ledge"), HasSubstr("Frame 199 of 300")));
}

TEST_F(OverlayRewind, NoButtonMovesWhenTheGamesStateChanges) {
  const auto places = [&] {
    m_screen.Draw(3);
    std::vector<float> corners;
    for (const char* const label :
         {"Back", "Forward", IsPaused() ? "Resume" : "Pause", "Step", "Step 10", "Run to change", "Go live", "Save"}) {
      const detail::Box box = m_screen.Find(label);
      corners.insert(corners.end(), {box.left, box.top, box.right});
    }
    return corners;
  };
  BreakOnEnter("Guard 1", "S_HURT");
  for (const float width : {300.0F, 620.0F, 800.0F, 1200.0F}) {
    ImGui::GetIO().DisplaySize.x = width;
    const std::vector<float> paused = places();
    m_screen.Press(ImGuiKey_PageUp);
    EXPECT_EQ(places(), paused) << "in the past, at " << width;
    Resume();
    TheControls().Run(detail::Command::Of(detail::CommandKind::SlowMotion, 2), detail::Origin::Overlay);
    EXPECT_EQ(places(), paused) << "in slow motion, at " << width;
    TheControls().Run(detail::Command::Of(detail::CommandKind::SlowMotion, 1), detail::Origin::Overlay);
    Guard(0).sm.Goto(ACT(S_HURT));
    EXPECT_EQ(places(), paused) << "at a breakpoint, at " << width;
    EXPECT_THAT(Text(), HasSubstr("Paused by break"));
  }
}

TEST_F(OverlayRewind, TheWheelOverStepGoesForwardsAndBack) {
  m_screen.Move(m_screen.Find("Step").Centre());
  for (const float notches : {-1.0F, -0.5F, -0.5F}) m_screen.Wheel(notches);
  EXPECT_EQ(Frame(), 302U);
  m_screen.Wheel(1);
  EXPECT_EQ(Frame(), 301U);
}

TEST_F(OverlayRewind, TheWheelOverStepLosesNoNotch) {
  m_screen.Move(m_screen.Find("Step").Centre());
  for (const float notches : {-3.0F, -2.0F}) m_screen.Wheel(notches);
  m_screen.Draw(5);
  EXPECT_EQ(Frame(), 305U);
  m_screen.Wheel(4);
  EXPECT_EQ(Frame(), 301U);
  m_screen.Wheel(-2);
  EXPECT_EQ(Frame(), 303U);
}

TEST(OverlayClock, ShowsSecondsOnlyWhereTheGamePassesItsTime) {
  for (const bool passes_time : {true, false}) {
    const Context context;
    for (int frame = 0; frame < 150; ++frame) passes_time ? BeginFrame(0.5) : BeginFrame();
    Screen screen;
    screen.Draw(2);
    EXPECT_THAT(screen.AllText(), HasSubstr(passes_time ? "Frame 150\n75.00 s\n" : "Frame 150\nGo live"));
  }
}

TEST(OverlaySettings, BreakpointsSurviveARestart) {
  const Folder folder;
  for (const bool first_run : {true, false}) {
    const Context context;
    Screen screen({{1200, 700}, 1, folder / "imgui.ini"});
    Actor guard("門番##%s%n");
    guard.Go(ACT(S_JUMP));
    screen.Draw(3);
    if (first_run) {
      BreakOnEnter("set in code", "S_HURT");
      screen.RightClick("S_JUMP");
      screen.Click("Break when 門番##%s%n enters S_JUMP");
      continue;
    }
    EXPECT_THAT(TheControls().breakpoints.List(), SizeIs(1));
    guard.Go(ACT(S_JUMP));
    EXPECT_TRUE(IsPaused());
  }
}

}  // namespace
}  // namespace test
