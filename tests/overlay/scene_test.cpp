#include "overlay/running_game.hpp"
#include "support/screens.hpp"

namespace test {
namespace {

// A hero walks right past two guards, and is hurt at frame 200. The screen turns from green to red at frame 150.
class Scene : public Clean {
 protected:
  void SetUp() override {
    for (Actor* actor : {&m_hero, &m_near, &m_far}) actor->sm.Goto(ACT(S_IDLE));
    m_near.sm.SetPosition(290, 20);
    m_far.sm.SetPosition(250, 200);
    while (Frame() < 300) {
      if (Frame() == 199) m_hero.sm.Note("hit by", m_far.sm);
      if (Frame() == 199) m_hero.sm.Goto(ACT(S_HURT));
      m_hero.Run(1);
      for (Actor* guard : {&m_near, &m_far}) guard->sm.Update();
      m_hero.sm.SetPosition(Frame(), 0);
      if (WantsPicture()) RecordPlainScreen(Frame() < 150 ? kGreen : kRed);
    }
    Pause();
    Select(m_hero.sm);
    m_screen.game = [] { BeginFrame(1.0 / 60); };
    m_screen.Draw(3);
  }
  std::string Text() {
    m_screen.Draw(2);
    return m_screen.AllText();
  }
  static bool Shows(ImU32 colour) {
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
      const auto& vertices = data.CmdLists[i]->VtxBuffer;
      if (std::any_of(vertices.begin(), vertices.end(), [&](const ImDrawVert& vertex) { return vertex.col == colour; }))
        return true;
    }
    return false;
  }
  // The map draws last, and puts a name just above its dot.
  ImVec2 DotOf(const std::string& name) const {
    const auto& texts = m_screen.Texts();
    const auto label =
        std::find_if(texts.rbegin(), texts.rend(), [&](const Screen::Shown& shown) { return shown.text == name; });
    return {label->box.Centre().x, label->box.bottom + detail::Em(0.5F)};
  }
  ImVec2 OnRuler(const char* number) const { return {m_screen.Find(number).left, m_screen.Find("Next").Centre().y}; }

