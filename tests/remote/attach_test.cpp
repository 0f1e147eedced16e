// A tool and a game in one process, over loopback.
#include <statescope/statescope.h>

#include <future>
#include <random>

#include "attach/child.hpp"
#include "captures/checkpoint.hpp"
#include "support/actor.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"
#include "support/tool.hpp"

namespace test {
namespace {

using namespace detail;

class Attached : public Clean {
 protected:
  Attached() { m_actor.Go(ACT(S_IDLE)); }

  void Tell(const Command& command) {
    m_tool->Ask(command);
    m_tool->Sync();
  }
  void Tell(CommandKind kind, std::uint64_t number = 0) { Tell(Command::Of(kind, number)); }
  void TellActor(CommandKind kind, StateId state = 0) { Tell(Command::For(kind, LogOf(m_actor.sm).id, state)); }
  void BreakOn(const char* state) {
    Tell(Command::Of(CommandKind::SetBreakpoint, {BreakpointKind::Enter, "actor", {}, state}));
  }
  const ControlState& Seen() {
    m_tool->Sync();
    return m_tool->Game().Controls();
  }
  void LoseTheTool() {
    const std::string address = m_tool->Address();
    m_tool.reset();
    while (TheControls().has_tool) Poll();
    m_tool.emplace("", address);
  }

  void SetUp() override {
    ASSERT_TRUE(Connect(m_tool->Address()));
    m_tool->Sync();
  }
  void TearDown() override { Disconnect(); }

