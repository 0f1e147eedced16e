// The ring, a saved file, a recording and a socket give the same History, for any run.
#include "captures/random_run.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"
#include "reading/open.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"
#include "support/tool.hpp"

namespace test {
namespace {

using namespace detail;

class Replicas : public testing::TestWithParam<unsigned> {
 protected:
  static std::string Read(const std::string& path) {
    const Capture capture = OpenCapture(path);
    return capture.history ? capture.fault + ReadEverything(*capture.history) : capture.fault;
  }

  Folder m_folder;
  std::string m_saved = m_folder / "saved.statescope";
  std::string m_recorded = m_folder / "recorded.statescope";
  std::mt19937 m_random{GetParam()};
};

TEST_P(Replicas, AgreeWithCopiesThreadsAndRewinds) {
  // With the smallest ring, so that it is drained inside frames too.
  const Context context({2 << 20, 1});
  RandomRun run(GetParam(), RandomRun::Extent::Everything);
  Actor filler("Filler");
  run.Play(static_cast<int>(m_random() % 300));
  ASSERT_TRUE(RecordTo(m_recorded));
  run.Play(static_cast<int>(m_random() % 300));
  AttachedTool tool;
  for (int round = 0; round < 25; ++round) {
    // Asking again fills the log, so that checkpoints fall anywhere in a frame.
    for (auto i = m_random() % 300; i > 0; --i) filler.sm.Goto(ACT(S_IDLE), std::string(500, 'x'));
    run.Play(static_cast<int>(m_random() % 120));
    if (m_random() % 8 == 0) {
      Disconnect();
      tool.Await([&] { return !tool.Game().IsAttached(); });
      Connect(tool.Address());
    }
    // A file's reader ends the frame, which settles its copies.
    const bool is_mid_frame = m_random() % 2 == 0;
    if (!is_mid_frame) BeginFrame(0.01);
    // First, since a look at History finds the conditions that are no longer reached, and records them.
    const std::string live = ReadEverything(TheHistory());
    const std::string recorded = Read(m_recorded);
    tool.Sync();
    ASSERT_EQ(ReadEverything(tool.History()), live) << round;
    ASSERT_TRUE(SaveCapture(m_saved));
    ASSERT_EQ(Read(m_saved), recorded) << round;
    ASSERT_EQ(is_mid_frame ? live : recorded, live) << round;
  }
}

TEST_P(Replicas, AgreeOnStillFramesThatTheThinnedTimesHide) {
  const Context context({1});
  for (int frame = 1; frame <= 3000; ++frame)
    BeginFrame(frame % 150 == 0 ? 0 : 0.001 * static_cast<double>(1 + m_random() % 50));
  ASSERT_TRUE(SaveCapture(m_saved));
  EXPECT_EQ(FramesOfPlay(TheHistory(), 0, 3000), 2980U);
  EXPECT_EQ(FramesOfPlay(*OpenCapture(m_saved).history, 0, 3000), 2980U);
}

// What History says of a live machine now.
struct Present {
  Present(const History& history, const MachineLog& machine)
      : state(history.names.NameOf(machine.status.current)),
        frames(FramesInState(history, machine)),
        visits(machine.visits.Lost() + machine.visits.size()),
        is_exact(!machine.status.is_start_unknown),
        is_counted(!machine.visits.IsLostAtMost()) {}

  std::string state;
  std::uint64_t frames;
  std::uint64_t visits;
  bool is_exact;
  bool is_counted;
};

// Each replica drops what its own budget must, so two may differ, but only in figures that one gives as a bound.
void ExpectToAgree(const Present& a, const Present& b) {
  if (a.is_counted && b.is_counted) {
    EXPECT_EQ(a.visits, b.visits);
  }
  for (const auto& [bound, exact] : {std::pair(a, b), std::pair(b, a)}) {
    if (!exact.is_exact || bound.state.empty()) continue;
    EXPECT_EQ(bound.state, exact.state);
    EXPECT_LE(bound.frames, exact.frames);
  }
}

void ExpectToAgreeOnThePresent(const History& replica, const History& live) {
  EXPECT_EQ(FindBrokenInvariant(replica), "");
  ASSERT_EQ(replica.machines.Live().size(), live.machines.Live().size());
  live.machines.Live().ForEach([&](const MachineLog& machine) {
    SCOPED_TRACE(LabelOf(live, machine));
    const MachineLog* const twin = replica.machines.ById(machine.id);
    ASSERT_NE(twin, nullptr);
    EXPECT_EQ(LabelOf(replica, *twin), LabelOf(live, machine));
    ExpectToAgree({replica, *twin}, {live, machine});
  });
  const auto problems = [](const History& history) {
    std::string text;
    for (const ProblemEntry* problem : OpenProblems(history)) {
      // The other kinds take their first frame from earlier visits, which one replica may have dropped.
      if (problem->kind == ProblemKind::LostGoto || problem->kind == ProblemKind::NeverServed)
        text += std::string(TitleOf(problem->kind)) + " " + std::to_string(FrameOf(problem->first)) + "\n";
    }
    return text;
  };
  EXPECT_EQ(problems(replica), problems(live));
}

void FillTheBudget(Actor& filler, int round) {
  for (int i = 0; i < 3000; ++i)
    filler.sm.GotoNow(i % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP), std::to_string(round * 1000 + i / 3));
}

TEST_P(Replicas, AgreeOnThePresentUnderATinyBudget) {
  const Context context({1});
  ASSERT_TRUE(RecordTo(m_recorded));
  AttachedTool tool;
  RandomRun run(GetParam(), RandomRun::Extent::Everything);
  Actor filler("Filler");
  for (int round = 0; round < 8 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    run.Play(400);
    FillTheBudget(filler, round);
    BeginFrame(0.01);
    const History& live = TheHistory();
    const Capture recorded = OpenCapture(m_recorded);
    ASSERT_EQ(recorded.fault, "");
    ExpectToAgreeOnThePresent(*recorded.history, live);
    tool.Sync();
    ExpectToAgreeOnThePresent(tool.History(), live);
  }
  EXPECT_GT(LogOf(filler.sm).visits.Lost(), 0U);
}

TEST_P(Replicas, TheGamesOwnIsSoundAfterEveryAction) {
  const Context context({1});
  RandomRun run(GetParam(), RandomRun::Extent::Everything);
  for (int action = 0; action < 1500; ++action) {
    run.Play(1);
    ASSERT_EQ(FindBrokenInvariant(TheHistory()), "") << action;
  }
}

// The large seeds are those that have found faults.
INSTANTIATE_TEST_SUITE_P(Seeded, Replicas,
                         testing::Values(1U, 2U, 3U, 185U, 202U, 214U, 221U, 241U, 266U, 273U, 275U, 311U, 316U, 609U));

}  // namespace
}  // namespace test
