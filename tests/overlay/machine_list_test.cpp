// The machine list, as a user meets it.
#include "overlay/machines_panel.hpp"
#include "overlay/screen.hpp"

namespace test {
namespace {

class MachineList : public Clean {
 protected:
  void ShowOnly(Panel panel, float width = 1000) {
    m_screen.ui = [=] {
      ImGui::SetNextWindowPos({0, 0});
      ImGui::SetNextWindowSize({width, 300});
      ImGui::Begin("Tools");
      DrawPanel(panel);
      ImGui::End();
    };
  }
  void Run(int frames) {
    for (int i = 0; i < frames; ++i) BeginFrame(1.0 / 60);
    m_screen.Draw(3);
  }
  std::string Text() {
    m_screen.Draw(2);
    return m_screen.AllText();
  }
  float TopOf(const std::string& text) { return m_screen.Find(text).top; }

  Screen m_screen;
};

TEST_F(MachineList, TheSelectionFollowsTheTopRowUntilSomebodyChooses) {
  Tracker bat("Bat");
  Tracker hero("Hero");
  bat.Enter("Asleep");
  hero.Enter("Stand");
  Run(5);
  EXPECT_TRUE(IsSelected(bat));
  hero.Enter("Run");
  Run(5);
  EXPECT_TRUE(IsSelected(hero));

  Select(hero);
  for (const char* state : {"Wake", "Fly", "Dive"}) bat.Enter(state);
  Run(5);
  EXPECT_LT(TopOf("Bat"), TopOf("Hero"));
  EXPECT_TRUE(IsSelected(hero));
}

TEST_F(MachineList, RowsHoldStillUnderThePointer) {
  ShowOnly(Panel::Machines);
  Tracker bat("Bat");
  Tracker hero("Hero");
  bat.Enter("Asleep");
  hero.Enter("Stand");
  Run(5);
  m_screen.Move(m_screen.Find("Bat").Centre());
  hero.Enter("Run");
  Run(100);
  m_screen.Click("Bat");
  Run(100);
  EXPECT_LT(TopOf("Bat"), TopOf("Hero"));
  m_screen.Move({1100, 600});
  m_screen.Draw(3);
  EXPECT_GT(TopOf("Bat"), TopOf("Hero"));
}

TEST_F(MachineList, ANewSortStartsAtTheTop) {
  ShowOnly(Panel::Machines);
  std::vector<Actor> actors(60);
  for (Actor& actor : actors) actor.Flap(2);
  Run(1);
  m_screen.Move(m_screen.Find("Actor #3").Centre());
  m_screen.Wheel(-8);
  ASSERT_THAT(Text(), Not(HasSubstr("Actor #1\n")));
  m_screen.Click("View");
  m_screen.Click("Busiest first");
  EXPECT_THAT(Text(), HasSubstr("Actor #1\n"));
}

TEST_F(MachineList, TheViewSurvivesAsALineOfText) {
  detail::MachinesPanel chosen;
  chosen.options.order = detail::ListOptions::Order::Newest;
  chosen.options.only_with_problems = true;
  chosen.folds_animations = false;
  detail::MachinesPanel loaded;
  loaded.LoadView(chosen.SaveView() + " some-later-choice\r");
  EXPECT_EQ(loaded.options.order, detail::ListOptions::Order::Newest);
  EXPECT_TRUE(loaded.options.only_with_problems && !loaded.options.hides_unchanged && !loaded.folds_animations);
  loaded.LoadView("sort:unheard-of");
  EXPECT_EQ(loaded.SaveView(), detail::MachinesPanel().SaveView());
}

TEST_F(MachineList, TheNextColumnComesWithTheFirstRequestAndMarksShowWithoutIt) {
  ShowOnly(Panel::Machines);
  BeginFrame(0.01);
  Observe("Bat", 0, "Fly");
  Run(400);
  EXPECT_THAT(Text(), AllOf(Not(HasSubstr("Next")), HasSubstr("not polled")));
  const Actor guard("Guard");
  EXPECT_THAT(Text(), AllOf(HasSubstr("Next"), HasSubstr("not polled")));
}

TEST_F(MachineList, ANarrowListKeepsTheNumbersTheStatesAndATimeline) {
  ShowOnly(Panel::Machines, 430);
  Actor first("Greater Praying Mantis");
  Actor second("Greater Praying Mantis");
  second.Go(ACT(S_WALK));
  second.Run(599);
  second.sm.Goto(ACT(S_JUMP));
  EXPECT_THAT(Text(), AllOf(HasSubstr("..#1\n"), HasSubstr("..#2\n"), HasSubstr("\nS_JUMP\n")));
  // The second is the name on its bar, which starts where the timeline does.
  EXPECT_LT(m_screen.Find("S_WALK", 1).left, 430 * 0.62F);
}

TEST_F(MachineList, ANameLosesItsMiddleFirst) {
  std::vector<std::string> cut;
  m_screen.ui = [&] {
    const float width = detail::TextWidth("1234567890") + 1;
    cut = {detail::Abridged("Praying Mantis #2", width), detail::Abridged("EnemyMantisLarge", width),
           detail::Abridged("Actor #3's Gun #17", width), detail::Abridged("Mantis #2", 0)};
  };
  m_screen.Draw();
  EXPECT_THAT(cut, ElementsAre("Prayin..#2", AllOf(StartsWith("Ene"), EndsWith("arge")), StartsWith("#3's Gun"), ".."));
}

TEST_F(MachineList, AStateLosesOnlyAPrefixThatItsTypeShares) {
  Tracker gun("Gun");
  Tracker guard("Guard");
  for (const char* state : {"READY", "NOT_READY"}) gun.Enter(state);
  for (const char* state : {"S_IDLE", "S_PATROL"}) guard.Enter(state);
  std::vector<std::string> cut;
  m_screen.ui = [&] {
    const detail::Names& names = TheHistory().names;
    for (const detail::StateId state : {LogOf(gun).status.current, LogOf(guard).status.current})
      cut.emplace_back(WithoutPrefixToFit(names, state, names.NameOf(state), 10));
  };
  m_screen.Draw();
  EXPECT_THAT(cut, ElementsAre("NOT_READY", "PATROL"));
}

TEST_F(MachineList, ChildrenUnfoldWithTheirParentsName) {
  ShowOnly(Panel::Machines);
  std::vector<Actor> actors(7);
  std::vector<Tracker> guns;
  for (Actor& actor : actors) guns.emplace_back("Gun").SetParent(actor.sm);
  EXPECT_THAT(Text(), Not(HasSubstr("Gun")));
  m_screen.Click("+1", 2);
  EXPECT_THAT(Text(), AllOf(HasSubstr("Actor #3's Gun #3"), Not(HasSubstr("Gun #4"))));
}

TEST_F(MachineList, AConditionIsATrackThatLeadsToItsFrame) {
  ShowOnly(Panel::Machines);
  Actor hero("Hero");
  hero.sm.GotoNow(ACT(S_IDLE));
  while (Frame() < 599) {
    hero.Run(1);
    const bool jump_pressed = Frame() == 240;
    static_cast<void>(STATESCOPE_WHEN(hero.sm, jump_pressed));
  }
  m_screen.Draw(3);
  m_screen.Click(ImVec2{m_screen.Find("Current").left - 10, m_screen.Find("Hero").Centre().y});
  ASSERT_THAT(Text(), HasSubstr("jump_pressed\nfalse\n"));
  // The ruler's label stands just after its frame.
  m_screen.Click(ImVec2{m_screen.Find("240").left - 3, m_screen.Find("jump_pressed").Centre().y});
  EXPECT_THAT(Text(), AllOf(HasSubstr("jump_pressed\ntrue\n"), HasSubstr("Frame 240 (4 s): true")));
}

TEST_F(MachineList, ANodeLeadsToItsShortestAndLongestStay) {
  Actor hero("Hero");
  for (const int stay : {20, 12, 36}) {
    hero.Go(ACT(S_JUMP));
    hero.Run(stay - 1);
    hero.Go(ACT(S_IDLE));
    hero.Run(49);
  }
  for (const auto& [entry, frame] : {std::pair("Go to the shortest stay: 12 frames (0.2 s)", "71"),
                                     {"Go to the longest stay: 36 frames (0.6 s)", "133"}}) {
    ShowOnly(Panel::Graph);
    m_screen.Draw(3);
    m_screen.Click("S_JUMP");
    m_screen.Click(entry);
    ShowOnly(Panel::Machines);
    EXPECT_THAT(Text(), HasSubstr(" " + std::string(frame) + "\nNext"));
  }
}

TEST_F(MachineList, TheRulerAndHistoryShowSeconds) {
  Tracker door("Door");
  Run(90);
  door.Enter("Open");
  Run(500);
  ShowOnly(Panel::Machines);
  EXPECT_THAT(Text(), HasSubstr("\n240\n4 s\n"));
  ShowOnly(Panel::History);
  EXPECT_THAT(Text(), HasSubstr("\n90\n1.5 s\n"));
}

TEST_F(MachineList, TheSelectionFollowsAfterAPauseFromTheToolbarButNotUnderThePointer) {
  Tracker bat("Bat");
  Tracker hero("Hero");
  bat.Enter("Asleep");
  hero.Enter("Stand");
  Run(5);
  m_screen.Click("Pause");
  hero.Enter("Run");
  m_screen.Draw(3);
  EXPECT_TRUE(IsSelected(hero));

  m_screen.Move(m_screen.Find("Enlarge").Centre());
  for (const char* state : {"Wake", "Fly", "Dive"}) bat.Enter(state);
  m_screen.Draw(3);
  EXPECT_TRUE(IsSelected(hero));
  m_screen.Move(m_screen.Find("Step").Centre());
  m_screen.Draw(3);
  EXPECT_TRUE(IsSelected(bat));
}

TEST_F(MachineList, ALongConditionKeepsWhatTellsItApartAndItsMenuKeepsItsVerb) {
  struct Input {
    enum class ButtonType { Jump };
    static bool IsPressedForTheFirstFrame(ButtonType /*button*/) { return true; }
  };
  ShowOnly(Panel::Machines);
  Actor hero("Hero");
  hero.sm.GotoNow(ACT(S_IDLE));
  const int frames_since_it_left_the_ground = 0;
  static_cast<void>(STATESCOPE_WHEN(
      hero.sm, frames_since_it_left_the_ground == 0 && Input::IsPressedForTheFirstFrame(Input::ButtonType::Jump)));
  Run(1);
  m_screen.Click(ImVec2{m_screen.Find("Current").left - 10, m_screen.Find("Hero").Centre().y});
  EXPECT_THAT(Text(), HasSubstr("(Jump)\n"));
  m_screen.RightClick("frames_since");
  EXPECT_THAT(Text(), HasSubstr("(Jump)` changes\n"));
}

}  // namespace
}  // namespace test