  static constexpr ImU32 kShownRed = IM_COL32(255, 0, 0, 255);
  static constexpr ImU32 kShownGreen = IM_COL32(0, 255, 0, 255);
  Actor m_hero{"Hero"};
  Actor m_near{"Close guard"};
  Actor m_far{"Distant guard"};
  Screen m_screen;
};

TEST_F(Scene, ThePictureIsThatOfTheCursorAndSaysItsAge) {
  EXPECT_THAT(Text(), HasSubstr("Picture of frame 295, 5 frames (0.083 s) old"));
  EXPECT_TRUE(Shows(kShownRed) && !Shows(kShownGreen));
  m_screen.Click(OnRuler("120"));
  EXPECT_THAT(Text(), HasSubstr("Picture of frame 121"));
  EXPECT_TRUE(Shows(kShownGreen) && !Shows(kShownRed));
}

TEST_F(Scene, HoveringPreviewsAndLeavesTheCursor) {
  const ImVec2 ruler = OnRuler("120");
  for (const ImVec2 at : {ruler, {ruler.x, m_screen.Find("Hero").Centre().y}}) {
    m_screen.Move(at);
    EXPECT_THAT(Text(), AllOf(HasSubstr("Picture of frame 121"), HasSubstr("Picture of frame 295")));
    EXPECT_TRUE(Shows(kShownGreen) && Shows(kShownRed));
  }
}

TEST_F(Scene, PlayKeepsTheGamesSpeedAndEndsAtThePresent) {
  m_screen.Click("Play");
  const auto cursor = [&] { return std::stoi(m_screen.AllText().substr(m_screen.AllText().find("\nAt ") + 4)); };
  m_screen.Draw(5);
  const int before = cursor();
  m_screen.Draw(120);
  EXPECT_NEAR(cursor() - before, 120, 1);
  m_screen.Draw(200);
  EXPECT_THAT(Text(), AllOf(Not(HasSubstr("\nAt ")), HasSubstr("Play")));
  EXPECT_EQ(Frame(), 300U);
}

TEST_F(Scene, AClickOnTheMapSelects) {
  EXPECT_THAT(Text(), HasSubstr("hit by Distant guard, 101 frames ago"));
  Select(m_near.sm);
  m_screen.Draw(2);
  m_screen.Click(DotOf("Distant guard"));
  EXPECT_THAT(Text(), HasSubstr("Distant guard: S_IDLE\nAt x 250, y 200"));
  EXPECT_TRUE(IsSelected(m_far.sm));
}

TEST_F(Scene, TheGameSaysWhichWayIsUp) {
  Select(m_far.sm);
  m_screen.Draw(2);
  EXPECT_GT(DotOf("Distant guard").y, DotOf("Close guard").y);
  SetYUp();
  m_screen.Draw(2);
  EXPECT_LT(DotOf("Distant guard").y, DotOf("Close guard").y);
}

TEST_F(Scene, TheMapFollowsTheSelectionUntilItIsDragged) {
  m_screen.Click("Follow");
  m_screen.Draw(2);
  const ImVec2 middle = DotOf("Hero");
  m_screen.Click(OnRuler("120"));
  m_screen.Draw(2);
  EXPECT_EQ(DotOf("Hero").x, middle.x);
  m_screen.Drag({middle.x, middle.y + 40}, {middle.x + 50, middle.y + 40});
  m_screen.Draw(2);
  EXPECT_NEAR(DotOf("Hero").x, middle.x + 50, 1);
}

TEST_F(Scene, AMachineThatIsParkedFarAwayDoesNotSpoilEarlierFrames) {
  m_far.sm.SetPosition(-99999, 0);
  m_screen.Draw(2);
  m_screen.Click(OnRuler("120"));
  m_screen.Draw(2);
  EXPECT_GT(DotOf("Distant guard").y - DotOf("Close guard").y, 100);
}

TEST_F(Scene, PlayEndsOnTheLastFrameWhileTheGameShowsAnEarlierOne) {
  EnableRewind([] { return 0; }, [](int /*saved*/) {});
  Step(30);
  m_screen.Draw(35);
  m_screen.Click("Back");
  m_screen.Click("Play");
  m_screen.Draw(10);
  EXPECT_THAT(Text(), AllOf(HasSubstr("\nAt 330\n"), HasSubstr("game 329")));
  DisableRewind();
}

TEST_F(Scene, NearFiltersEveryList) {
  Select(m_near.sm);
  m_screen.Click("Near");
  m_screen.Click("Story");
  EXPECT_THAT(Text(), AllOf(HasSubstr("Hero"), Not(HasSubstr("Distant guard\n"))));
  m_screen.Click("View");
  m_screen.Draw(2);
  m_screen.Click("Only machines near");
  EXPECT_THAT(Text(), HasSubstr("Distant guard\n"));
}

TEST_F(Scene, AnEdgeIsMappedAndItsPlaceLeadsToItsFrame) {
  m_screen.RightClick("S_HURT", 1);
  m_screen.Draw(2);
  m_screen.Click("Map every S_IDLE -> S_HURT");
  EXPECT_THAT(Text(), HasSubstr("S_IDLE -> S_HURT: 1 time"));
  const ImVec2 hero = DotOf("Hero");
  const float pixels_per_unit = (hero.x - DotOf("Distant guard").x) / 50;
  m_screen.Click(ImVec2{hero.x - 100 * pixels_per_unit, hero.y});
  EXPECT_THAT(Text(), HasSubstr("\nAt 200\n"));
}

TEST_F(Scene, TheLargestPictureAndACrowdFitSixteenBitIndices) {
  std::vector<Actor> crowd(10000);
  for (std::size_t i = 0; i < crowd.size(); ++i) crowd[i].sm.SetPosition(i % 100 * 3, i / 100 * 2);
  RecordPicture(Noise(320, 200).data(), 320, 200);
  m_screen.Draw(3);
  m_screen.Move(OnRuler("240"));
  m_screen.Draw(3);
  EXPECT_THAT(m_screen.MostVertices(), AllOf(testing::Gt(60000), testing::Lt(65536)));
}

TEST_F(Scene, InACrowdAPlaceThatIsInDoubtIsFaint) {
  std::vector<Actor> crowd(400);
  for (std::size_t i = 0; i < crowd.size(); ++i) crowd[i].sm.SetPosition(i % 20 * 10, i / 20 * 10);
  Tracker bat("Bat");
  bat.Enter("Fly");
  bat.SetPosition(240, 100);
  const detail::StateId fly = LogOf(bat).status.current;
  const ImU32 faint = detail::colour::Faded(detail::colour::OfState(TheHistory().names, fly), 0.4F);
  m_screen.Draw(2);
  EXPECT_FALSE(Shows(faint));
  bat.SetPosition(NAN, 0);
  Step();
  m_screen.Draw(3);
  EXPECT_TRUE(Shows(faint));
}

TEST_F(Scene, PositionsAtTheEndsOfAFloatDrawAndZoom) {
  m_near.sm.SetPosition(3e38F, -3e38F);
  m_far.sm.SetPosition(-3e38F, 1e-40F);
  m_screen.Draw(2);
  m_screen.Move(DotOf("Hero"));
  for (const float notches : {1e4F, -1e4F, 400.0F}) m_screen.Wheel(notches);
  m_screen.Click("Near");
  EXPECT_THAT(Text(), HasSubstr("Fit"));
  EXPECT_LT(m_screen.MostVertices(), 65536);
}

TEST_F(Scene, AboutHasTheGamesDescriptions) {
  EXPECT_THAT(Text(), Not(HasSubstr("About")));
  Describe("build ##%s", "a1b2 %n");
  m_screen.Draw(2);
  m_screen.Click("About");
  EXPECT_THAT(Text(), HasSubstr("build ##%s\na1b2 %n"));
}

using NoScene = RunningGame;

TEST_F(NoScene, PanelsWithNothingToShowStayOut) {
  EXPECT_THAT(Text(),
              Not(testing::AnyOf(HasSubstr("Picture"), HasSubstr("Map"), HasSubstr("Play"), HasSubstr("About"))));
}

}  // namespace
}  // namespace test
