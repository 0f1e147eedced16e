#include "captures/random_run.hpp"
#include "reading/open.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"

namespace test {
namespace {

using namespace detail;

class Saving : public Clean {
 protected:
  std::string SavedBytes() const {
    EXPECT_TRUE(SaveCapture(m_path));
    return ReadFile(m_path);
  }
  std::string FaultOf(const std::string& bytes) const {
    WriteFile(m_path, bytes);
    const Capture capture = OpenCapture(m_path);
    EXPECT_EQ(capture.history, nullptr);
    EXPECT_THAT(capture.fault, StartsWith(m_path + ": "));
    return capture.fault;
  }

  Folder m_folder;
  std::string m_path = m_folder / "記録 1.statescope";
};

TEST_F(Saving, AFileIsReplacedWhileAReaderHasItOpen) {
  const std::string before = SavedBytes();
  {
    os::File reader(os::PathFromUtf8(m_path), os::File::Mode::Read);
    Actor().Go(ACT(S_IDLE));
    EXPECT_GT(SavedBytes().size(), before.size());
    EXPECT_EQ(reader.Read(0, 1 << 20), before);
  }
  EXPECT_EQ(m_folder.FileCount(), 1);
}

TEST_F(Saving, ACaptureHoldsAllThatThePanelsShow) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const Context context({seed % 4 == 0 ? 256U << 10 : 32U << 20});
    RandomRun run(seed);
    run.Play(seed % 4 == 0 ? 30000 : 1500);
    const Capture capture = ParseCapture(SavedBytes());
    ASSERT_EQ(capture.fault, "") << "seed " << seed;
    ASSERT_EQ(ReadEverything(*capture.history), ReadEverything(TheHistory())) << "seed " << seed;
  }
}

TEST_F(Saving, EveryCutOrChangedByteIsNoticed) {
  RandomRun run(1);
  run.Play(200);
  const std::string bytes = SavedBytes();
  std::size_t recovered = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(changed[at] ^ 0x55);
    for (const std::string& damaged : {bytes.substr(0, at), changed}) {
      const Capture capture = ParseCapture(damaged);
      ASSERT_NE(capture.fault, "") << "at " << at;
      if (capture.history && at % 16 == 0) recovered += ReadEvenIfDamaged(*capture.history).empty() ? 0U : 1U;
    }
  }
  EXPECT_GT(recovered, 10U);
}

TEST_F(Saving, AFileCutLateKeepsEveryMachinesState) {
  Actor boss("Boss");
  Actor door("Door");
  boss.Flap(100000);
  door.Go(ACT(S_HURT));
  const std::string bytes = SavedBytes();
  const Capture capture = ParseCapture(bytes.substr(0, bytes.size() - 100));
  EXPECT_THAT(capture.fault, HasSubstr("cut off"));
  EXPECT_EQ(capture.ending, Ending::Unknown);
  EXPECT_GT(CountTotals(*capture.history).kept, 4000U);
  EXPECT_THAT(ReadEverything(*capture.history), HasSubstr("Door S_HURT"));
}

TEST_F(Saving, AFileCutInsideASeriesInventsNoStay) {
  Actor boss("Boss");
  boss.FlapUnevenly(60000);
  // In one of these, the machine is in the state that the last visit before the cut is in.
  for (const Actor::State state : {ACT(S_WALK), ACT(S_JUMP)}) {
    boss.Go(state);
    const std::string bytes = SavedBytes();
    const Capture capture = ParseCapture(bytes.substr(0, bytes.size() - 100));
    const MachineLog& machine = *capture.history->machines.InOrder().at(0);
    EXPECT_EQ(machine.visits.back().Frame(), Frame());
    EXPECT_EQ(machine.visits.back().Kind(), EventKind::Placed);
  }
}

TEST_F(Saving, WhatTheBudgetOrAMuteLeftOutDoesNotMakeACapturePartial) {
  const Context context({256 << 10});
  Mute("Bullet");
  Actor("Bullet").Flap(10);
  Actor door("Door");
  door.FlapUnevenly(40000);
  const Capture capture = ParseCapture(SavedBytes());
  EXPECT_GT(CountTotals(*capture.history).lost, 0U);
  EXPECT_EQ(capture.fault, "");
  EXPECT_FALSE(capture.history->is_partial);
}

