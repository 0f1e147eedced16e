#include "overlay/running_game.hpp"
#include "support/folder.hpp"

namespace test {
namespace {

std::vector<std::string> Descriptions() {
  std::vector<std::string> all;
  for (const detail::Breakpoint& each : TheControls().breakpoints.List()) all.push_back(each.Description());
  return all;
}

class BreakpointByName : public RunningGame {
 protected:
  void SetUp() override {
    EnableRewind([this] { return m_guards; }, [this](const std::vector<Actor>& saved) { m_guards = saved; });
    PlayThePast();
  }
  void OpenForm() {
    m_screen.Click("Breakpoints");
    m_screen.Click("Add by name");
  }
  void TypeAndPress(const char* text, ImGuiKey key) {
    m_screen.Type(text);
    m_screen.Press(key);
  }
  // The panels behind it show the same names.
  void ClickInForm(const std::string& text) {
    const std::vector<Screen::Shown>& texts = m_screen.Texts();
    const auto found = std::find_if(texts.begin(), texts.end(), [&](const Screen::Shown& each) {
      return each.window != texts[0].window && each.text == text;
    });
    ASSERT_NE(found, texts.end()) << text << " is not in:\n" << m_screen.AllText();
    m_screen.Click(found->box.Centre());
  }
};

TEST_F(BreakpointByName, AStateThatTheCodeNeverNamesIsTakenWithADoubt) {
  OpenForm();
  TypeAndPress("S_HRUT", ImGuiKey_Enter);
  EXPECT_THAT(Text(), AllOf(HasSubstr("Any machine enters S_HRUT"), HasSubstr("no state of that name seen yet")));
}

TEST_F(BreakpointByName, AStateThatHasNotRunYetIsKnownFromTheCode) {
  OpenForm();
  TypeAndPress("S_HURT", ImGuiKey_Enter);
  EXPECT_THAT(Text(), AllOf(HasSubstr("Any machine enters S_HURT"), Not(HasSubstr("seen yet"))));
  EXPECT_EQ(Frame(), 300U) << "Enter belongs to the form";
  Resume();
  Guard(0).sm.Goto(ACT(S_HURT));
  EXPECT_THAT(Text(), AllOf(HasSubstr("Guard 1 requested S_HURT"), Not(HasSubstr("seen yet"))));
}

TEST_F(BreakpointByName, TabCompletesAStateThatWasRewoundAway) {
  m_screen.RightClick("found a ledge");
  m_screen.Click("Rewind to here");
  StepBack();
  m_screen.Draw(2);
  OpenForm();
  TypeAndPress("jum", ImGuiKey_Tab);
  m_screen.Press(ImGuiKey_Enter);
  EXPECT_THAT(Descriptions(), ElementsAre("Any machine enters S_JUMP"));
}

TEST_F(BreakpointByName, AStayTakesAStateAndItsFrames) {
  OpenForm();
  ClickInForm("stays under");
  TypeAndPress("jum", ImGuiKey_Tab);
  TypeAndPress("8", ImGuiKey_Enter);
  EXPECT_THAT(Descriptions(), ElementsAre("Any machine stays in S_JUMP under 8 frames"));
}

TEST_F(BreakpointByName, AConditionIsCompleted) {
  EXPECT_FALSE(STATESCOPE_WHEN(Guard(0).sm, m_guards.empty()));
  OpenForm();
  ClickInForm("sees a condition change");
  TypeAndPress("empt", ImGuiKey_Tab);
  m_screen.Press(ImGuiKey_Enter);
  EXPECT_THAT(Descriptions(), ElementsAre("Any machine: `m_guards.empty()` changes"));
}

TEST_F(BreakpointByName, AStatesMenuOffersItsShortestStay) {
  m_screen.RightClick("fled in terror");
  m_screen.Click("Break on a short or long stay");
  m_screen.Click("Break when Guard 2 stays in S_WALK under");
  EXPECT_THAT(Descriptions(), ElementsAre("Guard 2 stays in S_WALK under 101 frames"));
}

TEST_F(BreakpointByName, TheMouseAloneIsEnough) {
  OpenForm();
  for (const char* text : {"goes from, to", "any machine", "Guard 2", "S_IDLE", "S_WALK", "Add"}) ClickInForm(text);
  EXPECT_THAT(Descriptions(), ElementsAre("Guard 2 goes from S_IDLE to S_WALK"));
}

TEST_F(BreakpointByName, TabLeadsFromAWatchToItsValue) {
  Guard(0).sm.Watch("armed", false);
  OpenForm();
  ClickInForm("equals");
  TypeAndPress("arm", ImGuiKey_Tab);
  TypeAndPress("t", ImGuiKey_Tab);
  m_screen.Press(ImGuiKey_Enter);
  EXPECT_THAT(Descriptions(), ElementsAre("Any machine: armed equals true"));
}

TEST_F(BreakpointByName, ABoundMustBeANumber) {
  OpenForm();
  ClickInForm("falls below");
  TypeAndPress("health", ImGuiKey_Tab);
  TypeAndPress("nan", ImGuiKey_Enter);
  EXPECT_THAT(Text(), HasSubstr("Type a number"));
  m_screen.Press(ImGuiKey_Escape);
  EXPECT_THAT(Text(), Not(HasSubstr("Type a number")));
  EXPECT_THAT(Descriptions(), IsEmpty());
}

TEST_F(BreakpointByName, ANameStaysText) {
  OpenForm();
  TypeAndPress("%s##%n", ImGuiKey_Enter);
  EXPECT_THAT(Text(), HasSubstr("Any machine enters %s##%n"));
}

TEST_F(BreakpointByName, EnterTakesWhatTheArrowsChose) {
  OpenForm();
  for (const ImGuiKey key : {ImGuiKey_DownArrow, ImGuiKey_DownArrow, ImGuiKey_Enter}) m_screen.Press(key);
  EXPECT_THAT(Descriptions(), ElementsAre("Any machine enters S_IDLE"));
}

TEST_F(BreakpointByName, AValueOfAnotherKindIsDoubted) {
  OpenForm();
  ClickInForm("equals");
  TypeAndPress("health", ImGuiKey_Tab);
  m_screen.Type("low");
  EXPECT_THAT(Text(), HasSubstr("cannot have that value"));
}

TEST_F(BreakpointByName, TextIsCompletedFromItsPastValues) {
  for (const char* item : {"red key", "torch"}) Guard(0).sm.Watch("item", item);
  OpenForm();
  ClickInForm("equals");
  TypeAndPress("item", ImGuiKey_Tab);
  TypeAndPress("key", ImGuiKey_Tab);
  m_screen.Press(ImGuiKey_Enter);
  EXPECT_THAT(Descriptions(), ElementsAre("Any machine: item equals red key"));
}

enum class Item { None, Key };

TEST(WatchMenu, ChangesAndEqualsSurviveARestart) {
  const Folder folder;
  for (const bool first_run : {true, false}) {
    const Context context;
    Screen screen({{1200, 700}, 1, folder / "imgui.ini"});
    Actor hero("Hero");
    hero.Go(ACT(S_IDLE));
    hero.sm.Watch("armed", false);
    hero.sm.Watch("item", Item::Key);
    screen.Draw(3);
    if (first_run) {
      screen.RightClick("armed");
      screen.Click("Break when Hero: armed changes");
      screen.RightClick("item");
      EXPECT_THAT(screen.AllText(), Not(HasSubstr("rises above")));
      screen.Click("Break when Hero: item equals");
    }
    EXPECT_THAT(Descriptions(), testing::UnorderedElementsAre("Hero: armed changes", "Hero: item equals Key"));
  }
}

}  // namespace
}  // namespace test