  Actor m_actor;
  std::optional<Tool> m_tool{std::in_place};
};

TEST_F(Attached, PausesStepsAndResumes) {
  Tell(CommandKind::Pause);
  m_actor.Run(5);
  EXPECT_EQ(Frame(), 1U);
  EXPECT_TRUE(Seen().stopped && Seen().held);
  Tell(CommandKind::Step, 3);
  m_actor.Run(9);
  EXPECT_TRUE(Seen().stopped);
  EXPECT_EQ(m_tool->History().Frame(), 4U);
  Tell(CommandKind::Resume);
  m_actor.Run(2);
  EXPECT_EQ(m_actor.calls, "Iiiiii");
}

TEST_F(Attached, ABreakpointSaysWhatStoppedTheGame) {
  BreakOn("s_walk");
  m_actor.Go(ACT(S_WALK));
  EXPECT_EQ(Seen().WhyPaused(), "Paused by breakpoint: Actor requested S_WALK");
  EXPECT_EQ(Seen().breakpoints.at(0).origin, Origin::Tool);
  EXPECT_EQ(m_actor.calls, "I");
}

TEST_F(Attached, AWatchStopsTheGameWhenItChangesOrEquals) {
  m_actor.sm.Watch("armed", false);
  m_actor.sm.Watch("item", "none");
  Tell(Command::Of(CommandKind::SetBreakpoint, {BreakpointKind::Changes, "actor", {}, "armed"}));
  Tell(Command::Of(CommandKind::SetBreakpoint, {BreakpointKind::Equals, "actor", "red key", "item"}));
  m_actor.sm.Watch("armed", true);
  m_actor.Run(1);
  EXPECT_THAT(Seen().WhyPaused(), EndsWith("Actor: armed changed from false to true"));
  Tell(CommandKind::Resume);
  m_actor.Run(1);
  m_actor.sm.Watch("item", "red key");
  m_actor.Run(1);
  EXPECT_THAT(Seen().WhyPaused(), EndsWith("Actor: item became \"red key\""));
  EXPECT_EQ(Seen().breakpoints.at(1).Description(), "actor: item equals red key");
}

TEST_F(Attached, ForcesOnlyAStateThatTheGameHasSeen) {
  const StateId idle = LogOf(m_actor.sm).status.current;
  m_actor.Go(ACT(S_WALK));
  TellActor(CommandKind::Force, 9999);
  m_actor.Run(1);
  TellActor(CommandKind::Force, idle);
  m_actor.Run(1);
  EXPECT_EQ(m_actor.calls, "IWwI");
}

TEST_F(Attached, ShowsAPastFrameAndDiscardsNothing) {
  EnableRewind([&] { return m_actor; }, [&](const Actor& saved) { m_actor = saved; });
  while (Frame() < 20) BeginFrame();
  m_tool->Ask(CommandKind::Show, 5);
  m_tool->Sync();
  EXPECT_FALSE(BeginFrame());
  m_tool->Sync();
  EXPECT_EQ(Frame(), 5U);
  EXPECT_EQ(m_tool->Game().Controls().rewind.shown_frame, 5U);
  EXPECT_EQ(m_tool->History().Frame(), 20U);
  Disconnect();
  EXPECT_FALSE(BeginFrame());
  EXPECT_EQ(Frame(), 20U);
  DisableRewind();
}

TEST_F(Attached, RewindsTheGameAndItsOwnHistory) {
  EnableRewind([&] { return m_actor; }, [&](const Actor& saved) { m_actor = saved; });
  m_actor.Flap(6);
  Tell(CommandKind::StepBack, 4);
  m_actor.Run(2);
  EXPECT_TRUE(Seen().stopped);
  EXPECT_EQ(m_tool->History().Frame(), 3U);
  EXPECT_EQ(ReadEverything(m_tool->History()), ReadEverything(TheHistory()));
  DisableRewind();
}

TEST_F(Attached, RecordOnlyIsObeyed) {
  RecordOnly();
  BreakOn("S_WALK");
  Tell(CommandKind::Pause);
  Tell(CommandKind::SlowMotion, 10);
  TellActor(CommandKind::Freeze);
  m_actor.Go(ACT(S_WALK));
  m_actor.Run(2);
  EXPECT_EQ(m_actor.calls, "IWww");
  EXPECT_THAT(std::string(Seen().WhyNotPause()), HasSubstr("RecordOnly"));
}

TEST_F(Attached, AllThatAToolAskedForEndsWithIt) {
  BreakOnEnter("Actor", "S_HURT");
  BreakOn("S_WALK");
  TellActor(CommandKind::Freeze);
  TellActor(CommandKind::Force, LogOf(m_actor.sm).status.current);
  Tell(CommandKind::SlowMotion, 30);
  Tell(CommandKind::Pause);
  LoseTheTool();
  m_actor.Run(1);
  m_actor.Go(ACT(S_WALK));
  EXPECT_EQ(m_actor.calls, "IiW");
  EXPECT_THAT(TheControls().State().breakpoints, SizeIs(1));
}

TEST_F(Attached, TheGamesOwnPauseAndTheOverlaysFreezeOutlastIt) {
  AskOf(m_actor.sm, CommandKind::Freeze);
  Pause();
  Tell(CommandKind::Step, 1);
  LoseTheTool();
  EXPECT_TRUE(IsPaused());
  EXPECT_TRUE(LogOf(m_actor.sm).status.frozen);
}

TEST_F(Attached, ANewToolGetsTheWholeHistory) {
  m_actor.Flap(50);
  LoseTheTool();
  m_actor.Flap(50);
  m_tool->Sync();
  EXPECT_EQ(ReadEverything(m_tool->History()), ReadEverything(TheHistory()));
}

TEST_F(Attached, AttachingAgainContinuesTheRunWithItsBreakpoints) {
  BreakOn("S_HURT");
  m_actor.Flap(3);
  Disconnect();
  m_tool->Await([&] { return !m_tool->Game().IsAttached(); });
  EXPECT_EQ(m_tool->Game().DescribeEnd(), "called Disconnect() in frame 4");
  ASSERT_TRUE(Connect(m_tool->Address()));
  EXPECT_THAT(Seen().breakpoints, SizeIs(1));
  EXPECT_THAT(m_tool->hub.AllGames(), SizeIs(1));
}

TEST_F(Attached, AContextIsARunOfItsOwn) {
  BreakOn("S_HURT");
  const Context inner;
  Actor("Inner").Go(ACT(S_JUMP));
  m_tool->PollUntil([&] { return m_tool->hub.AllGames().size() == 2; });
  EXPECT_THAT(Seen().breakpoints, SizeIs(1));
  EXPECT_THAT(ReadEverything(m_tool->History()), AllOf(HasSubstr("Inner started"), Not(HasSubstr("Actor started"))));
  EXPECT_THAT(m_tool->hub.AllGames()[0]->DescribeEnd(), HasSubstr("another Context in frame 1"));
}

TEST_F(Attached, StepsAndBreakpointsCarryOverIntoAContextAtOnce) {
  BreakOn("S_HURT");
  Tell(CommandKind::Step, 5);
  m_actor.Run(2);
  const Context inner;
  Actor actor;
  actor.Run(9);
  EXPECT_EQ(Frame(), 3U);
  Resume();
  actor.Go(ACT(S_HURT));
  EXPECT_EQ(actor.calls, "");
}

TEST_F(Attached, AHitDuringThePauseDoesNotCancelAStep) {
  Tell(Command::Of(CommandKind::SetBreakpoint, {BreakpointKind::Enter, "Net", {}, "Busy"}));
  Tell(CommandKind::Pause);
  m_actor.Run(1);
  Tracker net("Net");
  net.Enter("Busy");
  Tell(CommandKind::Step, 1);
  m_actor.Run(3);
  EXPECT_EQ(Frame(), 2U);
}

TEST_F(Attached, TheNumberOfBreakpointsIsLimited) {
  for (int i = 0; i < 300; ++i)
    m_tool->Ask(Command::Of(CommandKind::SetBreakpoint, {BreakpointKind::Enter, {}, {}, std::to_string(i)}));
  EXPECT_THAT(Seen().breakpoints, SizeIs(kMostToolBreakpoints));
  BreakOn("one more");
  EXPECT_THAT(m_tool->hub.TakeNotices(), ElementsAre(HasSubstr("the limit is 256")));
}

TEST_F(Attached, WaitForFrameWaitsForTheToolAcrossThreads) {
  Tell(CommandKind::Pause);
  auto game = std::async(std::launch::async, [&] {
    for (int i = 0; i < 5; ++i) {
      statescope_wait_for_frame_dt(1);
      m_actor.sm.Update();
    }
  });
  m_tool->Ask(CommandKind::Step, 2);
  m_tool->Await(
      [&] { return m_tool->IsSettled() && m_tool->Game().Controls().stopped && m_tool->Game().Controls().held; });
  EXPECT_EQ(Frame(), 3U);
  m_tool.reset();
  game.get();
  EXPECT_EQ(m_actor.calls, "Iiiiii");
}

TEST_F(Clean, WithNoToolWaitForFrameRunsEvenWhilePaused) {
  Actor actor;
  actor.sm.Goto(ACT(S_IDLE));
  Pause();
  WaitForFrame(0.5);
  actor.sm.Update();
  EXPECT_EQ(actor.calls, "I");
  EXPECT_EQ(Time(), 0.5);
  EXPECT_FALSE(BeginFrame());
}

TEST_F(Clean, ConnectNamesABadAddress) {
  EXPECT_THAT(Connect("devbox.invalid:1").message(), HasSubstr("must be numeric"));
  EXPECT_EQ(statescope_connect("localhost:0"), 0);
  EXPECT_THAT(statescope_last_error(), HasSubstr("port 0"));
}

TEST(LateTool, CatchesUpWithAGameThatIsDroppingHistoryFast) {
  const Context context({1 << 20});
  std::vector<Tracker> units(20, Tracker("Unit"));
  std::mt19937_64 random(1);
  const auto play = [&] {
    for (std::size_t i = 0; i < 4000; ++i) units[i % units.size()].Watch("noise", random());
    BeginFrame();
  };
  for (int frame = 0; frame < 30; ++frame) play();
  Tool tool;
  Connect(tool.Address());
  const auto has_history = [&] { return tool.HasGame() && tool.Game().CurrentHistory() != nullptr; };
  for (int frame = 0; frame < 300 && !has_history(); ++frame) {
    play();
    tool.hub.Pump();
  }
  EXPECT_TRUE(has_history());
  Disconnect();
}

TEST(SlowTool, IsSentAFreshCheckpointAndCatchesUp) {
  const Context context({4 << 20});
  AttachedTool tool;
  const std::shared_ptr<History> first = tool.Game().CurrentHistory();
  Actor actor;
  for (int frame = 0; frame < 400; ++frame) {
    // Asking again fills the log, but not History.
    for (int i = 0; i < 100; ++i) actor.sm.Goto(ACT(S_IDLE), std::string(900, i % 2 == 0 ? 'x' : 'y'));
    actor.Run(1);
  }
  tool.Sync();
  EXPECT_NE(tool.Game().CurrentHistory(), first);
  EXPECT_EQ(ReadEverything(tool.History()), ReadEverything(TheHistory()));
  EXPECT_TRUE(first->is_partial);
  EXPECT_FALSE(tool.History().is_partial);
}

TEST(SlowTool, ThatHadNotCaughtUpWhenTheGameExitedHasAPartialHistory) {
  const Context context;
  Actor().Flap(3);
  for (const bool is_in_step : {true, false}) {
    RemoteGame game{RunInfo()};
    game.Begin();
    Inbox inbox;
    const std::string report = ControlsReport{0, is_in_step, {}}.Encode();
    inbox.Add(EncodeHistory(TheHistory()).append(SectionHeader(tag::kControls, report)).append(report));
    while (const std::optional<Section> message = inbox.Next(kLargestFromGame)) ASSERT_EQ(game.Take(*message), "");
    game.End(RemoteGame::Standing::Exited);
    EXPECT_EQ(game.EndingToSave(), Ending::Clean);
    EXPECT_EQ(game.CurrentHistory()->is_partial, !is_in_step);
  }
}

TEST(Child, GetsItsEnvironmentAndTellsHowItEnded) {
#ifdef _WIN32
  Child child({"cmd", "/c", "exit", "%CODE%"}, {{"CODE", "3"}}, Child::Terminal::Apart);
#else
  Child child({"sh", "-c", "exit $CODE"}, {{"CODE", "3"}}, Child::Terminal::Apart);
#endif
  while (!child.Outcome()) std::this_thread::yield();
  EXPECT_EQ(child.Outcome(), "exited with code 3");
  EXPECT_THAT([] { return Child({"no such game"}, {}, Child::Terminal::Shared).Succeeded(); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("cannot start no such game")));
}

}  // namespace
}  // namespace test
