#include "programs/shell.hpp"

namespace test {
namespace {

class Memory : public Shell, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    if (!kMemoryIsMeasurable) GTEST_SKIP() << "a sanitizer's own memory drowns the figure";
  }
};

TEST_P(Memory, PeakResidentGrowthStaysNearTheBudget) {
  EXPECT_LE(std::stoi(Output("subject_memory " + std::string(GetParam()) + " 2>/dev/null")), 125);
}

INSTANTIATE_TEST_SUITE_P(Workloads, Memory,
                         testing::Values("levels", "threads", "watches", "files", "notes", "no-frames",
                                         "recorded-texts", "recorded-watches"));

TEST_F(Shell, AReaderThatIsShortOfMemoryFailsOrIsRight) {
  if (!kMemoryIsMeasurable) GTEST_SKIP() << "a sanitizer needs more address space";
  const std::string right = Output("subject_memory files >/dev/null; statescope info saved.statescope");
  int failures = 0;
  for (int megabytes = 16; megabytes <= 48; megabytes += 4) {
    const Outcome outcome = Run("ulimit -v " + std::to_string(megabytes << 10) + "; statescope info saved.statescope");
    failures += outcome.code != 0 ? 1 : 0;
    EXPECT_THAT(outcome.text, HasSubstr(outcome.code == 0 ? right : "out of memory")) << megabytes;
  }
  EXPECT_GT(failures, 0);
}

}  // namespace
}  // namespace test
