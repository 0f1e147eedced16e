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

// Each keeps what its own budget allows, so only the ends of their histories must agree.
TEST_P(Replicas, AgreeOnThePresentUnderATinyBudget) {
  const auto present = [](const History& history) {
    EXPECT_EQ(FindBrokenInvariant(history), "");
    std::string text;
    for (const MachineLog* machine : history.machines.InOrder()) {
      if (!machine->IsLive()) continue;
      text += LabelOf(history, *machine) + " " + history.names.NameOf(machine->status.current) + " " +
              std::to_string(FramesInState(history, *machine)) + " " +
              std::to_string(machine->visits.Lost() + machine->visits.size()) + "\n";
    }
    for (const ProblemEntry* problem : OpenProblems(history))
      text += std::string(TitleOf(problem->kind)) + " " + std::to_string(FrameOf(problem->first)) + "\n";
    return text;
  };
  const Context context({1});
  ASSERT_TRUE(RecordTo(m_recorded));
  AttachedTool tool;
  RandomRun run(GetParam(), RandomRun::Extent::Everything);
  Actor filler("Filler");
  for (int round = 0; round < 8; ++round) {
    run.Play(400);
    for (int i = 0; i < 3000; ++i)
      filler.sm.GotoNow(i % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP), std::to_string(round * 1000 + i / 3));
    // Out of a rewind's reach, since it cannot uncount what has been dropped.
    for (int i = 0; i < 70; ++i) BeginFrame(0.01);
    const std::string live = present(TheHistory());
    tool.Sync();
    ASSERT_EQ(present(tool.History()), live) << round;
    ASSERT_EQ(OpenCapture(m_recorded).fault, "") << round;
    ASSERT_EQ(present(*OpenCapture(m_recorded).history), live) << round;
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

INSTANTIATE_TEST_SUITE_P(Seeded, Replicas, testing::Values(1U, 2U, 3U, 185U, 202U, 214U, 221U, 241U));

}  // namespace
}  // namespace test
