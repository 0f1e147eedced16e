// Going back to frames whose events the budget has dropped, or a mute has hidden.
#include <statescope/statescope.h>

#include "analysis/phrases.hpp"
#include "analysis/transitions.hpp"
#include "reading/open.hpp"
#include "support/actor.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"
#include "views/diff.hpp"
#include "views/why.hpp"

namespace test::rewind_into_gap {
namespace {

// The door flaps from the start, and rests from frame 1,001 to 1,100. Its reasons soon fill the budget.
class RewindIntoGap : public testing::Test {
 protected:
  static constexpr std::uint64_t kTarget = 1050;

  RewindIntoGap() {
    EnableRewind([this] { return m_door; }, [this](const Actor& saved) { m_door = saved; }, {1000, 50});
  }
  void TearDown() override { ExpectSoundHistory(); }

  void PlayTo(std::uint64_t last) {
    for (Resume(); Frame() < last && BeginFrame(1.0 / 64);) {
      const std::string reason = std::string(200, 'x') + std::to_string(Frame());
      if (Frame() <= 1000 || Frame() > 1100) m_door.sm.Goto(Frame() % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP), reason);
      m_door.sm.Update();
      if (m_play) m_play(reason);
    }
  }
  void PlayAndGoBack() {
    PlayTo(6001);
    ASSERT_TRUE(StepBack(6001 - kTarget));
    BeginFrame(1.0 / 64);
    ASSERT_EQ(Frame(), kTarget);
  }
  static detail::Why WhyOf(const detail::MachineLog& machine) {
    return FindWhy(TheHistory(), detail::Folds(), machine, detail::kNever);
  }

