#include "captures/checkpoint.hpp"

#include <optional>
#include <random>

#include "history/labels.hpp"
#include "reading/log_reader.hpp"
#include "reading/open.hpp"
#include "support/actor.hpp"
#include "support/read_everything.hpp"

namespace test {
namespace {

using namespace detail;

// Writes the tables, lets the game go on, writes the rest, and expects History as it was.
template <class Play>
void ExpectExactAround(Play play) {
  BeginFrame();
  const std::string before = EncodeHistory(TheHistory());
  SectionWriter out;
  Checkpoint checkpoint(TheHistory(), out);
  EXPECT_FALSE(checkpoint.Write(0, out));
  play();
  BeginFrame();
  ASSERT_FALSE(checkpoint.IsStale());
  EXPECT_TRUE(checkpoint.Write(SIZE_MAX, out));
  out.Item(tag::kEnd);
  EXPECT_TRUE(out.Take() == before);
}

TEST(Checkpoints, KeepTheBlocksThatTheBudgetDropsMeanwhile) {
  const Context context({256 << 10});
  Actor first("First"), door("Door");
  first.FlapUnevenly(3);
  while (LogOf(door.sm).visits.Lost() == 0) door.FlapUnevenly(10000);
  const std::uint64_t lost = LogOf(door.sm).visits.Lost();
  ExpectExactAround([&] { door.FlapUnevenly(5000); });
  EXPECT_GT(LogOf(door.sm).visits.Lost(), lost);
}

TEST(Checkpoints, KeepAMachineThatIsDroppedMeanwhile) {
  const Context context({256 << 10});
  Actor first("First");
  first.FlapUnevenly(3);
  std::optional<Actor> bullet("Bullet");
  bullet->Flap(200);
  bullet->sm.Watch("speed", 3);
  ExpectExactAround([&] {
    for (int i = 0; i < 1000; ++i) bullet.emplace("Later").FlapUnevenly(1);
    ASSERT_THAT(MachinesCalled(TheHistory(), "Bullet"), IsEmpty());
  });
}

TEST(Checkpoints, KeepWhatARewindTakesBackMeanwhile) {
  const Context context;
  Actor first("First"), actor;
  first.FlapUnevenly(3);
  EnableRewind([&] { return actor; }, [&](const Actor& saved) { actor = saved; }, {10, 100});
  actor.FlapUnevenly(1000);
  ExpectExactAround([&] {
    StepBack(500);
    BeginFrame();
    Resume();
    actor.Flap(300);
  });
  DisableRewind();
}

TEST(Checkpoints, GoStaleRatherThanHoldMuchMemory) {
  const Context context({256 << 10});
  Actor door("Door");
  while (LogOf(door.sm).visits.Lost() == 0) door.FlapUnevenly(10000);
  SectionWriter out;
  const Checkpoint checkpoint(TheHistory(), out);
  door.FlapUnevenly(60000);
  EXPECT_TRUE(checkpoint.IsStale());
}

TEST(Log, GivesBackEveryRecordFromEachBlockAlone) {
  using Fields = std::tuple<Stamp, std::uint32_t, std::string>;
  constexpr std::size_t kBlockBytes = 6000;
  std::mt19937_64 random(1);
  std::vector<Fields> written;
  std::vector<RingSlot> slots;
  for (int i = 0; i < 5000; ++i) {
    const auto any = [&] { return random() % 4 == 0 ? 0 : random() >> random() % 64; };
    const std::size_t size = random() % 2 == 0 ? 0 : random() % 50 == 0 ? kMaxTailBytes : random() % 3 * 9;
    const auto& [stamp, head, tail] =
        written.emplace_back(any(), static_cast<std::uint32_t>(any()), std::string(size, "ab"[random() % 2]));
    slots.resize(slots.size() + SlotsFor(size));
    Record{stamp, head, tail}.WriteAt(slots.data() + slots.size() - SlotsFor(size));
  }

  std::vector<char> memory(kBlockBytes + LogWriter::kSpareBytes);
  LogWriter log(memory.data(), kBlockBytes);
  std::vector<Fields> read;
  for (const RingSlot* slot = slots.data(); slot != slots.data() + slots.size(); log.BeginBlock()) {
    slot = log.Add(slot, slots.data() + slots.size());
    ASSERT_TRUE(ForEachLogRecord(
        log.Bytes(), [&](const Record& record) { read.emplace_back(record.stamp, record.head, record.tail); }));
    ASSERT_FALSE(ForEachLogRecord(log.Bytes().substr(0, log.Bytes().size() - 1), [](const Record& /*record*/) {}));
  }
  EXPECT_TRUE(read == written);
}

}  // namespace
}  // namespace test
