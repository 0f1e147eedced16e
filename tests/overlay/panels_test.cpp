#include "overlay/running_game.hpp"
#include "overlay/source_popup.hpp"
#include "support/folder.hpp"

namespace test {
namespace {

using OverlayPanels = RunningGame;

TEST_F(OverlayPanels, ARowShowsCurrentNextAndFrames) {
  Guard(1).sm.Goto(ACT(S_HURT));
  EXPECT_THAT(Text(), HasSubstr("Guard 2\nS_JUMP\nS_HURT\n99\n"));
  m_screen.Click("View");
  m_screen.Click("By type");
  EXPECT_THAT(Text(), HasSubstr("Actor (2)\n1 S_IDLE, 1 S_JUMP\n"));
}

TEST_F(OverlayPanels, ClickingARowMovesTheCursorAndTheWatchFollows) {
  m_screen.BindArrows();
  m_screen.Click("fled in terror");
  EXPECT_THAT(Text(), AllOf(HasSubstr("at frame 101"), HasSubstr("health\n9\n"), HasSubstr("Guard 2\nS_WALK\n")));
  m_screen.Press(ImGuiKey_RightArrow);
  EXPECT_THAT(Text(), HasSubstr("at frame 201"));
  m_screen.Press(ImGuiKey_LeftArrow);
  m_screen.Press(ImGuiKey_LeftArrow);
  EXPECT_THAT(Text(), HasSubstr("at frame 1\n"));
  m_screen.Click("Go live");
  EXPECT_THAT(Text(), HasSubstr("health\n100\n"));
}

TEST_F(OverlayPanels, ClickingASpanFindsItsRowEvenPagesBack) {
  for (int i = 0; i < 3000; ++i) Guard(0).sm.Note(std::to_string(i));
  EXPECT_THAT(Text(), Not(HasSubstr("fled in terror")));
  m_screen.Click("S_WALK");
  m_screen.Move({0, 0});
  EXPECT_THAT(Text(), AllOf(HasSubstr("\nfled in terror\n"), HasSubstr("at frame 101")));
  EXPECT_TRUE(IsSelected(Guard(1).sm));
}

TEST_F(OverlayPanels, TheWheelZoomsAtThePointerAndDraggingPans) {
  const float before = m_screen.Find("S_WALK").left;
  const ImVec2 start_of_walk{before - 3, m_screen.Find("S_WALK").Centre().y};
  m_screen.Move(start_of_walk);
  m_screen.Wheel(5);
  m_screen.Move({0, 0});
  EXPECT_NEAR(m_screen.Find("S_WALK").left, before, 4);
  m_screen.Drag(start_of_walk, {start_of_walk.x - 50, start_of_walk.y});
  m_screen.Move({0, 0});
  EXPECT_NEAR(m_screen.Find("S_WALK").left, before - 50, 4);
}

TEST_F(Clean, AParentIsOneSpanOverItsChildrenAndABoxInTheGraph) {
  Tracker hero("Hero");
  for (const char* state : {"Ground/Idle", "Ground/Run", "Air/Jump"}) {
    hero.Enter(state);
    for (int i = 0; i < 150; ++i) BeginFrame();
  }
  Screen screen;
  screen.Draw(3);
  EXPECT_THAT(screen.AllText(), AllOf(HasSubstr("Hero\nAir\nGround\nAir\nJump\n150\nIdle\nRun\nJump\n"),
                                      HasSubstr("Enlarge\nAir\nGround\n")));
  EXPECT_EQ(screen.Find("Ground").left, screen.Find("Idle").left);
  screen.RightClick("Ground");
  screen.Click("Break when Hero enters Ground");
  EXPECT_EQ(TheControls().breakpoints.List().at(0).to, "Ground");
}

TEST_F(OverlayPanels, FilterSearchAndPin) {
  m_screen.RightClick("Guard 2");
  m_screen.Click("Pin to the top");
  EXPECT_LT(m_screen.Find("Guard 2").top, m_screen.Find("Guard 1").top);
  m_screen.RightClick("Guard 2");
  m_screen.Click("Unpin");
  m_screen.Click("Filter");
  m_screen.Type("s_jump");
  m_screen.Click("Search history");
  m_screen.Type("LEDGE");
  EXPECT_THAT(Text(), AllOf(Not(HasSubstr("Guard 1")), HasSubstr("found a ledge"), Not(HasSubstr("fled in terror"))));
}

TEST_F(OverlayPanels, RowsAndTheStoryCanBeCopied) {
  m_screen.RightClick("fled in terror");
  m_screen.Click("Copy row");
  EXPECT_THAT(m_screen.clipboard, StartsWith("101\tGuard 2\tS_IDLE\tS_WALK\t100\tfled in terror\trunning_game.hpp:"));
  m_screen.Click("Story");
  m_screen.Click("Whole game");
  m_screen.Click("Copy");
  EXPECT_EQ(m_screen.clipboard, Story());
}

TEST_F(OverlayPanels, TwoClicksLeadFromAProblemToItsLine) {
  Guard(0).sm.Goto(ACT(S_JUMP));
  Guard(0).sm.Goto(ACT(S_HURT));  // The guilty line.
  const int line = __LINE__ - 1;
  m_screen.Draw(2);
  m_screen.Click("Problems (1)");
  m_screen.Click("panels_test.cpp:" + std::to_string(line));
  EXPECT_THAT(Text(),
              HasSubstr("> " + std::to_string(line) + "\n  Guard(0).sm.Goto(ACT(S_HURT));  // The guilty line."));
  m_screen.Press(ImGuiKey_Escape);
  m_screen.Click("Silence");
  EXPECT_THAT(Problems(), IsEmpty());
  m_screen.Click("Show silenced");
  EXPECT_THAT(Problems(), SizeIs(1));
}

TEST_F(OverlayPanels, TheGraphExplainsNodesAndEdges) {
  m_screen.ui = [] {
    ImGui::SetNextWindowSize({700, 400});
    ImGui::Begin("Host");
    DrawPanel(Panel::Graph);
    ImGui::End();
  };
  Select("guard 2");
  m_screen.Draw(3);
  const detail::Box idle = m_screen.Find("S_IDLE");
  const detail::Box walk = m_screen.Find("S_WALK");
  m_screen.Move(walk.Centre());
  EXPECT_THAT(Text(), HasSubstr("1 visit, lasting 100 to 100 frames"));
  m_screen.Move({(idle.right + walk.left) / 2, walk.Centre().y});
  EXPECT_THAT(Text(), AllOf(HasSubstr("S_IDLE to S_WALK, 1 time"), HasSubstr("fled in terror"),
                            HasSubstr("running_game.hpp:")));
}

TEST_F(OverlayPanels, AGraphSpreadsOverTheRoomThatItHas) {
  Select("guard 2");
  const auto gap_in = [&](float width) {
    m_screen.ui = [width] {
      ImGui::SetNextWindowSize({width, 400});
      ImGui::Begin("Host");
      DrawPanel(Panel::Graph);
      ImGui::End();
    };
    m_screen.Draw(3);
    EXPECT_LT(m_screen.Find("S_JUMP").right - m_screen.Find("S_IDLE").left, width);
    return m_screen.Find("S_WALK").left - m_screen.Find("S_IDLE").right;
  };
  EXPECT_GT(gap_in(1000), 1.5F * gap_in(300));
}

TEST_F(OverlayPanels, TheListWaitsToGrowWhileThePointerAimsBelowIt) {
  const detail::Box freeze = m_screen.Find("Freeze");
  m_screen.Move(freeze.Centre());
  std::vector<Actor> late(8);
  for (Actor& actor : late) actor.Go(ACT(S_HURT));
  m_screen.Draw(60);
  EXPECT_EQ(m_screen.Find("Freeze").top, freeze.top);
  m_screen.Draw(70);
  EXPECT_GT(m_screen.Find("Freeze").top, freeze.top);
}

TEST_F(OverlayPanels, ANewMachineIsListedWithinFiveFramesHoweverLongTheRun) {
  std::vector<Actor> crowd(60);
  for (int frame = 0; frame < 600 && BeginFrame(1.0 / 60); ++frame) {
    for (Actor& actor : crowd) actor.sm.GotoNow(frame % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP));
  }
  m_screen.Draw(130);
  std::vector<Actor> late;
  late.reserve(3);
  for (const char* name : {"Ann", "Bob", "Cid"}) {
    late.emplace_back(name).Go(ACT(S_HURT));
    m_screen.Draw(6);
    EXPECT_THAT(m_screen.AllText(), HasSubstr(name));
  }
}

TEST_F(OverlayPanels, MovingTheCursorLeavesTheRulerWhereItIs) {
  for (int width = 400; width < 800; width += 10) {
    m_screen.ui = [width] {
      ImGui::SetNextWindowSize({static_cast<float>(width), 600});
      ShowInspector();
    };
    m_screen.Draw(3);
    const detail::Box title = m_screen.Find("Current");
    m_screen.Click(ImVec2{static_cast<float>(width) - 60, title.Centre().y});
    ASSERT_THAT(Text(), HasSubstr("ive\n")) << width;
    EXPECT_EQ(m_screen.Find("At ").top, title.top) << width;
    m_screen.Press(ImGuiKey_End);
  }
}

TEST_F(OverlayPanels, TheSelectedMachinesHistoryOutlivesIt) {
  m_screen.Click("Guard 2");
  m_guards.pop_back();
  EXPECT_THAT(Text(), AllOf(HasSubstr("Guard 2\nS_JUMP\nended\n"), HasSubstr("ended at frame 300"),
                            HasSubstr("health\n100\n")));
}

TEST_F(OverlayPanels, EachPanelDrawsAloneAndTheStyleIsLeftAsItWas) {
  const std::pair<Panel, const char*> panels[] = {
      {Panel::Toolbar, "Frame 300"},     {Panel::Machines, "Current"},
      {Panel::History, "found a ledge"}, {Panel::Story, "Guard 2 started in S_IDLE"},
      {Panel::Problems, "No problems"},  {Panel::Breakpoints, "Break on any problem"},
      {Panel::Graph, "S_JUMP"},          {Panel::Watches, "health"}};
  const auto style = [] { return std::string(reinterpret_cast<const char*>(&ImGui::GetStyle()), sizeof(ImGuiStyle)); };
  const std::string before = style();
  Select(Guard(1).sm);
  for (const auto& [panel, text] : panels) {
    m_screen.ui = [panel = panel] {
      ImGui::SetNextWindowSize({900, 400});
      ImGui::Begin("Host");
      DrawPanel(panel);
      ImGui::End();
    };
    EXPECT_THAT(Text(), HasSubstr(text));
  }
  EXPECT_EQ(style(), before);
}

TEST_F(OverlayPanels, TheGameLabelsAStateInItsWorld) {
  m_screen.ui = [this] { DrawStateLabel(Guard(1).sm, 200, 100); };
  m_screen.Draw();
  EXPECT_GT(ImGui::GetDrawData()->TotalVtxCount, 6 * 4);
}

TEST(OverlayNotices, AMissingLineIsShown) {
  const Context context;
  Screen screen;
  screen.Draw(2);
  EXPECT_THAT(screen.AllText(),
              AllOf(HasSubstr("if (statescope::BeginFrame())"), HasSubstr("StateManager<Guard> m_sm{this};")));
  const Actor actor;
  BeginFrame();
  screen.Draw(2);
  EXPECT_THAT(screen.AllText(), AllOf(Not(HasSubstr("statescope::")), HasSubstr("not started")));
}

TEST(OverlayNotices, AStretchThatWasMutedIsMarked) {
  const Context context;
  Actor actor;
  actor.Go(ACT(S_IDLE));
  Mute("Actor");
  actor.Go(ACT(S_WALK));
  actor.Run(200);
  actor.Go(ACT(S_JUMP));
  Mute("Actor", false);
  Screen screen;
  screen.Draw(3);
  EXPECT_THAT(screen.AllText(), AllOf(HasSubstr("\nmuted\n"), HasSubstr("muted from here")));
  EXPECT_GT(screen.Find("muted from here").left, screen.Find("Stayed").right) << "the stay's length lies to its left";
}

TEST(OverlayNotices, ACallOutsideAnImGuiFrameIsReported) {
  testing::internal::CaptureStderr();
  ShowInspector();
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("ImGui::NewFrame()"));
}

TEST(SourceView, WindowsLineEndsAndAByteOrderMarkDoNotShow) {
  const Folder folder;
  WriteFile(folder / "a.cpp", "\xEF\xBB\xBFone\r\n\ttwo\r\nthree");
  EXPECT_THAT(detail::ReadExcerpt(folder / "a.cpp", 2, 5).lines, ElementsAre("one", "    two", "three"));
  EXPECT_THAT(detail::ReadExcerpt(folder / "a.cpp", 9, 5).fault, HasSubstr("only 3 lines"));
  EXPECT_THAT(detail::ReadExcerpt(folder.Path(), 1, 5).fault, HasSubstr("not on this machine"));
}

}  // namespace
}  // namespace test
