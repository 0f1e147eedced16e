#include <thread>

#include "captures/random_run.hpp"
#include "reading/ending_text.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"
#include "viewer/followed_capture.hpp"

#ifndef _WIN32
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

namespace test {
namespace {

using namespace detail;

class Recordings : public testing::Test {
 protected:
  Capture Open() const {
    Capture capture = OpenCapture(m_path);
    EXPECT_EQ(capture.fault, "");
    return capture;
  }

  Folder m_folder;
  std::string m_path = m_folder / "run.statescope";
};

TEST_F(Recordings, TheFileFollowsTheGameEvenInsideAFrame) {
  const Context context;
  RandomRun run(3);
  run.Play(500);
  ASSERT_TRUE(RecordTo(m_path));
  for (int round = 0; round < 20; ++round) {
    run.Play(100);
    const Capture capture = Open();
    ASSERT_EQ(capture.ending, Ending::Running);
    ASSERT_EQ(ReadEverything(*capture.history), ReadEverything(TheHistory()));
  }
}

TEST_F(Recordings, TheFileFollowsTheGameWhileCheckpointsAreWritten) {
  const Context context({1 << 20});
  ASSERT_TRUE(RecordTo(m_path));
  RandomRun run(5);
  Actor filler("Filler");
  for (int round = 0; round < 200; ++round) {
    // Asking again fills the log, but not History.
    for (int i = 0; i < 300; ++i) filler.sm.Goto(ACT(S_IDLE));
    run.Play(10);
    ASSERT_EQ(ReadEverything(*Open().history), ReadEverything(TheHistory())) << round;
  }
  EXPECT_THAT(ReadFile(m_path), HasSubstr(std::string(tag::kLog)));
}

TEST_F(Recordings, TheSizeIsBoundedAndAnOldStateIsKept) {
  constexpr std::size_t kBudget = 256 << 10;
  {
    const Context context({kBudget});
    Actor boss("Boss");
    Actor door("Door");
    boss.Go(ACT(S_HURT));
    ASSERT_TRUE(RecordTo(m_path));
    door.FlapUnevenly(200000);
    EXPECT_THAT(ReadEverything(*Open().history), HasSubstr("Boss S_HURT> 200000"));
  }
  EXPECT_LT(ReadFile(m_path).size(), 3 * kBudget);
  EXPECT_EQ(Open().ending, Ending::Clean);
}

TEST_F(Recordings, AFinishedOneShrinksWithoutAWord) {
  testing::internal::CaptureStderr();
  {
    const Context context;
    ASSERT_TRUE(RecordTo(m_path));
    Actor().Flap(300);
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_LT(ReadFile(m_path).size(), 5000U);
  EXPECT_EQ(Open().ending, Ending::Clean);
}

TEST_F(Recordings, ThePreviousRunIsKeptBeside) {
  for (const char* name : {"First", "Second"}) {
    const Context context;
    ASSERT_TRUE(RecordTo(m_path));
    Actor(name).Go(ACT(S_IDLE));
  }
  EXPECT_THAT(ReadEverything(*Open().history), HasSubstr("Second"));
  EXPECT_THAT(ReadEverything(*OpenCapture(m_folder / "run.previous.statescope").history), HasSubstr("First"));
}

TEST_F(Recordings, TheViewerFollowsTheFileAndThenTheNextRun) {
  FollowedCapture followed(m_path);
  EXPECT_THAT(followed.Current().fault, HasSubstr("no such file"));
  const auto await = [&] {
    FollowedCapture::Change change = followed.Poll();
    for (; change == FollowedCapture::Change::None; change = followed.Poll()) std::this_thread::yield();
    return change;
  };
  for (const char* name : {"First", "Second"}) {
    const Context context;
    Tracker tracker(name);
    ASSERT_TRUE(RecordTo(m_path));
    EXPECT_EQ(await(), FollowedCapture::Change::OtherRun);
    tracker.Enter("Later");
    BeginFrame();
    EXPECT_EQ(await(), FollowedCapture::Change::Grown);
    EXPECT_THAT(ReadEverything(*followed.Current().history), HasSubstr(name + std::string(" started in Later")));
  }
}

TEST_F(Recordings, AFileInUseIsNotTaken) {
  const Context first;
  ASSERT_TRUE(RecordTo(m_path));
  const Context second;
  EXPECT_THAT(RecordTo(m_path).message(), HasSubstr("a running game is recording"));
  EXPECT_FALSE(SaveCapture(m_path));
}

TEST_F(Recordings, ACutFileIsNeverCalledWhole) {
  {
    const Context context({256 << 10});
    ASSERT_TRUE(RecordTo(m_path));
    RandomRun(5).Play(300);
  }
  const std::string bytes = ReadFile(m_path);
  for (std::size_t size = 0; size < bytes.size(); size += size < 200 || size + 200 > bytes.size() ? 1 : 97) {
    ASSERT_NE(ParseCapture(std::string_view(bytes).substr(0, size)).fault, "") << size;
  }
}

TEST_F(Recordings, ACrashFileThatHasLostItsEndKeepsItsLatestFrames) {
  const Context context({1 << 20});
  Actor actor;
  actor.FlapUnevenly(100);
  ASSERT_TRUE(RecordTo(m_path));
  actor.FlapUnevenly(200);
  actor.sm.GotoNow(ACT(S_HURT));
  const std::string bytes = ReadFile(m_path);
  // The first loses no event, and the second loses those from before the recording began.
  for (const auto& [lost_bytes, transitions] : {std::pair(1U, 301U), std::pair(40U, 201U)}) {
    const Capture capture = ParseCapture(std::string_view(bytes).substr(0, bytes.size() - lost_bytes));
    EXPECT_THAT(capture.fault, HasSubstr("cut off"));
    ASSERT_NE(capture.history, nullptr);
    EXPECT_TRUE(capture.history->is_partial);
    EXPECT_EQ(capture.history->Frame(), 300U);
    EXPECT_EQ(CountTotals(*capture.history).kept, transitions);
    EXPECT_EQ(FindBrokenInvariant(*capture.history), "");
  }
}

#ifndef _WIN32

template <class Body>
pid_t Fork(Body&& body) {
  const pid_t child = fork();
  if (child != 0) return child;
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  body();
  _exit(0);
}

int Wait(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

struct Crasher {
  void S_CRASH(bool /*first*/) {  // NOLINT(readability-make-member-function-const): a state cannot be const.
    std::signal(signal_number, SIG_DFL);
    std::raise(signal_number);
  }
  int signal_number;
  StateManager<Crasher> sm{this};
};

TEST_F(Recordings, TheStateThatCrashedIsInTheFile) {
  for (const int signal_number : {SIGSEGV, SIGABRT, SIGKILL}) {
    const int status = Wait(Fork([&] {
      setenv("STATESCOPE_RECORD", m_path.c_str(), 1);
      const Context context;
      Actor().Flap(41);
      Crasher crasher{signal_number};
      crasher.sm.GotoNow(STATESCOPE_STATE(Crasher, S_CRASH));
    }));
    EXPECT_EQ(WTERMSIG(status), signal_number);
    EXPECT_THAT(DescribeEnding(Open()),
                StartsWith("the run ended abruptly in frame 41; the last state entered was S_CRASH, by Crasher"));
  }
}

TEST_F(Recordings, AWriterKilledAtAnyMomentLeavesEveryEntryThatItMade) {
  using Counter = std::atomic<std::uint64_t>;
  auto* const entered =
      static_cast<Counter*>(mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  std::mt19937 random(7);
  for (int round = 0; round < 40; ++round) {
    entered->store(0);
    const pid_t child = Fork([&] {
      const Context context({256 << 10});
      RecordTo(m_path);
      Actor actor;
      for (std::uint64_t i = 1;; entered->store(i++)) {
        if (i % 5 == 0) BeginFrame();
        actor.sm.GotoNow(i % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP), std::to_string(i));
      }
    });
    while (entered->load() == 0) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 30000));
    kill(child, SIGKILL);
    Wait(child);

    const Capture capture = Open();
    ASSERT_EQ(capture.ending, Ending::Abrupt);
    std::uint64_t number = CountTotals(*capture.history).lost;
    ForEachTransition(*capture.history,
                      [&](const Transition& each) { ASSERT_EQ(each.reason, std::to_string(++number)); });
    ASSERT_LE(number - entered->load(), 1U);
  }
  munmap(entered, sizeof(Counter));
}

// Three threads trade 30 machines among them, several times in each frame.
[[noreturn]] void PlayOnJobThreads(const std::string& path, std::atomic<std::uint64_t>& completed) {
  const Context context({4 << 20, 128 << 10});
  RecordTo(path);
  std::vector<Tracker> units(30, Tracker("Unit"));
  std::atomic<std::uint64_t> opened{0};
  std::atomic<std::uint64_t> done{0};
  const auto work = [&](std::uint64_t thread) {
    for (std::uint64_t pass = 0;; ++pass, ++done) {
      while (opened <= pass * 3) std::this_thread::yield();
      for (std::size_t i = (thread + pass) % 3; i < units.size(); i += 3, ++completed) {
        units[i].Watch("steady", 1);
        units[i].Enter(pass % 2 == 0 ? "A" : "B", std::string(pass % 3 * 200, 'x'));
      }
    }
  };
  for (std::uint64_t thread = 0; thread < 3; ++thread) std::thread(work, thread).detach();
  for (;;) {
    if (opened % 12 == 0) BeginFrame();
    for (opened += 3; done < opened;) std::this_thread::yield();
  }
}

TEST_F(Recordings, NoKillLosesAnEntryOfAMachineThatMovesBetweenJobs) {
  using Counter = std::atomic<std::uint64_t>;
  auto* const completed =
      static_cast<Counter*>(mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  std::mt19937 random(11);
  for (int round = 0; round < 300; ++round) {
    completed->store(0);
    const pid_t child = Fork([&] { PlayOnJobThreads(m_path, *completed); });
    for (const std::uint64_t moment = 1 + random() % 5000; completed->load() < moment;)
      std::this_thread::sleep_for(std::chrono::microseconds(20));
    kill(child, SIGKILL);
    Wait(child);
    const Totals totals = CountTotals(*Open().history);
    // Each thread may have made one more than it has counted.
    ASSERT_LE(totals.kept + totals.lost - completed->load(), 3U) << round;
  }
  munmap(completed, sizeof(Counter));
}

// A limit on file size stands in for a full disk.
TEST_F(Recordings, AFullDiskIsAnErrorAndTheOlderFileIsIntact) {
  WriteFile(m_path, "older");
  const int status = Wait(Fork([&] {
    const Context context({256 << 10});
    const auto limit_to = [](rlim_t bytes) {
      const rlimit limit{bytes, RLIM_INFINITY};
      setrlimit(RLIMIT_FSIZE, &limit);
    };
    Actor actor;
    actor.Flap(500);
    limit_to(100);
    if (SaveCapture(m_path) || RecordTo(m_path) || m_folder.FileCount() != 1) _exit(1);
    limit_to(120 << 10);
    if (!RecordTo(m_folder / "later.statescope")) _exit(2);
    actor.Flap(50000);
    if (StateName(actor.sm) != "S_JUMP" || LockedSession()->replica.sinks.FileFault().empty()) _exit(3);
  }));
  EXPECT_EQ(status, 0);
  EXPECT_EQ(ReadFile(m_path), "older");
  const Capture later = OpenCapture(m_folder / "later.statescope");
  EXPECT_THAT(later.fault, HasSubstr("went on unrecorded"));
  EXPECT_TRUE(later.history->is_partial);
  EXPECT_EQ(later.ending, Ending::WriteFailed);
}

#endif

}  // namespace
}  // namespace test
