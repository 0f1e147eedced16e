// Another program empties a live recording, or copies a file over it. Windows lets none do that.
#ifndef _WIN32
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "reading/open.hpp"
#include "support/actor.hpp"
#include "support/folder.hpp"

namespace test {
namespace {

class Overwriting : public testing::Test {
 protected:
  // Records a little, lets `harm` at the file in the middle of a frame, and plays on.
  template <class Harm>
  void ExpectGameOutlives(Harm&& harm) const {
    const Context context({1 << 20});
    ASSERT_TRUE(RecordTo(m_path));
    Actor actor;
    actor.Flap(100);
    harm();
    actor.sm.GotoNow(ACT(S_IDLE), "a reason");
    actor.Flap(3000);
    actor.Go(ACT(S_HURT));
    EXPECT_EQ(StateName(actor.sm), "S_HURT");
    EXPECT_THAT(detail::LockedSession()->replica.sinks.FileFault(), HasSubstr("truncated or overwritten"));
    ASSERT_TRUE(SaveCapture(m_folder / "saved.statescope"));
    EXPECT_THAT(detail::OpenCapture(m_folder / "saved.statescope").fault, HasSubstr("was not recorded"));
  }

  Folder m_folder;
  std::string m_path = m_folder / "run.statescope";
};

TEST_F(Overwriting, TheGameOutlivesATruncation) {
  for (const std::uintmax_t size : {0U, 200U, 5000U}) {
    ExpectGameOutlives([&] { std::filesystem::resize_file(m_path, size); });
    EXPECT_EQ(ReadFile(m_path).size(), size);
  }
}

TEST_F(Overwriting, ACutThatTakesOnlyTheLastByteIsNoticedSoon) {
  ExpectGameOutlives([&] {
    std::filesystem::resize_file(m_path, std::filesystem::file_size(m_path) - 1);
    for (int frame = 0; frame < 260; ++frame) BeginFrame();
  });
}

TEST_F(Overwriting, TheGameOutlivesACopyAndLeavesItAlone) {
  // Read as a chunk's counts, the long ones would send a writer far outside the ring.
  std::string rising;
  while (rising.size() < 2 << 20) rising += "aaaazzzz";
  for (const std::string& bytes : {std::string("short"), rising, std::string(2 << 20, '\xFF')}) {
    ExpectGameOutlives([&] { WriteFile(m_path, bytes); });
    EXPECT_TRUE(ReadFile(m_path) == bytes);
  }
}

TEST_F(Overwriting, AnEarlierCopyOfTheSameRecordingIsNoticedToo) {
  ExpectGameOutlives([&] {
    const std::string earlier = ReadFile(m_path);
    BeginFrame();
    WriteFile(m_path, earlier);
  });
}

TEST_F(Overwriting, TheGameOutlivesATruncationAtAnyMoment) {
  for (int round = 0; round < 30; ++round) {
    const Context context({1 << 20});
    ASSERT_TRUE(RecordTo(m_path));
    std::atomic<bool> is_done{false};
    std::thread other([&] {
      std::this_thread::sleep_for(std::chrono::microseconds(100 * round));
      std::filesystem::resize_file(m_path, 0);
      is_done = true;
    });
    Actor actor;
    while (!is_done) actor.Flap(10);
    other.join();
    actor.Go(ACT(S_HURT));
    ASSERT_EQ(StateName(actor.sm), "S_HURT");
  }
}

TEST_F(Overwriting, TheGamesOwnBusErrorsStillEndIt) {
  const auto play = [&] {
    std::signal(SIGBUS, SIG_DFL);
    RecordTo(m_path);
    WriteFile(m_folder / "own", "");
    void* const own = mmap(nullptr, 4096, PROT_READ, MAP_SHARED, open((m_folder / "own").c_str(), O_RDONLY), 0);
    _exit(*static_cast<volatile char*>(own));
  };
  EXPECT_EXIT(play(), testing::KilledBySignal(SIGBUS), "");
}

}  // namespace
}  // namespace test
#endif
