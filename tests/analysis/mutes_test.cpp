// What the readers say of a run in which some machines were muted for a while.
#include <statescope/statescope.h>

#include "analysis/at_cursor.hpp"
#include "analysis/transitions.hpp"
#include "reading/open.hpp"
#include "support/actor.hpp"
#include "support/folder.hpp"
#include "views/diff.hpp"

namespace test::mutes {
namespace {

class Mutes : public testing::Test {
 protected:
  // A door turns in every twentieth frame, and a shot is fired in every tenth and lives for five.
  static void Play(std::uint64_t frame) {
    static const statescope_kind door = statescope_define_kind("Door", nullptr);
    static const statescope_kind shot = statescope_define_kind("Shot", nullptr);
    statescope_observe(door, 1, static_cast<std::int64_t>(frame / 20 % 2));
    statescope_watch(door, 1, "health", frame < 40 ? 100 : 50);
    if (frame % 10 == 1) statescope_enter(shot, 1, 0);
    if (frame % 10 == 6) statescope_end(shot, 1);
  }

  // Plays 100 frames, and returns the capture. From frame 30 to 70, everything is muted if `mutes` is set.
  detail::Capture Run(bool mutes, std::uint64_t frame_to_skip = 0) {
    const Context context;
    while (Frame() < 100 && BeginFrame()) {
      if (mutes && (Frame() == 30 || Frame() == 70)) Mute("", Frame() == 30);
      if (Frame() != frame_to_skip) Play(Frame());
    }
    EXPECT_TRUE(SaveCapture(m_folder / "run.statescope"));
    return detail::OpenCapture(m_folder / "run.statescope");
  }

  Folder m_folder;
};

TEST_F(Mutes, AMuteAloneIsNoDifferenceBetweenRuns) {
  const detail::Capture plain = Run(false);
  const detail::Capture muted = Run(true);
  for (const detail::Timing timing : {detail::Timing::Compare, detail::Timing::Ignore}) {
    const detail::RunComparison comparison = CompareRuns(*plain.history, *muted.history, {timing, true});
    EXPECT_FALSE(comparison.first.has_value());
    EXPECT_TRUE(comparison.has_muted);
  }
  EXPECT_EQ(CompareRuns(*muted.history, *plain.history, {}).compared, 10U) << "four turns and six shots";
}

TEST_F(Mutes, ADifferenceAfterAMuteIsFound) {
  const detail::Capture plain = Run(false);
  for (const std::uint64_t frame : {80, 81}) {
    const detail::Capture late = Run(true, frame);
    const detail::RunComparison comparison = CompareRuns(*plain.history, *late.history, {});
    EXPECT_EQ(detail::FrameOf(comparison.first.value_or(detail::Difference()).at), frame);
  }
}

TEST_F(Mutes, AWatchHasNoValueWhileItsMachineIsMuted) {
  const detail::Capture muted = Run(true);
  const detail::MachineLog& door = *muted.history->machines.InOrder()[0];
  const auto value_at = [&](std::uint64_t frame) {
    const detail::WatchLog& health = *door.Watches().at(0);
    const std::optional<detail::Event> sample = SampleAt(*muted.history, door, health, detail::EndOf(frame));
    return sample ? health.NumberOf(*sample) : -1;
  };
  EXPECT_EQ(value_at(29), 100);
  EXPECT_EQ(value_at(50), -1);
  EXPECT_EQ(value_at(70), 50);
}

TEST_F(Mutes, TheTotalsDoNotClaimToBeWhole) {
  EXPECT_EQ(Describe(CountTotals(*Run(true).history)), "10 transitions kept; muted ones are not counted");
}

TEST_F(Mutes, ACrowdThatWasMutedFromItsBirthNeitherStartsLateNorSeemsUnchanged) {
  const Context context;
  Mute("Alien");
  while (Frame() < 100 && BeginFrame()) {
    for (int id = 0; id < 20; ++id) Observe("Alien", id, Frame() < 50 ? "Left" : "Right");
    if (Frame() == 70) Mute("Alien", false);
  }
  EXPECT_THAT(Story(), AllOf(HasSubstr("50  Alien #7 was already in Right"), Not(HasSubstr("started")),
                             Not(HasSubstr("never changed"))));
}

TEST_F(Mutes, ARewindTakesBackTheMutesThatHaveEnded) {
  detail::RuleBook rules;
  for (const auto& [frame, is_muted] : {std::pair(10, 1), {30, 0}, {40, 1}, {50, 0}, {60, 1}})
    rules.Set({detail::RuleKind::Mute, "Door", {}, static_cast<std::uint64_t>(is_muted)}, frame);
  rules.RewindTo(20);
  std::vector<std::pair<std::uint64_t, std::uint64_t>> stretches;
  stretches.reserve(rules.muted.size());
  for (const auto& [machine, frames] : rules.muted) stretches.emplace_back(frames.first, frames.last);
  EXPECT_THAT(stretches, ElementsAre(std::pair(10U, 20U), std::pair(20U, detail::kLastFrame)));
}

TEST_F(Mutes, VeryManyMutesTakeBoundedRoomAndStayCovered) {
  detail::RuleBook rules;
  for (std::uint64_t frame = 0; frame < 10000; ++frame)
    rules.Set({detail::RuleKind::Mute, "Door " + std::to_string(frame / 2), {}, 1 - frame % 2}, frame);
  ASSERT_EQ(rules.muted.size(), detail::MutedStretch::kMost);
  EXPECT_EQ(rules.muted.back().machine, "");
  EXPECT_EQ(rules.muted.back().frames.last, detail::kLastFrame);
}

}  // namespace
}  // namespace test::mutes
