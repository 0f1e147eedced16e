// The game's own code is never called under the lock.
#include <statescope/statescope.h>

#include <thread>

#include "support/actor.hpp"

namespace test {
namespace {

// It would hang if this thread held the lock.
void UseFromAnotherThread() {
  std::thread([] { Tracker("Other").Enter("Busy"); }).join();
}

TEST_F(Clean, ANamerMayWaitForThreadsThatRecord) {
  const statescope_kind kind = statescope_define_kind("Named late", [](int64_t /*state*/) {
    UseFromAnotherThread();
    return "WALK";
  });
  statescope_enter(kind, 1, 0);
  statescope_observe(kind, 2, 1);
  EXPECT_THAT(Moves(),
              testing::UnorderedElementsAre("Other: >Busy", "Other: >Busy", "Named late: >WALK", "Named late: >WALK"));
}

TEST_F(Clean, OnPauseAndItsCapturesMayWaitForThreadsThatRecord) {
  int calls = 0;
  OnPause([&calls, capture = std::shared_ptr<void>(nullptr, [](void*) { UseFromAnotherThread(); })](bool /*paused*/) {
    UseFromAnotherThread();
    ++calls;
  });
  Pause();
  BeginFrame();
  Resume();
  OnPause(nullptr);
  EXPECT_EQ(calls, 2);
  EXPECT_THAT(Moves(), SizeIs(3));
}

TEST_F(Clean, NoticesComeInOrderFromOtherThreadsAndFromTheCallback) {
  for (const bool from_thread : {true, false}) {
    std::string heard;
    OnPause([&](bool paused) {
      if (paused) from_thread ? std::thread(Resume).join() : Resume();
      heard += paused ? "paused " : "resumed";
    });
    Pause();
    BeginFrame();
    EXPECT_EQ(heard, "paused resumed");
  }
}

}  // namespace
}  // namespace test
