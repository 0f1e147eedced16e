#include <variant>

#include "support/actor.hpp"
#include "views/surprises.hpp"

namespace test {
namespace {

using detail::Statistics;
using detail::Surprise;
using Script = std::vector<std::pair<const char*, int>>;

Statistics StatisticsSoFar() {
  Statistics statistics;
  statistics.Add(TheHistory());
  return statistics;
}

std::vector<std::string> NeverOf(const std::string& type) {
  const Statistics statistics = StatisticsSoFar();
  return WhatNeverHappened(statistics.Of(type), statistics.Cover().at(type));
}

void Perform(Tracker& tracker, const Script& script, int rounds = 1) {
  for (int round = 0; round < rounds; ++round) {
    for (const auto& [state, frames] : script) {
      tracker.Enter(state);
      for (int i = 0; i < frames; ++i) BeginFrame(1.0 / 60);
    }
  }
}

class Stats : public Clean {};

TEST_F(Stats, CountsStaysWithoutRepeatsOrStillFrames) {
  Tracker cat("Cat");
  Perform(cat, {{"Sit", 3}, {"Sit", 4}, {"Run", 5}, {"Sit", 20}, {"Run", 2}, {"Sit", 9}});
  for (int i = 0; i < 50; ++i) BeginFrame(0.0);
  Perform(cat, {{"Run", 40}});
  const Statistics statistics = StatisticsSoFar();
  const detail::StateFigures& sit = statistics.Of("Cat").states.at("Sit");
  EXPECT_EQ(std::tuple(sit.visits, sit.finished.shortest.frames, sit.finished.Median(), sit.finished.longest.frames),
            std::tuple(3U, 7U, 9U, 20U));
  EXPECT_EQ(detail::FrameOf(sit.finished.longest.at), 12U);
  const detail::StateFigures& run = statistics.Of("Cat").states.at("Run");
  EXPECT_EQ(std::pair(run.finished.longest.frames, run.unfinished.longest.frames),
            (std::pair<std::uint64_t, std::uint64_t>(5, 40)));
  EXPECT_EQ(statistics.Of("Cat").edges.at({"Sit", "Run"}).count, 3U);
  EXPECT_THAT(statistics.Of("Cat").edges, SizeIs(2));
}

// The count of finished stays, the shortest and the longest.
std::vector<std::uint64_t> FinishedStays(const std::string& type, const std::string& state) {
  const detail::Stays stays = StatisticsSoFar().Of(type).states.at(state).finished;
  return {stays.count, stays.shortest.frames, stays.longest.frames};
}

void Fade(int frames) {
  Tracker spark("Spark");
  Perform(spark, {{"Fade", frames}});
}

TEST_F(Stats, AMachinesEndFinishesItsStayExceptInALoadOrTheLastFrame) {
  Fade(10);
  Fade(3);
  MarkLoaded();
  BeginFrame(1.0 / 60);
  Fade(12);
  Fade(4);
  EXPECT_THAT(FinishedStays("Spark", "Fade"), ElementsAre(2, 10, 12));
  EXPECT_EQ(StatisticsSoFar().Of("Spark").states.at("Fade").unfinished.count, 2U);
}

TEST(StatsOfParents, TakeInTheStaysOfTheirChildren) {
  const Context context({256 << 10});
  Tracker cat("Cat");
  Perform(cat, {{"Up/Sit", 6}, {"Up/Hunt/Crouch", 4}, {"Up/Hunt/Leap", 5}}, 5000);
  Perform(cat, {{"Nap", 7}, {"Up", 4}, {"Up/Sit", 5}, {"Up", 4}, {"Nap", 1}});
  EXPECT_THAT(FinishedStays("Cat", "Up/Hunt"), ElementsAre(5000, 9, 9));
  EXPECT_THAT(FinishedStays("Cat", "Up"), ElementsAre(2, 13, 75000));
  EXPECT_EQ(StatisticsSoFar().Of("Cat").states.at("Up").visits, 2U);
}

TEST_F(Stats, SaysNeverOnlyOfATypeWhoseHistoryIsWhole) {
  ASSERT_TRUE(UseChart("stateDiagram\nstate Cat {\nSit --> Run\n}\nstate Dog {\nSit --> Run\n}"));
  Tracker cat("Cat");
  Tracker dog("Dog");
  dog.Enter("Sit");
  Perform(cat, {{"Sit", 5}});
  Mute("Cat");
  Perform(cat, {{"Run", 5}, {"Nap", 5}});
  Mute("Cat", false);
  EXPECT_THAT(NeverOf("Cat"), ElementsAre("no record of entering: Run", "no record of taking: Sit -> Run"));
  EXPECT_THAT(NeverOf("Dog"), ElementsAre("never entered: Run", "never taken: Sit -> Run"));
}

TEST_F(Stats, AMuteLeavesAGapThoughTheMachineCameBackToItsState) {
  DeclareStates("Cat", {"Run"});
  Tracker cat("Cat");
  Perform(cat, {{"Sit", 5}});
  Mute("Cat");
  Perform(cat, {{"Run", 5}, {"Sit", 5}});
  Mute("Cat", false);
  Perform(cat, {{"Nap", 5}});
  EXPECT_THAT(NeverOf("Cat"), ElementsAre("no record of entering: Run"));
  EXPECT_EQ(StatisticsSoFar().Of("Cat").states.at("Sit").finished.count, 0U);
  ExpectSoundHistory();
}

TEST_F(Stats, AnEdgeInTheFrameThatAMachineIsMadeInIsNotOffChart) {
  ASSERT_TRUE(UseChart("stateDiagram\nstate Cat {\nSit\n}"));
  Tracker cat("Cat");
  Perform(cat, {{"None", 0}, {"Sit", 5}, {"Run", 5}});
  EXPECT_THAT(StatisticsSoFar().Cover().at("Cat").off_chart, ElementsAre(detail::NamedEdge("Sit", "Run")));
}

TEST(StatsOfLoops, AreExactOverManyBlocks) {
  const Context context({256 << 10});
  Tracker cat("Cat");
  Perform(cat, {{"Sit", 2}, {"Sit", 3}, {"Run", 4}}, 10000);
  const Statistics statistics = StatisticsSoFar();
  const detail::Stays& sit = statistics.Of("Cat").states.at("Sit").finished;
  EXPECT_EQ(std::tuple(sit.count, sit.shortest.frames, sit.longest.frames), std::tuple(10000U, 5U, 5U));
}

struct Sentry {
  void S_STAND(bool /*first*/) {}
  void S_HIDE(bool /*first*/) { sm.Goto(STATESCOPE_STATE(Sentry, S_SURRENDER_WITH_HANDS_UP)); }
  void S_SURRENDER_WITH_HANDS_UP(bool /*first*/) {}
  StateManager<Sentry> sm{this};
};
struct Sergeant : Sentry {
  void S_SHOUT(bool /*first*/) {}
  void Shout() { sm.Goto(STATESCOPE_STATE(Sergeant, S_SHOUT)); }
};
struct Colonel {
  void S_DINE(bool /*first*/) {}
};
[[maybe_unused]] constexpr auto kDine = STATESCOPE_STATE(Colonel, S_DINE);

TEST_F(Stats, KnowsStatesThatOnlyCodeWhichNeverRanNames) {
  Sentry sentry;
  sentry.sm.GotoNow(STATESCOPE_STATE(Sentry, S_STAND));
  EXPECT_THAT(NeverOf("Sentry"), ElementsAre("never entered: S_SHOUT", "never entered: S_SURRENDER_WITH_HANDS_UP"));
  EXPECT_THAT(NeverOf("Colonel"), ElementsAre("never entered: S_DINE"));
  EXPECT_EQ(StatisticsSoFar().Cover().count("Sergeant"), 0U);
}

TEST_F(Stats, AGivenTypeLacksOnlyTheSharedStatesThatNoTypeEntered) {
  Actor walker;
  Actor jumper;
  walker.sm.SetName("A", "Walker");
  jumper.sm.SetName("B", "Jumper");
  walker.Go(ACT(S_WALK));
  jumper.Go(ACT(S_JUMP));
  EXPECT_THAT(NeverOf("Walker"), AllOf(Contains("never entered: S_HURT"), Not(Contains(HasSubstr("S_JUMP")))));
  EXPECT_EQ(StatisticsSoFar().Cover().count("Actor"), 0U);
}

enum class Weather { Sun, Rain, Climax, kCount };
struct Dozing {};
struct Prowling {};

TEST_F(Stats, KnowsEnumeratorsAlternativesAndDeclaredStates) {
  const Current<Weather> sky("Sky 1", Weather::Sun);
  Observe("Sea", 1, Weather::Rain);
  Observe("Owl", 1, std::variant<Dozing, Prowling>());
  DeclareStates("Cat", {"Sit", "Run"});
  statescope_declare_state("Cat", "Purr");
  Tracker("Cat").Enter("Sit/Up");
  EXPECT_THAT(NeverOf("Sky"), ElementsAre(EndsWith("Climax"), EndsWith("Rain")));
  EXPECT_THAT(NeverOf("Sea"), ElementsAre(EndsWith("Climax"), EndsWith("Sun")));
  EXPECT_THAT(NeverOf("Owl"), ElementsAre(EndsWith("Prowling")));
  EXPECT_THAT(NeverOf("Cat"), ElementsAre(EndsWith("Purr"), EndsWith("Run")));
  const Context next_run;
  Observe("Sea", 1, Weather::Sun);
  EXPECT_THAT(NeverOf("Sea"), ElementsAre(EndsWith("Climax"), EndsWith("Rain")));
}

enum class Power { Off, Min, Max };
enum class Fan { Off, MaxSpeed };
enum class Bout { Fight, TenCount };
enum class Mode { MODE_IDLE, MODE_RUN, MODE_COUNT };
enum class Canter { WALK, TROT, NUM_STATES };

TEST_F(Stats, LeavesOutALastEnumeratorOnlyIfItIsPlainlyACount) {
  Observe("Power", 1, Power::Off);
  Observe("Fan", 1, Fan::Off);
  Observe("Bout", 1, Bout::Fight);
  Observe("Mode", 1, Mode::MODE_IDLE);
  Observe("Canter", 1, Canter::WALK);
  EXPECT_THAT(NeverOf("Power"), ElementsAre(EndsWith("Max"), EndsWith("Min")));
  EXPECT_THAT(NeverOf("Fan"), ElementsAre(EndsWith("MaxSpeed")));
  EXPECT_THAT(NeverOf("Bout"), ElementsAre(EndsWith("TenCount")));
  EXPECT_THAT(NeverOf("Mode"), ElementsAre(EndsWith("MODE_RUN")));
  EXPECT_THAT(NeverOf("Canter"), ElementsAre(EndsWith("TROT")));
}

TEST_F(Stats, ListsTheChartsStatesAndEdgesThatNeverCameUp) {
  ASSERT_TRUE(
      UseChart("stateDiagram\nstate Cat {\nstate Awake {\nsit --> c\n}\nstate c <<choice>>\nc --> Run\nc --> Leap\n"
               "Awake --> Sleep\nSleep --> Awake\n}\nstate Dog {\nBark\n}"));
  Tracker cat("Cat");
  Perform(cat, {{"Sleep", 9}, {"Sit", 9}, {"Run", 9}});
  EXPECT_THAT(NeverOf("Cat"), testing::UnorderedElementsAre("never entered: Leap", "never taken: Sit -> Leap",
                                                            "never taken: Awake -> Sleep"));
  EXPECT_THAT(NeverOf("Dog"), ElementsAre("never entered: Bark"));
}

TEST_F(Stats, ListsConditionsThatAlwaysGaveOneResult) {
  Tracker cat("Cat");
  cat.Enter("Sit");
  int held = 0;
  for (int age = 0; age < 5 && BeginFrame(); ++age) {
    held += STATESCOPE_WHEN(cat, age > 9) ? 1 : 0;
    held += STATESCOPE_WHEN(cat, age > 2) ? 1 : 0;
    held += STATESCOPE_WHEN(cat, age < 9) ? 1 : 0;
  }
  EXPECT_EQ(held, 7);
  EXPECT_THAT(NeverOf("Cat"),
              ElementsAre(StartsWith("never true: age > 9 (statistics_test.cpp:"), StartsWith("never false: age < 9")));
}

Statistics RunOf(const Script& round, const Script& ending = {}) {
  const Context context;
  Tracker cat("Cat");
  Perform(cat, round, 12);
  Perform(cat, ending);
  return StatisticsSoFar();
}

TEST(Surprises, EachKindOfChangeComesFirstWithItsNumbers) {
  const Script usual{{"Sit", 30}, {"Leap", 20}, {"Land", 8}};
  const std::vector<Statistics> good{RunOf(usual),
                                     RunOf({{"Sit", 90}, {"Leap", 20}, {"Land", 8}}, {{"Sit", 9}, {"Purr", 9}})};
  const auto first = [&](const Script& round, const Script& ending = {}) {
    return FindSurprises(RunOf(round, ending), good).at(0);
  };
  EXPECT_THAT(first({{"Sit", 50}, {"Leap", 20}}).text,
              StartsWith("Leap -> Sit is new: 11 of 11 exits here, and 0 of 24"));
  EXPECT_THAT(FindSurprises(RunOf({{"Sit", 50}, {"Leap", 20}}), good).at(1).text, StartsWith("Leap -> Land is gone"));
  EXPECT_THAT(first({{"Sit", 50}, {"Leap", 31}, {"Land", 8}}).text,
              StartsWith("Leap became longer: 12 stays took 31 frames"));
  EXPECT_THAT(first({{"Sit", 50}, {"Leap", 20}, {"Land", 4}}).text, StartsWith("Land became shorter"));
  EXPECT_THAT(FindSurprises(RunOf({{"Sit", 50}, {"Purr", 9}}), good),
              Contains(testing::Field(&Surprise::text, StartsWith("Sit -> Purr became more common"))));
  const Surprise endless = first(usual, {{"Sit", 30}, {"Leap", 500}});
  EXPECT_EQ(endless.kind, Surprise::Kind::Endless);
  EXPECT_THAT(endless.here.Described(), StartsWith("Cat, frame 726 (statistics_test.cpp:"));
  EXPECT_THAT(FindSurprises(good[0], {good[0]}), IsEmpty());
}

std::vector<std::string> Differences(const Statistics& run, const Statistics& good) {
  std::vector<std::string> texts;
  for (const Surprise& surprise : FindSurprises(run, {good})) texts.push_back(surprise.type + ": " + surprise.text);
  return texts;
}

Statistics RunOfSparks(std::initializer_list<int> lives, int frames_after) {
  const Context context;
  for (const int frames : lives) Fade(frames);
  for (int i = 0; i < frames_after; ++i) BeginFrame(1.0 / 60);
  return StatisticsSoFar();
}

TEST(Surprises, AMachineThatShouldHaveEndedIsFound) {
  const Statistics good = RunOfSparks({10, 10, 10, 10, 10}, 5);
  EXPECT_THAT(Differences(RunOfSparks({300}, 0), good),
              ElementsAre("Spark: Fade became endless: 1 stay went on until the run or the machine ended. It lasted "
                          "300 frames. In the good runs, 5 stays took 10 frames."));
  EXPECT_THAT(Differences(RunOfSparks({100}, 5), good), ElementsAre(StartsWith("Spark: Fade became longer")));
}

TEST(Surprises, AStuckMachineIsFoundThoughItWasDestroyedWithItsLevel) {
  const Script round{{"Sit", 9}, {"Run", 9}};
  const Statistics good = RunOf(round);
  const Context context;
  {
    Tracker cat("Cat");
    Perform(cat, round, 12);
    Perform(cat, {{"Sit", 200}});
  }
  BeginFrame();
  EXPECT_THAT(Differences(StatisticsSoFar(), good), ElementsAre(StartsWith("Cat: Sit became endless: 1 stay")));
}

TEST(Surprises, WhatIsGoneOrRarerIsToldWithItsCounts) {
  const Statistics good = RunOf({{"Sit", 9}, {"Run", 9}, {"Sit", 9}, {"Eat", 9}}, {{"Sit", 700}});
  EXPECT_THAT(Differences(RunOf({}, {{"Sit", 1000}}), good),
              ElementsAre(StartsWith("Cat: Sit -> Eat is gone: no edge was taken from Sit here, in 1 stay of 1,000"),
                          StartsWith("Cat: Sit -> Run is gone")));
  EXPECT_THAT(Differences(RunOf({}, {{"Sit", 5}}), good), IsEmpty());
  EXPECT_THAT(Differences(RunOf({{"Sit", 9}, {"Run", 9}}, {{"Sit", 9}, {"Eat", 9}}), good),
              ElementsAre("Cat: Sit -> Eat became rarer: 1 of 13 exits here, and 12 of 24 in the good runs."));
  EXPECT_THAT(Differences(RunOf({{"Sit", 9}, {"Run", 9}, {"Sit", 9}, {"Nap", 9}, {"Sit", 9}, {"Purr", 9}}), good),
              Contains(EndsWith("Here it went to Nap in 12 of 36.")));
  EXPECT_THAT(Differences(RunOfSparks({10}, 5), good), ElementsAre(StartsWith("Cat: This type is gone")));
}

}  // namespace
}  // namespace test
