#include "views/places.hpp"

#include <statescope/statescope.h>

#include <cmath>

#include "history/labels.hpp"
#include "support/actor.hpp"

namespace test {
namespace {

using namespace detail;

class Places : public Clean {
 protected:
  // "Door 3,4 Shut" for each machine on the map.
  static std::vector<std::string> Map(Moment cursor = kNever) {
    const History& history = TheHistory();
    std::vector<Dot> dots;
    FindDots(history, {}, cursor, dots);
    std::vector<std::string> lines;
    lines.reserve(dots.size());
    for (const Dot& dot : dots) {
      lines.push_back(LabelOf(history, *history.machines.ById(dot.machine)) + (dot.is_exact ? " " : " was at ") +
                      Decimal(dot.point.x) + "," + Decimal(dot.point.y) + " " + history.names.NameOf(dot.state));
    }
    return lines;
  }
  static StateId StateOf(const Machine& machine) { return LogOf(machine).status.current; }
};

TEST_F(Places, EveryStyleHasThem) {
  enum class Lid { Shut };
  Actor actor;
  Current<Lid> chest{"Chest", Lid::Shut};
  Tracker tracker("Door");
  const statescope_kind bat = statescope_define_kind("Bat", nullptr);
  actor.Go(ACT(S_IDLE));
  tracker.Enter("Open");
  statescope_enter(bat, 1, 0);
  actor.sm.SetPosition(1, 2);
  chest.SetPosition(3.5, 4.0F);
  tracker.SetPosition(5U, -6, 7);
  Observe("Mine", 9, "Armed").SetPosition(7, 8);
  statescope_set_position(bat, 1, 9, 10);
  EXPECT_THAT(Map(), ElementsAre("Actor 1,2 S_IDLE", "Chest 3.5,4 Shut", "Door 5,-6 Open", EndsWith(" 7,8 Armed"),
                                 HasSubstr(" 9,10 ")));
}

TEST_F(Places, TheMapIsThatOfTheCursor) {
  std::optional<Actor> actor{std::in_place};
  for (int frame = 1; frame <= 10; ++frame) {
    actor->Go(frame < 5 ? ACT(S_IDLE) : ACT(S_WALK));
    actor->sm.SetPosition(0, 0);
    actor->sm.SetPosition(frame, 0);
  }
  actor.reset();
  BeginFrame();
  EXPECT_THAT(Map(EndOf(0)), IsEmpty());
  EXPECT_THAT(Map(EndOf(4)), ElementsAre("Actor 4,0 S_IDLE"));
  EXPECT_THAT(Map(EndOf(10)), ElementsAre("Actor 10,0 S_WALK"));
  EXPECT_THAT(Map(EndOf(11)), IsEmpty());
  EXPECT_THAT(Map(), IsEmpty());
}

TEST_F(Places, StandingStillTakesNoSpace) {
  Actor actor;
  for (int frame = 0; frame < 1000; ++frame) {
    actor.Run(1);
    actor.sm.SetPosition(1, 2);
  }
  EXPECT_THAT(LogOf(actor.sm).track->positions, SizeIs(1));
}

TEST_F(Places, OneThatIsNoNumberIsRefusedByNameAndLeavesThePlaceInDoubt) {
  Actor actor("Bat");
  actor.Go(ACT(S_IDLE));
  actor.sm.SetPosition(1, 2);
  actor.Run(1);
  testing::internal::CaptureStderr();
  actor.sm.SetPosition(NAN, 2);
  actor.sm.SetPosition(1, INFINITY);
  actor.Run(1);
  EXPECT_THAT(Map(), ElementsAre("Bat was at 1,2 S_IDLE"));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("Bat was given a position that is NaN or infinite"));
}

TEST_F(Places, ADoubtOutlastsTheCopyThatRecordedIt) {
  auto original = std::make_unique<Actor>("Bat");
  original->Go(ACT(S_IDLE));
  Actor copy = *original;
  copy.sm.Update();
  copy.sm.SetPosition(1, 2);
  copy.sm.SetPosition(NAN, 2);
  original.reset();
  copy.Run(1);
  EXPECT_THAT(Map(), ElementsAre("Bat was at 1,2 S_IDLE"));
}

TEST_F(Places, TheyAreThinnedBeforeATransitionIsDroppedAndNeverMadeUp) {
  constexpr int kFrames = 5000;
  const Context context({1 << 20});
  std::vector<Actor> actors(20);
  for (int frame = 1; frame <= kFrames; ++frame) {
    BeginFrame(1.0 / 60);
    for (Actor& actor : actors) {
      if (frame % 100 == 0) actor.sm.GotoNow(frame % 200 == 0 ? ACT(S_WALK) : ACT(S_IDLE));
      actor.sm.SetPosition(frame, 0);
    }
  }
  EXPECT_THAT(Transitions(), SizeIs(20 * 50));
  EXPECT_LE(TheHistory().machines.positions.Bytes(), 1U << 19);
  const MachineLog& machine = LogOf(actors[7].sm);
  int exact = 0;
  for (int frame = 1; frame <= kFrames; ++frame) {
    const Place place = PlaceAt(machine, static_cast<std::uint64_t>(frame)).value();
    ASSERT_EQ(place.is_exact, place.point.x == static_cast<float>(frame)) << frame;
    ASSERT_TRUE(place.is_exact || frame < kFrames - 60) << frame;
    exact += place.is_exact ? 1 : 0;
  }
  EXPECT_LT(exact, kFrames / 2);
  EXPECT_EQ(FindSpots(TheHistory(), {}, {}, {0, machine.status.current}).known.size(), 20U * 25);
}

TEST_F(Places, ARewindTakesThemBack) {
  Actor actor;
  EnableRewind([&] { return actor; }, [&](const Actor& saved) { actor = saved; });
  for (int frame = 1; frame <= 10; ++frame) {
    actor.Go(ACT(S_IDLE));
    actor.sm.SetPosition(frame, 0);
  }
  ASSERT_TRUE(StepBack(4));
  Resume();
  actor.Run(1);
  EXPECT_THAT(Map(), ElementsAre("Actor 6,0 S_IDLE"));
  DisableRewind();
}

TEST_F(Places, AStateOrAnEdgeHasEveryPlaceWhereItHappened) {
  Tracker guard("Guard");
  std::map<std::string, StateId> ids;
  guard.Enter("Stuck");
  int x = 0;
  for (const char* state : {"Walk", "Stuck", "Stuck", "Air/Up", "Air/Down", "Stuck"}) {
    BeginFrame();
    guard.Enter(state);
    guard.SetPosition(++x, 0);
    ids[state] = StateOf(guard);
  }
  const auto places = [](Happening happening) {
    const Spots spots = FindSpots(TheHistory(), {}, {}, happening);
    std::string text = std::to_string(spots.unknown) + " unknown";
    for (const Spot& spot : spots.known) text += ", " + Decimal(spot.point.x);
    return text;
  };
  const StateId air = TheHistory().names.States()[ids["Air/Up"]].parent;
  EXPECT_EQ(places({0, ids["Stuck"]}), "1 unknown, 2, 6");
  EXPECT_EQ(places({ids["Walk"], ids["Stuck"]}), "0 unknown, 2");
  EXPECT_EQ(places({0, air}), "0 unknown, 4");
  EXPECT_EQ(places({air, ids["Stuck"]}), "0 unknown, 6");
  EXPECT_EQ(FindSpots(TheHistory(), {}, {"Door"}, {0, ids["Stuck"]}).filtered, 3U);
}

TEST_F(Places, NearnessTakesInChildrenThatHaveNoPlace) {
  Actor hero("Hero");
  Actor close("Close");
  Actor distant("Distant");
  Actor gun("Gun");
  gun.sm.SetParent(close.sm);
  hero.sm.SetPosition(0, 0);
  close.sm.SetPosition(3, 4, 100);
  distant.sm.SetPosition(4, 4);
  MachineFilter filter;
  filter.nearby = std::make_shared<std::vector<MachineId>>(MachinesNear(TheHistory(), LogOf(hero.sm), kNever, 5));
  for (const Actor* actor : {&hero, &close, &distant, &gun})
    EXPECT_EQ(filter.Passes(TheHistory(), LogOf(actor->sm)), actor != &distant);
}

TEST_F(Places, ArrowsGoToAWatchedMachineAndComeFromANotedOne) {
  Actor hero("Hero");
  Actor archer("Archer");
  archer.sm.Watch("target", hero.sm);
  hero.Go(ACT(S_IDLE));
  hero.sm.Note("hit by", archer.sm);
  hero.Go(ACT(S_HURT));
  hero.Run(100);
  const auto arrows = [&](const Actor& actor, std::uint64_t since, bool with_causes) {
    std::string text;
    for (const Arrow& arrow : ArrowsOf(TheHistory(), LogOf(actor.sm), kNever, since, with_causes)) {
      EXPECT_EQ(std::pair(arrow.from, arrow.to), std::pair(LogOf(archer.sm).id, LogOf(hero.sm).id));
      text += arrow.text + " in " + std::to_string(arrow.frame);
    }
    return text;
  };
  EXPECT_EQ(arrows(archer, 50, false), "target in 102");
  EXPECT_EQ(arrows(hero, 0, true), "hit by Archer in 1");
  EXPECT_EQ(arrows(hero, 50, true), "hit by Archer in 1");
  EXPECT_EQ(arrows(hero, 50, false), "");
}

}  // namespace
}  // namespace test
