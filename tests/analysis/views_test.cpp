#include <set>

#include "history/labels.hpp"
#include "support/actor.hpp"
#include "support/read_everything.hpp"

namespace test {
namespace {

using namespace detail;
using Views = Clean;

std::vector<Span> SpansOf(const Actor& actor, double pixels_per_frame, std::int64_t origin = 0) {
  std::vector<Span> spans;
  FindSpans(TheHistory(), LogOf(actor.sm), {origin, 0, pixels_per_frame, 1000}, 3, spans);
  return spans;
}

std::vector<std::string> Whys(const EventQuery& query = {}) {
  std::vector<std::string> whys;
  for (const EventRow& row : FindEvents(TheHistory(), query).rows) whys.push_back(WhyOf(TheHistory(), row));
  return whys;
}

TEST_F(Views, ARareSearchGoesOnFromItsLastPage) {
  Actor busy("Busy");
  Actor quiet("Quiet");
  busy.FlapUnevenly(2000);
  EventQuery query;
  query.search = "lava";
  EventPage page = FindEvents(TheHistory(), query);
  EXPECT_GE(page.events_read, 2000U);
  const auto go_on = [&] {
    page = FindEvents(TheHistory(), query, {}, &page);
    std::vector<std::string> whys;
    whys.reserve(page.rows.size());
    for (const EventRow& row : page.rows) whys.push_back(WhyOf(TheHistory(), row));
    EXPECT_EQ(whys, Whys(query));
    return whys;
  };

  busy.FlapUnevenly(10);
  EXPECT_THAT(go_on(), IsEmpty());
  EXPECT_LT(page.events_read, 20U);
  quiet.Go(ACT(S_HURT), "lava pit");
  EXPECT_THAT(go_on(), ElementsAre("lava pit"));
  busy.sm.Note("smells lava");  // In the frame that was just read.
  EXPECT_THAT(go_on(), SizeIs(2));
  Actor late("Lava worm");
  late.Go(ACT(S_IDLE));
  EXPECT_THAT(go_on(), SizeIs(3));

  query.search = "Quiet #1";
  page = FindEvents(TheHistory(), query);
  const Actor namesake("Quiet");
  EXPECT_THAT(go_on(), ElementsAre("lava pit"));
}

TEST_F(Views, AVisitOfNoLengthStaysVisible) {
  Actor actor;
  actor.Go(ACT(S_IDLE));
  actor.Run(5000);
  actor.sm.GotoNow(ACT(S_JUMP));
  actor.sm.GotoNow(ACT(S_IDLE));
  actor.Run(4000);
  const std::vector<Span> spans = SpansOf(actor, 0.1);
  ASSERT_THAT(spans, SizeIs(3));
  EXPECT_GE(spans[1].right - spans[1].left, 3);
  EXPECT_GE(spans[2].left, spans[1].right);
}

TEST_F(Views, NarrowSpansMergeAndNoneIsLost) {
  Actor actor;
  actor.Flap(50000);
  actor.Run(5000);
  actor.Flap(50000);
  const std::vector<Span> spans = SpansOf(actor, 1000.0 / 105001);
  ASSERT_THAT(spans, SizeIs(3));
  EXPECT_EQ(spans[0].count + spans[1].count + spans[2].count, 100000U);
  EXPECT_EQ(spans[1].count, 1U);
  EXPECT_THAT(SpansOf(actor, 100, 20000), SizeIs(12));
}

TEST_F(Views, TheCalmBetweenBoutsOfFlappingIsNotMarked) {
  Actor actor;
  actor.Flap(20);
  actor.Run(100);
  actor.Flap(20);
  actor.Run(50);
  ASSERT_THAT(Problems(), SizeIs(1));
  for (const double pixels_per_frame : {0.5, 5.0}) {
    const std::vector<FrameRange> bouts = StretchesOf(TheHistory(), LogOf(actor.sm), TheHistory().problems.Entries()[0],
                                                      SpansOf(actor, pixels_per_frame));
    EXPECT_THAT(bouts, ElementsAre(testing::FieldsAre(1U, 20U), testing::FieldsAre(121U, 140U)));
  }
}

TEST(TimeAxis, FramesStayExactInALongRun) {
  const TimeAxis axis{400'000'000'000, 0.5, 10, 1000};
  EXPECT_EQ(axis.X(400'000'000'003), 25);
  EXPECT_EQ(axis.FrameAt(25), 400'000'000'003U);
}

TEST_F(Views, TheTableFoldsRepeats) {
  Actor actor;
  for (int i = 0; i < 50; ++i) actor.Go(ACT(S_HURT), "stunned");
  actor.Run(10);
  actor.Flap(78);
  actor.Run(10);
  actor.Go(ACT(S_IDLE), "calm");
  EXPECT_THAT(Whys(), ElementsAre("×50, re-entered: stunned", "", "×77, flapping with S_WALK", "calm"));
}

TEST_F(Views, TheTableShowsAFoldThatACopyGoesOnWith) {
  Tracker original("Imp");
  original.Enter("RUN1");
  BeginFrame();
  Tracker copy = original;
  for (int step = 1; step <= 30; ++step) {
    for (int i = 0; i < 5; ++i) BeginFrame();
    for (Tracker* imp : {&copy, &original}) imp->Enter("RUN" + std::to_string(1 + step % 3));
  }
  const detail::EventPage page = FindEvents(TheHistory(), {LogOf(copy).id, ""}, detail::Folds(TheHistory()));
  ASSERT_THAT(page.rows, SizeIs(1));
  EXPECT_THAT(WhyOf(TheHistory(), page.rows[0]), EndsWith(" steps to frame 151"));
}

TEST_F(Views, TheTableShowsLostRequestsAndSearchesEveryColumn) {
  Actor cat("Cat");
  Actor dog("Dog");
  cat.sm.Goto(ACT(S_JUMP), "bird");
  cat.Go(ACT(S_HURT), "fell");
  dog.Go(ACT(S_WALK), "Leash", {"park.cpp", 12});
  EXPECT_THAT(Whys(), ElementsAre("lost: overwritten by S_HURT", "fell", "Leash"));
  for (const char* search : {"dog", "s_walk", "leash", "park.cpp:12", " dog  leash "})
    EXPECT_THAT(Whys({0, search}), ElementsAre("Leash")) << search;
  EXPECT_THAT(Whys({0, "lost"}), SizeIs(1));
  EXPECT_THAT(Whys({0, "dog fell"}), IsEmpty());
}

TEST_F(Views, PagesCoverEveryRowOnce) {
  Actor actor;
  for (int i = 0; i < 2500; ++i) actor.Go(ACT(S_WALK), std::to_string(i));
  std::set<std::string> seen;
  EventPage page;
  for (Moment until = kNever; until == kNever || page.has_older; until = page.rows[0].event.at - 1) {
    page = FindEvents(TheHistory(), {0, {}, until});
    for (const EventRow& row : page.rows) ASSERT_TRUE(seen.insert(row.text).second);
  }
  EXPECT_THAT(seen, SizeIs(2500));
}

TEST_F(Views, AWatchIsStoredOnChangeAndShowsTheValueThatCausedATransition) {
  Actor actor;
  actor.Go(ACT(S_IDLE));
  for (const int health : {50, 50, 9}) {
    actor.Run(1);
    actor.sm.Watch("health", health);
  }
  actor.sm.Goto(ACT(S_WALK), "flee");
  BeginFrame();
  actor.sm.Watch("health", 100);
  actor.sm.Update();
  const MachineLog& log = LogOf(actor.sm);
  const WatchLog& watch = *log.Watches().at(0);
  EXPECT_EQ(watch.samples.size(), 3U);
  EXPECT_EQ(ValueText(TheHistory(), watch, *SampleAt(TheHistory(), log, watch, log.visits.back().at)), "9");
  EXPECT_EQ(ValueText(TheHistory(), watch, *SampleAt(TheHistory(), log, watch, kNever)), "100");
}

TEST_F(Views, WatchesShowEachKindOfValue) {
  enum class Mood : int { Calm = -2 };
  Actor actor;
  actor.sm.Watch("a", 0.1F);
  actor.sm.Watch("b", true);
  actor.sm.Watch("c", Mood::Calm);
  actor.sm.Watch("d", static_cast<Mood>(-900));
  actor.sm.Watch("e", std::string("text"));
  actor.sm.Watch("f", UINT64_MAX);
  std::vector<std::string> values;
  for (const auto& watch : LogOf(actor.sm).Watches())
    values.push_back(ValueText(TheHistory(), *watch, watch->samples[0]));
  EXPECT_THAT(values, ElementsAre("0.1", "true", "Calm", "-900", "text", "18446744073709551615"));
}

std::vector<std::string> Rows(const ListOptions& options = {}) {
  std::vector<std::string> rows;
  for (const MachineRow& row : ListMachines(TheHistory(), options)) {
    const MachineLog* const machine = TheHistory().machines.ById(row.machine);
    rows.push_back(std::string(static_cast<std::size_t>(row.depth), ' ') +
                   (machine != nullptr ? LabelOf(TheHistory(), *machine) : "(" + std::to_string(row.count) + ")"));
  }
  return rows;
}

TEST_F(Views, RowsFoldChildrenAndKeepTheEndedOutOfTheWay) {
  Actor first("Guard 1");
  Actor second("Guard 2");
  Tracker weapon("Weapon");
  weapon.SetParent(first.sm);
  for (int i = 0; i < 500; ++i) Actor("Guard 9").sm.GotoNow(ACT(S_HURT));
  first.sm.GotoNow(ACT(S_WALK));
  second.sm.GotoNow(ACT(S_WALK));
  EXPECT_THAT(Rows(), ElementsAre("Guard 1", "Guard 2", "(500)"));
  EXPECT_EQ(CountByState(TheHistory(), LogOf(first.sm).type), "2 S_WALK");
  EXPECT_THAT(Rows({{"weap"}, {LogOf(second.sm).id}, 0, {}}), ElementsAre("Guard 2", "Weapon"));
}

TEST_F(Views, ACrowdIsFoldedButForTheSelectedMachine) {
  const std::vector<Actor> crowd(100);
  Tracker weapon("Weapon");
  weapon.SetParent(crowd[41].sm);
  EXPECT_THAT(Rows(), ElementsAre("Actor #42", "(99)"));
  EXPECT_THAT(Rows({{}, {}, LogOf(crowd[6].sm).id, {}}), Contains(EndsWith("Actor #7")));
}

TEST_F(Views, APinnedMachineMovesToTheTopWithItsChildren) {
  const Actor a("A");
  const Actor b("B");
  const Actor c("C");
  Actor child("Child");
  child.sm.SetParent(c.sm);
  ListOptions options;
  options.pinned = {LogOf(c.sm).id};
  EXPECT_THAT(Rows(options), ElementsAre("C", " Child", "A", "B"));
}

TEST_F(Views, ParentsThatFormARingAreStillListed) {
  Tracker hen("Hen");
  Tracker egg("Egg");
  hen.SetParent(egg);
  egg.SetParent(hen);
  EXPECT_THAT(Rows(), ElementsAre("Hen", "Egg"));
}

TEST_F(Views, TheGraphCountsEdgesStaysAndCauses) {
  Actor actor;
  for (const int stay : {10, 20, 30}) {
    actor.Go(ACT(S_IDLE));
    actor.Run(stay - 1);
    actor.Go(ACT(S_WALK), stay == 10 ? "bored" : "hungry");
  }
  const Graph graph = BuildGraph(TheHistory(), {&LogOf(actor.sm)});
  ASSERT_THAT(graph.edges, SizeIs(2));
  EXPECT_EQ(graph.edges[0].count, 3U);
  EXPECT_EQ(graph.edges[0].causes.at(0).reason, "hungry");
  EXPECT_EQ(std::tuple(graph.nodes[0].shortest, graph.nodes[0].longest, graph.nodes[0].total_frames),
            std::tuple(10U, 30U, 60U));
}

TEST_F(Views, NodesKeepStillAndApartAsTheGraphGrows) {
  Tracker tracker("Boss");
  GraphLayout layout;
  for (int i = 0; i < 120; ++i) {
    tracker.Enter("Phase " + std::to_string(i * i % 83));
    const GraphLayout before = layout;
    ExtendLayout(BuildGraph(TheHistory(), {&LogOf(tracker)}), layout);
    for (const auto& [state, cell] : before) ASSERT_FALSE(cell < layout[state] || layout[state] < cell);
  }
  std::set<Cell> cells;
  for (const auto& [state, cell] : layout) cells.insert(cell);
  EXPECT_THAT(cells, SizeIs(42));
}

}  // namespace
}  // namespace test
