// What must hold when loads, rollbacks, rewinds and the controls meet. going_back_model_test.cpp mixes them at random.
#include <gmock/gmock.h>

#include <map>
#include <statescope/breakpoints.hpp>

#include "history/stays.hpp"
#include "support/actor.hpp"
#include "support/read_everything.hpp"

namespace test::going_back {
namespace {

using detail::CommandKind;

constexpr double kDt = 1.0 / 64;

// Each frame is followed by a rollback of three.
class RollingBack : public Clean {
 protected:
  RollingBack() { m_hero.sm.GotoNow(ACT(S_IDLE)); }
  void TearDown() override { ExpectSoundHistory(); }

  void PlayTo(std::uint64_t last) {
    while (Frame() < last) {
      RunFrame();
      if (Frame() < 3) continue;
      const Resimulation replay(3);
      m_hero = m_saves.at(Frame());
      for (int i = 0; i < 3; ++i) RunFrame();
    }
  }

  void RunFrame() {
    m_saves.insert_or_assign(Frame(), m_hero);
    for (; !BeginFrame(kDt); Resume()) ++m_stops;
    m_hero.sm.Update();
    if (m_play) m_play();
  }

  Actor m_hero{"Hero"};
  std::map<std::uint64_t, Actor> m_saves;
  std::function<void()> m_play;
  int m_stops = 0;
};

TEST_F(RollingBack, ABreakpointStopsOnceForOneEvent) {
  OnWarning([](const char* /*message*/) {});
  LimitStay("Hero", "S_WALK", 20);
  BreakOnProblem();
  BreakOnEnter("Hero", "S_WALK");
  BreakOnEnter("Shot", "Flying");
  BreakBelow("Hero", "health", 8.5);
  m_play = [&] {
    if (Frame() == 10) m_hero.sm.Goto(ACT(S_WALK));
    if (Frame() == 50) Tracker("Shot").Enter("Flying");
    m_hero.sm.Watch("health", Frame() < 60 ? 9 : 8);
  };
  PlayTo(80);
  OnWarning(nullptr);
  EXPECT_EQ(m_stops, 4);
}

TEST_F(RollingBack, AStayIsMeasuredAsIfThereWereNone) {
  LimitStay("Hero", "S_IDLE", 50);
  LimitStay("Hero", "S_HURT", 8);
  PlayTo(100);
  ASSERT_THAT(Problems(), SizeIs(1));
  EXPECT_THAT(Problems()[0].message, HasSubstr("100 frames so far"));
  EXPECT_EQ(Problems()[0].count, 1U);
}

TEST_F(RollingBack, AProblemOfAFutureThatWasTakenBackIsGone) {
  LimitStay("Hero", "S_IDLE", 8);
  m_hero.Run(4);
  const Actor saved = m_hero;
  m_hero.Run(7);
  m_hero.sm.Goto(ACT(S_JUMP));
  m_hero.sm.Goto(ACT(S_HURT));
  m_hero.Flap(15);
  ASSERT_THAT(Problems(), SizeIs(4));
  {
    const Resimulation replay(22);
    m_hero = saved;
    m_hero.Go(ACT(S_WALK));
    m_hero.Run(21);
  }
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(RollingBack, AForceHoldsAndIsMadeOnce) {
  m_hero.sm.GotoNow(ACT(S_HURT));
  m_hero.sm.GotoNow(ACT(S_IDLE));
  PlayTo(10);
  AskOf(m_hero.sm, CommandKind::Force, TheHistory().names.FindState(LogOf(m_hero.sm).type, "S_HURT"));
  PlayTo(20);
  EXPECT_TRUE(m_hero.sm.Is(ACT(S_HURT)));
  EXPECT_EQ(m_hero.sm.FramesInState(), 9);
  EXPECT_THAT(Transitions(), SizeIs(4));
}

TEST_F(RollingBack, AFrozenMachinesClocksStandStill) {
  PlayTo(10);
  AskOf(m_hero.sm, CommandKind::Freeze);
  PlayTo(15);
  const int frames = m_hero.sm.FramesInState();
  const double seconds = m_hero.sm.TimeInState();
  PlayTo(40);
  EXPECT_EQ(m_hero.sm.FramesInState(), frames);
  EXPECT_EQ(m_hero.sm.TimeInState(), seconds);
  EXPECT_EQ(FramesInState(TheHistory(), LogOf(m_hero.sm)), static_cast<std::uint64_t>(frames));
}

TEST_F(RollingBack, AfterALongRewindTheClocksAreAsTheyWere) {
  EnableRewind([&] { return m_hero; }, [&](const Actor& saved) { m_hero = saved; });
  PlayTo(500);
  StepBack(400);
  BeginFrame(kDt);
  Resume();
  {
    const Resimulation replay(100);
    EXPECT_EQ(Time(), 0);
    m_hero = m_saves.at(0);
    for (int i = 0; i < 100; ++i) RunFrame();
  }
  PlayTo(130);
  EXPECT_EQ(Time(), 130 * kDt);
  EXPECT_EQ(m_hero.sm.TimeInState(), 130 * kDt);
  DisableRewind();
}

TEST_F(RollingBack, AFreezeOutlastsARewind) {
  EnableRewind([&] { return m_hero; }, [&](const Actor& saved) { m_hero = saved; });
  m_hero.Run(10);
  AskOf(m_hero.sm, CommandKind::Freeze);
  m_hero.Run(10);
  StepBack(15);
  BeginFrame(kDt);
  Resume();
  m_hero.Run(10);
  EXPECT_EQ(m_hero.sm.FramesInState(), 5);
  EXPECT_EQ(FramesInState(TheHistory(), LogOf(m_hero.sm)), 5U);
  DisableRewind();
}

// Nothing here is ever copied. The hook puts each back as such a game would.
class FieldByField : public Clean {
 protected:
  FieldByField() {
    Play();
    EnableRewind([this] { return m_step; },
                 [this](int step) {
                   m_step = step;
                   m_eager.sm.GotoNow(StateAt(step));
                   m_lazy.sm.Goto(StateAt(step));
                   m_lamp = step;
                   m_door.Enter(std::to_string(step));
                   statescope_enter(m_kind, 1, step);
                 });
  }
  void TearDown() override {
    DisableRewind();
    ExpectSoundHistory();
  }

  static Actor::State StateAt(int step) {
    return step % 3 == 0 ? ACT(S_IDLE) : step % 3 == 1 ? ACT(S_WALK) : ACT(S_JUMP);
  }

  void Play() {
    for (Actor* actor : {&m_eager, &m_lazy}) actor->sm.GotoNow(StateAt(m_step));
    m_lamp = m_step;
    m_door.Enter(std::to_string(m_step));
    statescope_enter(m_kind, 1, m_step);
  }

  void PlayTo(std::uint64_t last) {
    for (Resume(); Frame() < last;) {
      if (!BeginFrame(kDt)) continue;
      m_lazy.sm.Update();
      if (Frame() % 10 != 0) continue;
      ++m_step;
      Play();
    }
  }

  static void Show(std::uint64_t frame) {
    TheControls().Run(detail::Command::Of(CommandKind::Show, frame), detail::Origin::Tool);
    BeginFrame(kDt);
  }

  int m_step = 0;
  Actor m_eager{"Eager"};
  Actor m_lazy{"Lazy"};
  Current<int> m_lamp{"Lamp", 0};
  Tracker m_door{"Door"};
  statescope_kind m_kind = statescope_define_kind("Valve", nullptr);
};

TEST_F(FieldByField, ARewindWritesNoTransition) {
  PlayTo(15);
  const std::vector<std::string> at_15 = Moves();
  PlayTo(45);
  const std::vector<std::string> at_45 = Moves();
  StepBack(30);
  BeginFrame(kDt);
  EXPECT_EQ(Moves(), at_15);
  EXPECT_EQ(StateName(m_lamp) + StateName(m_door) + StateName(m_eager.sm), "11S_WALK");
  PlayTo(45);
  EXPECT_EQ(Moves(), at_45);
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(FieldByField, NorDoesDraggingTheRulerAndAMenuIsStillRecorded) {
  Tracker menu("Menu");
  PlayTo(45);
  const std::string story = Story("Door") + Story("Lamp") + Story("Eager") + Story("Lazy") + Story("Valve");
  for (const std::uint64_t frame : {30U, 5U, 25U}) Show(frame);
  EXPECT_EQ(m_lamp, 2);
  menu.Enter("Open");
  Show(45);
  PlayTo(49);
  EXPECT_EQ(Story("Door") + Story("Lamp") + Story("Eager") + Story("Lazy") + Story("Valve"), story);
  EXPECT_EQ(StateName(menu), "Open");

  Show(15);
  PlayTo(25);
  EXPECT_THAT(Moves(), AllOf(Contains("Door: 1>2"), Not(Contains("Door: 2>3"))));
}

}  // namespace
}  // namespace test::going_back