  Context m_context{{512 << 10}};
  Actor m_door{"Door"};
  std::function<void(const std::string&)> m_play;
};

TEST_F(RewindIntoGap, TheStayIsAtLeastAsLongAsItSeems) {
  PlayAndGoBack();
  PlayTo(kTarget + 20);
  EXPECT_EQ(WhyOf(LogOf(m_door.sm)).headline, "Door has been in S_WALK for at least 20 frames.");
  EXPECT_TRUE(LogOf(m_door.sm).status.is_start_unknown);

  PlayTo(1102);
  EXPECT_THAT(Story("Door"),
              AllOf(HasSubstr("was in S_WALK, since an unknown frame"), HasSubstr("after at least 51 frames")));
  EXPECT_FALSE(LogOf(m_door.sm).status.is_start_unknown);
}

TEST_F(RewindIntoGap, CountsThatIncludeAbandonedFramesSaySo) {
  PlayAndGoBack();
  EXPECT_THAT(Story("Door"), HasSubstr("made up to "));
  ASSERT_THAT(Problems(), SizeIs(1));
  EXPECT_THAT(Problems()[0].message, HasSubstr("may be too high"));
  EXPECT_THAT(Describe(CountTotals(TheHistory())), HasSubstr(" kept, up to "));
}

TEST_F(RewindIntoGap, ARewindAmongKeptEventsStaysExact) {
  PlayTo(6001);
  ASSERT_TRUE(StepBack(50));
  BeginFrame();
  ASSERT_NE(LogOf(m_door.sm).visits.Lost(), 0U);
  EXPECT_THAT(Story("Door"), AllOf(Not(HasSubstr("up to")), Not(HasSubstr("at least"))));
  ASSERT_THAT(Problems(), SizeIs(1));
  EXPECT_THAT(Problems()[0].message, EndsWith(")."));
}

TEST_F(RewindIntoGap, ACaptureKeepsTheDoubt) {
  PlayAndGoBack();
  const Folder folder;
  ASSERT_TRUE(SaveCapture(folder / "run.statescope"));
  const detail::Capture capture = detail::OpenCapture(folder / "run.statescope");
  ASSERT_EQ(capture.fault, "");
  EXPECT_EQ(ReadEverything(*capture.history), ReadEverything(TheHistory()));
  EXPECT_TRUE(capture.history->machines.InOrder()[0]->status.is_start_unknown);
}

TEST_F(RewindIntoGap, RunsAreStillComparedAfterTheGap) {
  PlayAndGoBack();
  PlayTo(1110);
  const Folder folder;
  ASSERT_TRUE(SaveCapture(folder / "run.statescope"));
  const detail::Capture earlier = detail::OpenCapture(folder / "run.statescope");
  m_door.sm.GotoNow(ACT(S_HURT));
  const detail::RunComparison comparison = CompareRuns(*earlier.history, TheHistory(), {});
  EXPECT_EQ(comparison.compared, 10U);
  EXPECT_TRUE(comparison.first.has_value());
  EXPECT_TRUE(comparison.is_skipped_at_most);
}

TEST_F(RewindIntoGap, AMachineWithNoObjectTakesNoStateFromAbandonedFrames) {
  const statescope_kind kind = statescope_define_kind("Lamp", nullptr);
  m_play = [&](const std::string& reason) {
    statescope_enter_because(kind, 1, Frame() <= 1100 ? 0 : 1 + static_cast<int>(Frame() % 2), reason.c_str());
  };
  PlayAndGoBack();
  const detail::MachineLog& lamp = *TheHistory().machines.InOrder().back();
  EXPECT_STREQ(WithoutStateText(lamp.status), "not known");
  PlayTo(kTarget + 11);
  EXPECT_THAT(WhyOf(*TheHistory().machines.InOrder().back()).headline, EndsWith("in 0 for at least 10 frames."));
  EXPECT_TRUE(lamp.status.is_start_unknown);
  EXPECT_THAT(Story("Lamp"), HasSubstr("1051  Lamp #1 entered 0, or was in it already: xxx"));
  EXPECT_THAT(Moves(), Not(Contains(StartsWith("Lamp: >")))) << "it did not start here";
}

TEST_F(RewindIntoGap, AForgottenMachineWithNoObjectComesBackAndDoesNotSeemNew) {
  Mute("Shot");
  m_play = [](const std::string& /*reason*/) {
    if (Frame() >= 900 && Frame() < 1100) Observe("Shot", 7, Frame() < 1080 ? "Flying" : "Landed");
    if (Frame() == 1100) EndObserved("Shot", 7);
  };
  PlayTo(1200);
  Mute("Shot", false);
  for (const std::uint64_t target : {kTarget, kTarget - 50}) {
    ASSERT_TRUE(StepBack(static_cast<int>(Frame() - target)));
    BeginFrame();
    ASSERT_EQ(TheHistory().machines.Live().size(), 2U);
    EXPECT_STREQ(WithoutStateText(TheHistory().machines.InOrder().back()->status), "not known");
    PlayTo(1090);
    EXPECT_THAT(Story("Shot"), AllOf(HasSubstr("left Flying after at least"), Not(HasSubstr("started"))));
  }
}

TEST_F(RewindIntoGap, AForgottenObjectComesBackAndDoesNotSeemNew) {
  Mute("Shot");
  std::optional<Actor> shot;
  EnableRewind([&] { return shot; }, [&](const std::optional<Actor>& saved) { shot = saved; }, {1000, 50});
  m_play = [&](const std::string& /*reason*/) {
    if (Frame() == 900) shot.emplace("Shot").sm.Goto(ACT(S_WALK));
    if (Frame() == 1080) shot->sm.Goto(ACT(S_HURT));
    if (Frame() == 1100) shot.reset();
    if (shot) shot->sm.Update();
  };
  PlayTo(1200);
  Mute("Shot", false);
  ASSERT_TRUE(StepBack(1200 - kTarget));
  BeginFrame();
  PlayTo(1090);
  EXPECT_THAT(StoryText(TellStory(TheHistory(), {&LogOf(shot.value().sm)})),
              AllOf(HasSubstr("left S_WALK after at least"), Not(HasSubstr("started"))));
  DisableRewind();
}

TEST_F(RewindIntoGap, AStretchThatWasMutedIsAGapToo) {
  LimitStay("Door", "S_WALK", 500);
  PlayTo(10);
  Mute("Door");
  PlayTo(1200);
  Mute("Door", false);
  PlayTo(1210);
  EXPECT_THAT(Story("Door"), HasSubstr("11  Door changed state while muted"));
  EXPECT_EQ(FindWhy(TheHistory(), detail::Folds(), LogOf(m_door.sm), detail::StartOf(600)).headline,
            "Door was muted, so its history of that frame was not kept.");
  ASSERT_TRUE(StepBack(1210 - kTarget));
  BeginFrame();
  PlayTo(kTarget + 20);
  EXPECT_EQ(WhyOf(LogOf(m_door.sm)).headline, "Door has been in S_WALK for at least 20 frames.");
  for (const Problem& problem : Problems()) EXPECT_NE(problem.kind, ProblemKind::Stuck);
}

TEST_F(RewindIntoGap, ARewindToBeforeAMuteIsExact) {
  m_play = [](const std::string& /*reason*/) { Observe("Fan", 1, Frame() <= 1100 ? "Off" : "On"); };
  PlayTo(kTarget + 10);
  Mute("Fan");
  PlayAndGoBack();
  PlayTo(kTarget + 10);
  EXPECT_THAT(WhyOf(*TheHistory().machines.InOrder().back()).headline, EndsWith("has been in Off for 1,059 frames."));
}

TEST_F(RewindIntoGap, AMutedMachineDoesNotSeemToHaveJustEntered) {
  Mute("Door");
  PlayAndGoBack();
  EXPECT_EQ(WhyOf(LogOf(m_door.sm)).headline, "Door has been in S_WALK for an unknown time.");
}

}  // namespace
}  // namespace test::rewind_into_gap
