// A limit that is reached says so, once.
#include <statescope/statescope.h>

#include <cstring>
#include <deque>

#include "captures/checkpoint.hpp"
#include "history/labels.hpp"
#include "reading/open.hpp"
#include "support/actor.hpp"

namespace test {
namespace {

template <class Action>
std::string WarningsOf(Action&& action) {
  testing::internal::CaptureStderr();
  action();
  BeginFrame();
  return testing::internal::GetCapturedStderr();
}

auto OneLineWith(const std::string& part) {
  return AllOf(
      HasSubstr(part),
      testing::ResultOf([](const std::string& text) { return std::count(text.begin(), text.end(), '\n'); }, 1));
}

std::string Letters(int number) {
  return {static_cast<char>('A' + number / 676), static_cast<char>('A' + number / 26 % 26),
          static_cast<char>('A' + number % 26)};
}

TEST_F(Clean, ThousandsOfTypesWork) {
  std::deque<Tracker> bosses;
  for (int i = 0; i < 5000; ++i) bosses.emplace_back(Letters(i) + " 1").Enter("Idle");
  EXPECT_THAT(Story(Letters(4999)), HasSubstr("started in Idle"));
}

TEST(Limits, TooManyTypesAreGroupedWithAWarningAndKeepTheirStates) {
  const Context context({1 << 20});
  EXPECT_THAT(WarningsOf([] {
                for (int i = 0; i < 3000; ++i) Tracker(Letters(i)).Enter("Idle");
              }),
              OneLineWith("too many types"));
  EXPECT_THAT(Story(Letters(2999)), HasSubstr("started in Idle"));
}

TEST(Limits, WatchesPastTheBudgetAreRefusedWithAWarningUntilThereIsRoom) {
  const Context context({1 << 20});
  EXPECT_THAT(WarningsOf([] {
                std::vector<Tracker> crowd(1000, Tracker("Unit"));
                for (Tracker& unit : crowd) {
                  for (int i = 0; i < 20; ++i) unit.Watch(Letters(i), i);
                }
              }),
              OneLineWith("more watches than"));
  Tracker boss("Boss");
  boss.Watch("health", 1);
  EXPECT_THAT(LogOf(boss).Watches(), SizeIs(1));
}

TEST(Limits, TextThatIsNotUtf8GetsOneWarning) {
  const std::string shift_jis = "\x96\xE5\x94\xD4";
  for (int place = 0; place < 3; ++place) {
    const Context context;
    EXPECT_EQ(WarningsOf([] { Tracker("門番").Enter("\t\xC2\x85", "é"); }), "");
    EXPECT_THAT(WarningsOf([&] {
                  for (const std::string& text : {shift_jis, shift_jis + "x"})
                    Tracker(place == 0 ? text : "Guard").Enter(place == 1 ? text : "Idle", place == 2 ? text : "");
                }),
                OneLineWith("is not UTF-8"));
  }
}

TEST_F(Clean, AMachineThatIsLoadedAsRawBytesGetsAWarning) {
  Current<int> door("Door", 0);
  char saved[sizeof door];
  std::memcpy(saved, static_cast<void*>(&door), sizeof door);
  door = 1;
  std::memcpy(static_cast<void*>(&door), saved, sizeof door);
  EXPECT_THAT(WarningsOf([&] { door = 2; }), OneLineWith("copied as raw bytes"));
}

TEST(Labels, AnIdThatIsUsedAgainGetsAnotherLabelAlsoInAFile) {
  const Context context({256 << 10});
  const statescope_kind kind = statescope_define_kind("Imp", nullptr);
  for (int life = 0; life < 1000; ++life) {
    statescope_end(kind, 7);
    statescope_enter(kind, 7, 1);
    if (life == 1) {
      EXPECT_THAT(Labels(), ElementsAre("Imp #7 (ended)", "Imp #7 (2)"));
    }
  }
  EXPECT_EQ(Labels().back(), "Imp #7 (1000)");
  const detail::Capture file =
      detail::ParseCapture(detail::FileHeader(detail::Layout::Saved) + EncodeHistory(TheHistory()));
  EXPECT_THAT(MachinesCalled(*file.history, "imp #7 (1000)"), SizeIs(1));
}

}  // namespace
}  // namespace test
