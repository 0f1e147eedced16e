// Which machines the list puts first, and which it puts away.
#include <statescope/observe.hpp>

#include "captures/checkpoint.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"
#include "reading/open.hpp"
#include "support/actor.hpp"
#include "views/held_rows.hpp"
#include "views/last_frame.hpp"
#include "views/spans.hpp"

namespace test {
namespace {

class ListOrder : public Clean {
 protected:
  template <class Tick>
  static void Play(int frames, Tick&& tick) {
    for (int frame = 0; frame < frames && BeginFrame(1.0 / 60); ++frame) tick(frame);
  }
  static std::vector<std::string> Titles(const std::vector<detail::MachineRow>& rows) {
    std::vector<std::string> titles;
    for (const detail::MachineRow& row : rows) {
      const detail::MachineLog* const machine = TheHistory().machines.ById(row.machine);
      titles.push_back(std::string(static_cast<std::size_t>(row.depth), ' ') +
                       (machine != nullptr ? LabelOf(TheHistory(), *machine) : "(" + std::to_string(row.count) + ")"));
    }
    return titles;
  }
  std::vector<detail::MachineRow> List() const {
    return ListMachines(TheHistory(), m_options, detail::Folds(TheHistory()));
  }

  detail::ListOptions m_options;
};

TEST_F(ListOrder, ThoseThatChangedLatelyLeadByHowManyThingsTheyDo) {
  Tracker sleeper("Sleeper");
  Tracker early("Early");
  Tracker late("Late");
  Tracker door("Door");
  Tracker hero("Hero");
  for (Tracker* each : {&sleeper, &early, &late, &door, &hero}) each->Enter("Idle");
  Play(1000, [&](int frame) {
    if (frame == 10) early.Enter("Dead");
    if (frame == 20) late.Enter("Dead");
    if (frame % 40 == 39) door.Enter(frame % 80 == 39 ? "Open" : "Shut");
    if (frame == 700 || frame == 750 || frame == 800) hero.Enter(frame == 700 ? "Run" : frame == 750 ? "Jump" : "Fall");
  });
  EXPECT_THAT(Titles(List()), ElementsAre("Hero", "Door", "Late", "Early", "Sleeper"));
}

TEST_F(ListOrder, RepeatsLoopsAndConstructorsAreNotDoingAnything) {
  Tracker setter("Setter");
  Tracker torch("Torch");
  Tracker lever("Lever");
  lever.Enter("Up");
  Play(200, [&](int frame) {
    setter.Enter("Idle", frame % 2 == 0 ? "even" : "odd");
    if (frame % 5 == 0) torch.Enter("Flame" + std::to_string(1 + frame / 5 % 3));
    if (frame == 3) lever.Enter("Down");
  });
  Tracker newborn("Newborn");
  for (const char* state : {"A", "B", "C"}) newborn.Enter(state);
  EXPECT_THAT(Titles(List()), ElementsAre("Lever", "Setter", "Torch", "Newborn"));
}

TEST_F(ListOrder, ARareTypeLeadsACrowdThatDoesMore) {
  Play(200, [&](int frame) {
    for (int id = 0; id < 150; ++id) Observe("Bee", id, std::string(1, static_cast<char>('A' + frame / 40)));
    Observe("Boss", 0, frame < 100 ? "Wait" : "Roar");
  });
  const std::vector<std::string> titles = Titles(List());
  EXPECT_EQ(titles.front(), "Boss #0");
  EXPECT_EQ(titles.back(), "(51)");
}

TEST_F(ListOrder, AnEarlierLevelIsPutAwayAndItsBarsStop) {
  Play(1500, [&](int frame) {
    for (int id = 0; id < 20 && frame < 400; ++id) Observe("Bat", id, frame < 350 ? "Hang" : "Fly");
    for (int id = 0; id < 5 && frame == 400; ++id) EndObserved("Bat", id);
    Observe("Hero", 0, "Stand");
  });
  const std::vector<detail::MachineRow> rows = List();
  ASSERT_THAT(Titles(rows), ElementsAre("Hero #0", "(20)"));
  EXPECT_TRUE(rows[1].has_unpolled);

  const detail::MachineLog& bat = *MachinesCalled(TheHistory(), "Bat #9").at(0);
  const auto end_of_bar = [&] {
    std::vector<detail::Span> spans;
    FindSpans(TheHistory(), bat, {0, 0, 1, 5000}, 1, spans);
    return spans.back().right;
  };
  const double end = end_of_bar();
  EXPECT_LE(end, 400 + detail::RuleBook::kLongestPulse + 1);
  Play(100, [](int) { Observe("Hero", 0, "Stand"); });
  EXPECT_EQ(end_of_bar(), end);

  m_options.selected = bat.id;
  EXPECT_THAT(Titles(List()), ElementsAre("Hero #0", "Bat #9", "(19)"));
}

TEST_F(ListOrder, ChildrenFoldIntoTheirParentAndLendItTheirActivity) {
  std::vector<Actor> actors(7);
  std::vector<Tracker> guns;
  for (Actor& actor : actors) {
    guns.emplace_back("Gun").SetParent(actor.sm);
    guns.back().Enter("Ready");
  }
  Play(10, [](int) {});
  guns[4].Enter("Firing");
  const std::vector<detail::MachineRow> rows = List();
  ASSERT_THAT(rows, SizeIs(7));
  EXPECT_EQ(Titles(rows)[0], "Actor #5");
  EXPECT_THAT(rows[0].children, ElementsAre(LogOf(guns[4]).id));

  m_options.selected = LogOf(guns[0]).id;
  m_options.shows_children[LogOf(actors[4].sm).id] = true;
  EXPECT_THAT(Titles(List()), testing::IsSupersetOf({" Gun #1", " Gun #5"}));
}

TEST_F(ListOrder, HeldRowsStayWhileNewOnesJoinBelowAndAClickedOneOpens) {
  Tracker first("First");
  Tracker second("Second");
  first.Watch("health", 1);
  second.Watch("health", 1);
  second.Enter("Idle");
  const std::vector<detail::MachineRow> shown = List();
  Tracker third("Third");
  third.Enter("Idle");
  Play(5, [](int) {});
  second.Enter("Run");
  third.Enter("Run");
  m_options.tracked = {LogOf(first).id, LogOf(second).id};
  std::vector<detail::MachineRow> rows = List();
  ASSERT_THAT(Titles(rows), ElementsAre("Second", " Second", "Third", "First", " First"));
  HoldRows(shown, shown.size(), 1, rows);
  EXPECT_THAT(Titles(rows), ElementsAre("First", "Second", " Second", "Third"));
}

TEST_F(ListOrder, UndoingAnExitBringsBackOnlyTheLastFramesMachines) {
  {
    Actor hero("Hero");
    Actor("Bat").Go(ACT(S_HURT));
    hero.Go(ACT(S_WALK));
    hero.Run(9);
  }
  ASSERT_THAT(Labels(), ElementsAre("Hero (ended)", "Bat (ended)"));
  const detail::Capture capture = detail::ParseCapture(FileHeader(detail::Layout::Saved) + EncodeHistory(TheHistory()));
  ASSERT_NE(capture.history, nullptr);
  detail::History& history = *capture.history;
  UndoExit(history);
  EXPECT_EQ(CountByState(history, MachinesCalled(history, "Hero").at(0)->type), "1 S_WALK");
  EXPECT_EQ(FramesInState(history, *MachinesCalled(history, "Hero").at(0)), 9U);
  EXPECT_FALSE(MachinesCalled(history, "Bat").at(0)->IsLive());
}

TEST_F(ListOrder, AHeroThatEntersItsStateInEveryFrameLeadsAfterALongIdle) {
  Tracker door("Door");
  Tracker hero("Hero");
  Play(5100, [&](int frame) {
    if (frame % 100 == 0) door.Enter(frame % 200 == 0 ? "Open" : "Shut");
    hero.Enter(frame < 100 ? "Idle" : frame < 200 ? "Run" : frame < 230 ? "Fall" : frame < 5090 ? "Idle" : "Jump");
  });
  EXPECT_THAT(Titles(List()), ElementsAre("Hero", "Door"));
  Play(5000, [&](int) { hero.Enter("Jump"); });
  const detail::Activity activity = FindActivity(TheHistory(), detail::Folds(TheHistory()), LogOf(hero));
  EXPECT_EQ(activity.last_change, 5091U);
  EXPECT_EQ(activity.variety, 4U);
  EXPECT_LT(activity.visits_read, 1000U);
}

TEST_F(ListOrder, AFoldedRowWarnsOfAProblemInside) {
  const std::vector<Actor> others(13);
  Actor("Bat").Go(ACT(S_IDLE));
  EXPECT_FALSE(List().back().has_problem);
  Actor("Moth").Flap(400);
  ASSERT_THAT(Problems(), SizeIs(1));
  EXPECT_EQ(List().back().kind, detail::MachineRowKind::Gone);
  EXPECT_TRUE(List().back().has_problem);
}

}  // namespace
}  // namespace test
