// Packed events take little room, and lose nothing.
#include <random>

#include "history/labels.hpp"
#include "reading/open.hpp"
#include "support/actor.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"
#include "support/tool.hpp"

namespace test {
namespace {

// Monsters that mostly go round a few pictures, some of no length, and now and then fight.
class Herd {
 public:
  Herd(unsigned seed, unsigned frames_per_fight) : m_random(seed), m_frames_per_fight(frames_per_fight) {}

  void Play(int frames) {
    for (int i = 0; i < frames && BeginFrame(0.03); ++i) {
      for (std::size_t id = 0; id < m_monsters.size(); ++id) {
        Tracker& monster = m_monsters[id];
        const std::uint64_t tick = Frame() / (1 + id % 3);
        if (m_random() % m_frames_per_fight == 0) monster.Enter("Fight", std::to_string(Frame()));
        if (Frame() % (1 + id % 3) != 0) continue;
        monster.Enter("Walk" + std::to_string(tick % (1 + id)), id % 2 == 0 ? "" : "onward");
        if (id % 4 == 1 && tick % 2 == 0) monster.Enter("Step");
      }
    }
  }

 private:
  std::mt19937 m_random;
  unsigned m_frames_per_fight;
  std::vector<Tracker> m_monsters = std::vector<Tracker>(8, Tracker("Monster"));
};

using Lives = std::map<std::string, std::vector<std::string>>;

Lives LivesIn(const detail::History& history) {
  Lives lives;
  ForEachTransition(history, [&](const Transition& each) {
    lives[LabelOf(history, *history.machines.ById(each.machine_id))].push_back(std::to_string(each.frame) + each.from +
                                                                               each.to + each.reason);
  });
  return lives;
}

Lives WithNoLimit(unsigned frames_per_fight, int frames) {
  const Context context;
  Herd herd(1, frames_per_fight);
  herd.Play(frames);
  return LivesIn(TheHistory());
}

TEST(Packing, EveryTransitionSurvivesInEveryReplicaAndFilesStaySmall) {
  const Lives expected = WithNoLimit(400, 12000);
  const Folder folder;
  const Context context({400 << 10});
  ASSERT_TRUE(RecordTo(folder / "run.statescope"));
  Herd herd(1, 400);
  herd.Play(8000);
  AttachedTool tool;
  herd.Play(4000);
  tool.Sync();
  ASSERT_TRUE(SaveCapture(folder / "saved.statescope"));
  EXPECT_EQ(detail::CountTotals(TheHistory()).lost, 0U);
  EXPECT_TRUE(LivesIn(TheHistory()) == expected);
  EXPECT_TRUE(LivesIn(tool.History()) == expected);
  for (const char* file : {"run.statescope", "saved.statescope"}) {
    const detail::Capture capture = detail::OpenCapture(folder / file);
    ASSERT_EQ(capture.fault, "");
    EXPECT_TRUE(LivesIn(*capture.history) == expected) << file;
  }
  EXPECT_LT(ReadFile(folder / "saved.statescope").size(), 3 * detail::CountTotals(TheHistory()).kept);
  ExpectSoundHistory();
}

TEST(Packing, WhatIsKeptOfABusierRunIsItsEnd) {
  const Lives whole = WithNoLimit(10, 12000);
  const Context context({1});
  Herd herd(1, 10);
  herd.Play(12000);
  const detail::Totals totals = detail::CountTotals(TheHistory());
  EXPECT_GT(totals.lost, 0U);
  std::size_t all = 0;
  for (const auto& [label, kept] : LivesIn(TheHistory())) {
    all += whole.at(label).size();
    EXPECT_TRUE(std::equal(kept.rbegin(), kept.rend(), whole.at(label).rbegin())) << label;
  }
  EXPECT_EQ(totals.kept + totals.lost, all);
  ExpectSoundHistory();
}

TEST(Packing, ARewindCutsIntoTheBlocks) {
  const Context context({1});
  Actor actor;
  EnableRewind([&] { return actor; }, [&](const Actor& saved) { actor = saved; }, {10, 100});
  actor.Flap(30000);
  StepBack(500);
  BeginFrame();
  Resume();
  actor.Flap(2);
  EXPECT_EQ(LogOf(actor.sm).visits.size(), 29502U);
  EXPECT_EQ(detail::BuildGraph(TheHistory(), {&LogOf(actor.sm)}).edges.at(0).count, 14751U);
  DisableRewind();
  ExpectSoundHistory();
}

}  // namespace
}  // namespace test
