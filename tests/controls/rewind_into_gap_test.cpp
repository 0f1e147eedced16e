// Going back to frames whose events the budget has dropped, or a mute has hidden.
#include <statescope/statescope.h>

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
  EXPECT_TRUE(LogOf(m_door.sm).status.began_earlier);

  PlayTo(1102);
  EXPECT_THAT(Story("Door"), AllOf(HasSubstr("was already in S_WALK"), HasSubstr("after at least 51 frames")));
  EXPECT_FALSE(LogOf(m_door.sm).status.began_earlier);
}

TEST_F(RewindIntoGap, CountsThatIncludeAbandonedFramesSaySo) {
  PlayAndGoBack();
  EXPECT_THAT(Story("Door"), HasSubstr("made up to "));
  ASSERT_THAT(Problems(), SizeIs(1));
  EXPECT_THAT(Problems()[0].message, HasSubstr("not exact"));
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
  EXPECT_TRUE(capture.history->machines.InOrder()[0]->status.began_earlier);
  EXPECT_EQ(CompareRuns(*capture.history, TheHistory(), {}).compared, 0U) << "the counts cannot line the runs up";
}

TEST_F(RewindIntoGap, AMachineWithNoObjectTakesNoStateFromAbandonedFrames) {
  const statescope_kind kind = statescope_define_kind("Lamp", nullptr);
  m_play = [&](const std::string& reason) {
    statescope_enter_because(kind, 1, Frame() <= 1100 ? 0 : 1 + static_cast<int>(Frame() % 2), reason.c_str());
  };
  PlayAndGoBack();
  const detail::MachineLog& lamp = *TheHistory().machines.InOrder().back();
  EXPECT_EQ(lamp.status.current, 0);
  PlayTo(kTarget + 11);
  EXPECT_THAT(WhyOf(*TheHistory().machines.InOrder().back()).headline, EndsWith("in 0 for at least 10 frames."));
  EXPECT_TRUE(lamp.status.began_earlier);
}

TEST_F(RewindIntoGap, AMutedMachineDoesNotSeemToHaveJustEntered) {
  Mute("Door");
  PlayAndGoBack();
  EXPECT_EQ(WhyOf(LogOf(m_door.sm)).headline, "Door has been in S_WALK for at least 0 frames.");
}

}  // namespace
}  // namespace test::rewind_into_gap
