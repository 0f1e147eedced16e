// The game keeps its keys, and the overlay's own need no focus.
#include "history/labels.hpp"
#include "overlay/running_game.hpp"
#include "overlay/workspace.hpp"

namespace test {
namespace {

class OverlayKeys : public RunningGame {
 protected:
  ~OverlayKeys() override {
    SetKey(Shortcut::Pause, ImGuiKey_Insert);
    SetKey(Shortcut::Step, ImGuiKey_PageDown);
  }
  void SetUp() override {
    EnableRewind([this] { return m_guards; }, [this](const std::vector<Actor>& saved) { m_guards = saved; });
    PlayThePast();
    m_screen.game = [this] {
      m_frames_without_keys += ImGui::GetIO().WantCaptureKeyboard ? 1 : 0;
      Tick();
    };
  }

  int m_frames_without_keys = 0;
};

TEST_F(OverlayKeys, PauseStepAndBackNeedNoFocusAndOtherKeysMayBeHeld) {
  m_screen.HoldKey(ImGuiKey_RightArrow, true);
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().KeyShift = true;
#else
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, true);
#endif
  m_screen.Press(ImGuiKey_PageDown);
  EXPECT_EQ(Frame(), 301U);
  m_screen.Press(ImGuiKey_Delete);
  m_screen.Draw(20);
  EXPECT_EQ(Frame(), 311U);
  m_screen.Press(ImGuiKey_PageUp);
  EXPECT_EQ(Frame(), 310U);
  m_screen.Press(ImGuiKey_End);
  EXPECT_EQ(Frame(), 311U);
  for (const bool paused : {false, true}) {
    m_screen.Press(ImGuiKey_Insert);
    EXPECT_EQ(IsPaused(), paused);
  }
  EXPECT_EQ(m_frames_without_keys, 0);
}

TEST_F(OverlayKeys, OnePressIsOneStepWhetherTheOverlayIsClosedOrInSeveralPanels) {
  bool open = false;
  m_screen.ui = [&] { ShowInspector(&open); };
  m_screen.Press(ImGuiKey_PageDown);
  EXPECT_EQ(Frame(), 301U);
  m_screen.ui = [] {
    for (const Panel panel : {Panel::Toolbar, Panel::Machines}) DrawPanel(panel);
  };
  m_screen.Press(ImGuiKey_PageDown);
  EXPECT_EQ(Frame(), 302U);
}

TEST_F(OverlayKeys, ARunningGameKeepsEveryKeyButPause) {
  Resume();
  m_screen.Click("Guard 2");
  for (const ImGuiKey key :
       {ImGuiKey_Space, ImGuiKey_Enter, ImGuiKey_LeftArrow, ImGuiKey_PageDown, ImGuiKey_PageUp, ImGuiKey_Delete}) {
    m_screen.Press(key);
    EXPECT_FALSE(IsPaused());
  }
  EXPECT_THAT(Text(), AllOf(HasSubstr("Current"), Not(HasSubstr("Running to"))));
}

TEST_F(OverlayKeys, NoClickTakesTheKeyboardAndNoGameKeyPressesAButton) {
  const std::function<void()> window = m_screen.ui;
  const std::function<void()> panels = [] {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({1200, 700});
    ImGui::Begin("Host", nullptr, ImGuiWindowFlags_NoFocusOnAppearing);
    for (const Panel panel : {Panel::Toolbar, Panel::Machines}) DrawPanel(panel);
    ImGui::End();
  };
  for (const int navigation : {0, int{ImGuiConfigFlags_NavEnableKeyboard}}) {
    for (const std::function<void()>& ui : {window, panels}) {
      ImGui::GetIO().ConfigFlags = navigation;
      m_screen.ui = ui;
      m_screen.Draw(3);
      for (const char* const target : {"Guard 2", "Frame 3", "Step", "Speed"}) {
        m_screen.Click(target);
        const std::uint64_t frame = Frame();
        for (const ImGuiKey key : {ImGuiKey_DownArrow, ImGuiKey_Space, ImGuiKey_Enter}) m_screen.Press(key);
        EXPECT_EQ(Frame(), frame) << target;
        EXPECT_EQ(m_frames_without_keys, 0) << target;
      }
      m_screen.Click("Full speed");
    }
  }
  m_screen.ui = window;
  m_screen.Draw(3);
  m_screen.Drag({300, 5}, {320, 8});
  EXPECT_EQ(m_frames_without_keys, 0) << "the title bar";
}

TEST_F(OverlayKeys, ATextBoxTakesTheKeyboardOnceTheGameHasSeenItsKeysReleased) {
  for (const int navigation : {0, int{ImGuiConfigFlags_NavEnableKeyboard}}) {
    ImGui::GetIO().ConfigFlags = navigation;
    m_frames_without_keys = 0;
    m_screen.HoldKey(ImGuiKey_RightArrow, true);
    m_screen.Click("Filter");
    m_screen.HoldKey(ImGuiKey_RightArrow, false);
    EXPECT_EQ(m_frames_without_keys, 0);
    m_screen.Draw();
    m_screen.HoldKey(ImGuiKey_Delete, true);
    m_screen.Draw(2);
    EXPECT_TRUE(ImGui::GetIO().WantCaptureKeyboard);
    m_screen.HoldKey(ImGuiKey_Delete, false);
    EXPECT_EQ(Frame(), 300U);
    m_screen.Click("Guard 2");
    EXPECT_FALSE(ImGui::GetIO().WantCaptureKeyboard);
  }
}

TEST_F(OverlayKeys, TheGamesOwnWidgetsStillTakeTheKeyboard) {
  m_screen.ui = [] {
    ImGui::SetNextWindowPos({0, 500});
    ImGui::Begin("Game");
    ImGui::Button("Hold", {100, 100});
    ImGui::End();
    ShowInspector();
  };
  m_screen.Draw(3);
  ImGui::SetWindowFocus("Game");
  m_screen.Move({50, 570});
  m_screen.Hold(true);
  m_screen.Draw();
  EXPECT_TRUE(ImGui::GetIO().WantCaptureKeyboard);
}

TEST_F(OverlayKeys, TheGameChangesAKeyOrTurnsItOffAndTooltipsFollow) {
  m_screen.Move(m_screen.Find("Go live").Centre());
  EXPECT_THAT(Text(), AllOf(HasSubstr("Home shows the whole run"), Not(HasSubstr("moves the cursor"))));
  m_screen.Move(m_screen.Find("Step").Centre());
  EXPECT_THAT(Text(), HasSubstr("(Page Down)"));
  SetKey(Shortcut::Step, ImGuiKey_Backspace);
  SetKey(Shortcut::Pause, kNoKey);
  EXPECT_THAT(Text(), HasSubstr("(Backspace)"));
  for (const ImGuiKey key : {ImGuiKey_PageDown, ImGuiKey_Insert, ImGuiKey_Backspace}) m_screen.Press(key);
  EXPECT_EQ(Frame(), 301U);
  m_screen.Move(m_screen.Find("Resume").Centre());
  EXPECT_THAT(Text(), Not(HasSubstr("Insert")));

  // On 1.86 this is the backend's own code for the key.
  SetKey(Shortcut::Pause, IMGUI_VERSION_NUM < 18700 ? 300 + ImGuiKey_Z : ImGuiKey_Z, "Last##%s");
  EXPECT_THAT(Text(), HasSubstr("(Last##%s)"));
  m_screen.Press(ImGuiKey_Z);
  EXPECT_FALSE(IsPaused());
}

TEST_F(OverlayKeys, ANumberThatIsNoKeyIsReportedAndChangesNothing) {
  testing::internal::CaptureStderr();
  SetKey(Shortcut::Step, 99999);
  m_screen.Press(ImGuiKey_PageDown);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("99999, which is no single ImGuiKey"));
  EXPECT_EQ(Frame(), 301U);
}

TEST_F(OverlayKeys, TheViewerHasSpaceEnterAndTheArrowsWithNoClick) {
  detail::Workspace workspace;
  workspace.selection.machine = MachinesCalled(TheHistory(), "Guard 2").at(0)->id;
  std::vector<detail::CommandKind> asked;
  m_screen.ui = [&] {
    const detail::ControlState controls = TheControls().State();
    detail::Subject subject{TheHistory(), &controls};
    workspace.DrawAll(subject);
    for (const detail::Command& command : subject.commands) asked.push_back(command.kind);
  };
  for (const ImGuiKey key : {ImGuiKey_Space, ImGuiKey_Enter, ImGuiKey_LeftArrow}) m_screen.Press(key);
  EXPECT_THAT(asked, ElementsAre(detail::CommandKind::Resume, detail::CommandKind::RunToChange));
  EXPECT_EQ(detail::FrameOf(workspace.selection.cursor), 201U);
}

}  // namespace
}  // namespace test
