// Lists that go on from their last refresh must equal those that are read afresh.
#include "captures/random_run.hpp"
#include "views/event_page.hpp"
#include "views/machine_list.hpp"

namespace test {
namespace {

using Surveys = Clean;

std::vector<std::string> TextsOf(const detail::EventPage& page) {
  std::vector<std::string> texts;
  texts.reserve(page.rows.size());
  for (const detail::EventRow& row : page.rows) texts.push_back(RowText(TheHistory(), row));
  return texts;
}

std::vector<std::string> RowsOf(const detail::ListOptions& options, const detail::Folds& folds,
                                const detail::MachineSurvey& survey) {
  std::vector<detail::MachineRow> rows;
  ListMachines(TheHistory(), options, folds, survey, rows);
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (const detail::MachineRow& row : rows)
    texts.push_back(std::to_string(row.machine) + " " + std::to_string(row.count) + " " + row.summary);
  return texts;
}

TEST_F(Surveys, APageThatGoesOnFromAnotherEqualsAFreshOne) {
  const detail::EventQuery queries[] = {{0, ""},   {0, "walk"}, {0, "zebra"},
                                        {0, "#1"}, {0, "note"}, {0, "", detail::kNever, {"S_WALK"}}};
  for (const unsigned seed : {1U, 2U, 3U}) {
    const Context context({256 << 10});
    RandomRun run(seed);
    Actor door("Door");
    detail::EventPage pages[std::size(queries)];
    for (std::size_t step = 0; step < 60; ++step) {
      run.Play(20);
      door.Flap(step % 20 == 0 ? 0 : 10);
      const detail::Folds folds(TheHistory());
      const std::size_t rows = step % 7 == 0 ? 100 : 10;
      for (std::size_t i = 0; i < std::size(queries); ++i) {
        pages[i] = FindEvents(TheHistory(), queries[i], folds, step != 0 ? &pages[i] : nullptr, rows);
        const detail::EventPage fresh = FindEvents(TheHistory(), queries[i], folds, nullptr, rows);
        ASSERT_EQ(TextsOf(pages[i]), TextsOf(fresh)) << "seed " << seed << ", step " << step << ", query " << i;
        ASSERT_EQ(pages[i].has_older, fresh.has_older);
      }
    }
  }
}

TEST_F(Surveys, APageIsInOrderOfTimeWhateverTheGameDid) {
  for (const unsigned seed : {1U, 2U, 3U}) {
    const Context context;
    RandomRun run(seed, RandomRun::Extent::Everything);
    detail::EventPage page;
    for (int step = 0; step < 100; ++step) {
      run.Play(20);
      page = FindEvents(TheHistory(), {}, {}, step != 0 ? &page : nullptr, 50);
      ASSERT_TRUE(std::is_sorted(page.rows.begin(), page.rows.end(),
                                 [](const auto& a, const auto& b) { return a.event.at < b.event.at; }))
          << seed << " " << step;
      ASSERT_EQ(TextsOf(page), TextsOf(FindEvents(TheHistory(), {}, {}, nullptr, 50))) << seed << " " << step;
    }
  }
}

TEST_F(Surveys, APageOfACrowdReadsOnlyTheMachinesThatReachIt) {
  std::vector<Actor> crowd(2000);
  for (Actor& actor : crowd) actor.sm.GotoNow(ACT(S_IDLE));
  crowd[7].Go(ACT(S_HURT), "lava");
  const detail::EventPage page = FindEvents(TheHistory(), {}, {}, nullptr, 10);
  EXPECT_EQ(page.rows.back().text, "lava");
  EXPECT_TRUE(page.has_older);
  EXPECT_LT(page.events_read, 20U);
}

TEST_F(Surveys, AFullPageOfARareSearchReadsOnlyTheNewEventsOfOtherMachines) {
  Actor unlucky;
  for (int i = 0; i < 20; ++i) unlucky.Go(i % 2 == 0 ? ACT(S_HURT) : ACT(S_IDLE), "lava " + std::to_string(i));
  std::vector<Actor> crowd(100);
  for (Actor& actor : crowd) actor.Flap(12);
  BeginFrame();
  const detail::EventQuery query{0, "lava"};
  const detail::EventPage earlier = FindEvents(TheHistory(), query, {}, nullptr, 10);
  for (Actor& actor : crowd) actor.Go(ACT(S_IDLE));
  const detail::EventPage page = FindEvents(TheHistory(), query, {}, &earlier, 10);
  EXPECT_EQ(TextsOf(page), TextsOf(earlier));
  EXPECT_LT(page.events_read, 2 * crowd.size());
}

TEST_F(Surveys, ALongRowIsReadOnlyOnce) {
  Actor door;
  door.Flap(5000);
  detail::EventPage page = FindEvents(TheHistory(), {});
  door.Flap(10);
  page = FindEvents(TheHistory(), {}, {}, &page);
  EXPECT_EQ(TextsOf(page), TextsOf(FindEvents(TheHistory(), {})));
  EXPECT_GT(page.rows.back().count, 5000U);
  EXPECT_LT(page.events_read, 50U);
}

TEST_F(Surveys, ARenamedMachineIsFoundByItsNewName) {
  Actor actor("Guard");
  actor.Flap(2);
  BeginFrame();
  const detail::EventQuery query{0, "captain"};
  const detail::EventPage page = FindEvents(TheHistory(), query);
  actor.sm.SetName("Captain");
  EXPECT_THAT(FindEvents(TheHistory(), query, {}, &page).rows, Not(IsEmpty()));
}

TEST_F(Surveys, AListThatReadsOnlyChangesEqualsAFreshOne) {
  using Order = detail::ListOptions::Order;
  for (const Order order : {Order::Active, Order::ByType, Order::Busiest, Order::Newest, Order::Faulty}) {
    const Context context;
    std::vector<Actor> crowd(600);
    RandomRun run(3);
    detail::ListOptions options;
    options.order = order;
    detail::MachineSurvey kept;
    for (std::size_t step = 0; step < 25; ++step) {
      run.Play(20);
      for (std::size_t i = 0; i < 30; ++i)
        crowd[(step * 131 + i * i) % crowd.size()].sm.GotoNow(i % 2 == 0 ? ACT(S_WALK) : ACT(S_JUMP));
      const detail::Folds folds(TheHistory());
      kept.ReadChanges(TheHistory(), options, folds);
      detail::MachineSurvey fresh;
      fresh.ReadAll(TheHistory(), options, folds);
      ASSERT_EQ(RowsOf(options, folds, kept), RowsOf(options, folds, fresh))
          << "order " << static_cast<int>(order) << ", step " << step;
    }
  }
}

TEST_F(Surveys, WhatChangesWithTimeAloneShowsWithinARoundHoweverSeldomTheListIsRefreshed) {
  for (int i = 0; i < 10; ++i) Actor().Go(ACT(S_IDLE));
  std::vector<Actor> crowd(2500);
  for (Actor& actor : crowd) actor.sm.GotoNow(ACT(S_IDLE));
  detail::MachineSurvey kept;
  kept.ReadAll(TheHistory(), {}, {});
  ASSERT_EQ(kept.census.RoleAt(kept.entries.size() - 1), detail::Census::Role::Alike);
  for (int frame = 1; frame <= 450 && BeginFrame(); ++frame) {
    if (frame % 16 == 0) kept.ReadChanges(TheHistory(), {}, {});
  }
  detail::MachineSurvey fresh;
  fresh.ReadAll(TheHistory(), {}, {});
  EXPECT_EQ(RowsOf({}, {}, kept), RowsOf({}, {}, fresh));
}

TEST_F(Surveys, TheBusiestAreCountedOnlyOnce) {
  Actor door;
  Actor gate;
  door.Flap(3000);
  gate.Flap(2995);
  detail::ListOptions options;
  options.order = detail::ListOptions::Order::Busiest;
  detail::MachineSurvey survey;
  survey.ReadAll(TheHistory(), options, {});
  gate.Flap(10);
  survey.ReadChanges(TheHistory(), options, {});
  EXPECT_EQ(survey.entries[0].rank, -3000);
  EXPECT_EQ(survey.entries[1].rank, -3005);
  EXPECT_LT(survey.visits_read, 20U);
}

}  // namespace
}  // namespace test