TEST_F(Saving, AnUnknownSectionIsSkipped) {
  Actor().Go(ACT(S_IDLE));
  std::string bytes = SavedBytes();
  bytes.insert(kFileHeaderBytes,
               ByteWriter().Raw("NEW!").Fixed(3, 4).Fixed(Crc32("NEW!") ^ Crc32("abc"), 4).Raw("abc").Bytes());
  EXPECT_EQ(ParseCapture(bytes).fault, "");
  EXPECT_EQ(Crc32("123456789"), 0xCBF43926U);
}

TEST_F(Saving, ABadFileGetsAMessageThatNamesTheCause) {
  std::string newer = SavedBytes();
  newer[kMagic.size()] = 4;
  EXPECT_THAT(FaultOf(newer), EndsWith("format 4 is newer than this build reads (3); update Statescope"));
  EXPECT_THAT(FaultOf(""), EndsWith("the file is empty"));
  EXPECT_THAT(FaultOf("frame,machine\n"), EndsWith("not a Statescope capture"));
  EXPECT_THAT(FaultOf(newer.substr(0, 10)), HasSubstr("cut off"));
  EXPECT_THAT(OpenCapture(m_folder.Path()).fault, HasSubstr("folder"));
  EXPECT_THAT(OpenCapture(m_folder / "nothing").fault, EndsWith("no such file"));
}

TEST_F(Saving, AFilePastTheLimitIsRefusedUnread) {
  SavedBytes();
  std::filesystem::resize_file(std::filesystem::u8path(m_path), kMaxFileBytes + 1);
  EXPECT_THAT(OpenCapture(m_path).fault, HasSubstr("the limit is 1 GiB"));
}

TEST_F(Saving, ABadPathIsAnErrorAndLeavesNothingBehind) {
  for (const auto save : {+[](Text path) { return SaveCapture(path); }, +[](Text path) { return RecordTo(path); }}) {
    EXPECT_THAT(save(m_folder / "missing/a.statescope").message(),
                EndsWith("missing/a.statescope: its folder does not exist"));
    EXPECT_THAT(save(m_folder.Path()).message(), HasSubstr("is a folder"));
    EXPECT_EQ(save("").message(), "the path is empty");
  }
  EXPECT_TRUE(SaveCapture(std::filesystem::u8path(m_path)));
  EXPECT_TRUE(SaveCapture(m_path));
  EXPECT_EQ(m_folder.FileCount(), 1);
}

TEST(Samples, EachReleasedFormatOpensWhole) {
  for (const std::string name :
       {"v1-saved", "v1-crashed", "v1-checkpointed", "v2-saved", "v2-crashed", "v3-saved", "v3-crashed"}) {
    const std::string stem = SOURCE_FOLDER "/tests/captures/samples/" + name;
    const Capture capture = OpenCapture(stem + ".statescope");
    ASSERT_EQ(capture.fault, "");
    const History& history = *capture.history;
    EXPECT_EQ(StoryText(TellStory(history, history.machines.InOrder())), ReadFile(stem + ".txt"));
    EXPECT_THAT(ListProblems(history), SizeIs(2));
    EXPECT_THAT(ReadEverything(history),
                AllOf(HasSubstr("health 100 9\n"), HasSubstr("mood calm afraid\n"), HasSubstr("frame 61 at 1.0166")));
  }
}

TEST(Samples, EveryVisitOfALongRunIsReadBack) {
  for (const std::string name : {"v2-long-saved", "v2-long-crashed", "v3-long-saved", "v3-long-crashed"}) {
    const Capture capture = OpenCapture(SOURCE_FOLDER "/tests/captures/samples/" + name + ".statescope");
    ASSERT_EQ(capture.fault, "") << name;
    EXPECT_EQ(FindBrokenInvariant(*capture.history), "") << name;
    std::uint64_t count = 0;
    ForEachTransition(*capture.history, [&](const Transition& each) {
      ASSERT_EQ(each.frame, 3 * ++count) << name;
      ASSERT_EQ(each.to, "FLAME" + std::to_string(count % 5)) << name;
      ASSERT_EQ(each.reason, each.frame == 4500 ? "a gust" : "") << name;
    });
    EXPECT_EQ(count, 20000U) << name;
  }
}

TEST_F(Saving, ABoolIsDescribedInWords) {
  statescope::Describe("cheats", true);
  statescope::Describe("seed", 7);
  const Capture capture = ParseCapture(SavedBytes());
  EXPECT_EQ(capture.history->facts.Find("cheats")->value, "true");
  EXPECT_EQ(capture.history->facts.Find("seed")->value, "7");
}

}  // namespace
}  // namespace test
