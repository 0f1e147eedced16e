#include <thread>

#include "history/stays.hpp"
#include "support/actor.hpp"

namespace test {
namespace {

using Pausing = Clean;

TEST_F(Pausing, APauseWaitsForTheNextFrameAndThenStopsEveryUpdate) {
  Actor actor;
  actor.Go(ACT(S_IDLE));
  Pause();
  EXPECT_TRUE(IsPaused());
  actor.sm.Update();
  actor.Run(5);
  Resume();
  actor.sm.Update();
  EXPECT_EQ(actor.calls, "Ii");
  EXPECT_EQ(Frame(), 1U);
  actor.Run(1);
  EXPECT_EQ(actor.calls, "Iii");
}

TEST_F(Pausing, StepRunsThatManyFramesAndStaysPaused) {
  Step(3);
  int ran = 0;
  for (int i = 0; i < 8; ++i) ran += BeginFrame(0.5) ? 1 : 0;
  EXPECT_EQ(ran, 3);
  EXPECT_EQ(Time(), 1.5);
  EXPECT_TRUE(IsPaused());
  Step(-4);
  EXPECT_FALSE(BeginFrame());
}

TEST_F(Pausing, RealTimeSkipsThePause) {
  for (int i = 0; i < 20; ++i) BeginFrame();
  Pause();
  BeginFrame();
  const double before = Time();
  std::this_thread::sleep_for(std::chrono::milliseconds(400));
  Step();
  BeginFrame();
  const double step = Time() - before;
  EXPECT_EQ(Frame(), 21U);
  EXPECT_NEAR(step, before / 19, 1e-9) << "one usual frame";
  BeginFrame();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  Resume();
  BeginFrame();
  EXPECT_NEAR(Time(), before + 2 * step, 1e-9);
}

TEST_F(Pausing, ABadDtCountsAsZeroAndIsReported) {
  testing::internal::CaptureStderr();
  for (const double dt : {1.0, -1.0, std::nan(""), HUGE_VAL}) EXPECT_TRUE(BeginFrame(dt));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("dt of -1"));
  EXPECT_EQ(Time(), 1);
}

TEST_F(Pausing, SlowMotionRunsOneFrameInN) {
  TheControls().pacer.SetSlowMotion(4);
  for (int i = 0; i < 40; ++i) BeginFrame();
  EXPECT_EQ(Frame(), 10U);
}

TEST_F(Pausing, AGameWithItsOwnPauseIsCalledBack) {
  bool game_paused = false;
  std::string heard;
  OnPause([&](bool paused) {
    game_paused = paused;
    heard += paused ? 'P' : 'R';
  });
  const auto loop = [&] {
    for (int i = 0; i < 5; ++i) {
      if (!game_paused) BeginFrame();
    }
  };
  Pause();
  loop();
  Step(2);
  loop();
  EXPECT_EQ(Frame(), 2U);
  Resume();
  EXPECT_EQ(heard, "PRPR");
  OnPause(nullptr);
}

TEST_F(Pausing, RecordOnlyNeverStopsTheGame) {
  RecordOnly();
  BreakOnEnter("Actor", "S_WALK");
  Pause();
  Step();
  Actor actor;
  actor.Go(ACT(S_WALK));
  EXPECT_EQ(actor.calls, "W");
  EXPECT_FALSE(IsPaused());
}

class HandsOn : public Clean {
 protected:
  void SetUp() override {
    for (Actor* goblin : {&m_first, &m_second}) goblin->sm.Goto(ACT(S_WALK));
    Run(1);
  }
  void Run(int frames) {
    for (int i = 0; i < frames; ++i) {
      BeginFrame(1);
      m_first.sm.Update();
      m_second.sm.Update();
    }
  }

  Actor m_first{"Goblin"};
  Actor m_second{"Goblin"};
};

TEST_F(HandsOn, AFrozenMachineWaitsWithItsClocksWhileTheOtherRuns) {
  AskOf(m_first.sm, detail::CommandKind::Freeze);
  Run(3);
  AskOf(m_first.sm, detail::CommandKind::Thaw);
  Run(1);
  EXPECT_EQ(m_first.calls, "Ww");
  EXPECT_EQ(m_second.calls, "Wwwww");
  EXPECT_EQ(m_first.sm.TimeInState(), 1);
  EXPECT_EQ(FramesInState(TheHistory(), LogOf(m_first.sm)), 1U);
  EXPECT_THAT(Story(), AllOf(HasSubstr("Goblin #1 was frozen by the user"), HasSubstr("Goblin #1 was thawed")));
}

TEST_F(HandsOn, AFrozenMachineIsNeitherStuckNorUnserved) {
  LimitStay("Goblin #1", "S_WALK", 10);
  AskOf(m_first.sm, detail::CommandKind::Freeze);
  m_first.sm.Goto(ACT(S_JUMP));
  Run(500);
  AskOf(m_first.sm, detail::CommandKind::Thaw);
  Run(1);
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(HandsOn, OneMachineStepsAloneWhetherTheGameRunsOrNot) {
  AskOf(m_first.sm, detail::CommandKind::StepAlone);
  Run(3);
  EXPECT_EQ(m_first.calls, "Ww");
  Pause();
  Run(1);
  AskOf(m_first.sm, detail::CommandKind::StepAlone);
  Run(3);
  EXPECT_EQ(m_first.calls, "Www");
  EXPECT_EQ(m_second.calls, "Wwww");
  EXPECT_EQ(m_second.sm.TimeInState(), 3);
}

TEST_F(HandsOn, AForcedStateIsEnteredInUpdateAndIsTheUsersDoing) {
  m_second.sm.GotoNow(ACT(S_HURT));
  m_first.sm.Goto(ACT(S_JUMP));
  AskOf(m_first.sm, detail::CommandKind::Force, LogOf(m_second.sm).status.current);
  EXPECT_EQ(m_first.calls, "W");
  Run(2);
  EXPECT_EQ(m_first.calls, "WHh");
  EXPECT_EQ(Transitions().back().reason, "forced by the user");
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(HandsOn, AnObservedMachineSaysWhyItCannotBeControlled) {
  const Current<int> observed("Lamp", 1);
  EXPECT_THAT(std::string(TheControls().State().WhyNotControl(TheHistory(), LogOf(observed))),
              HasSubstr("only observed"));
}

}  // namespace
}  // namespace test
