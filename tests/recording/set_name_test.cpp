// SetName, on every style.
#include <statescope/statescope.h>

#include <statescope/callable_states.hpp>

#include "analysis/story.hpp"
#include "captures/checkpoint.hpp"
#include "history/labels.hpp"
#include "reading/open.hpp"
#include "support/folder.hpp"
#include "support/read_everything.hpp"
#include "support/why.hpp"

namespace test {
namespace {

using SetNames = Clean;
enum class Gait { Stand, Stroll };

struct Creature {
  void Turn() { gait = gait == Gait::Stand ? Gait::Stroll : Gait::Stand; }

  Current<Gait> gait{"Creature", Gait::Stand};
};
struct Breed : Creature {
  explicit Breed(const char* name) { gait.SetName(name, name); }
};

// "Walker #1 (Walker)" for each machine, after checking that all its states are of its own type.
std::vector<std::string> LabelsAndTypes(const detail::History& history = TheHistory()) {
  const detail::Names& names = history.names;
  std::vector<std::string> found;
  for (const detail::MachineLog* machine : history.machines.InOrder()) {
    found.push_back(LabelOf(history, *machine) + " (" + names.Types()[machine->type].name + ")");
    for (std::size_t i = 0; i < machine->visits.size(); ++i)
      EXPECT_EQ(names.States()[names.StateAt(machine->visits[i].Where())].type, machine->type) << found.back();
  }
  return found;
}

TEST_F(SetNames, ADerivedClassNamesTheMachineOfItsBase) {
  Breed first("Walker"), flyer("Flyer"), second("Walker");
  Creature plain;
  for (int i = 0; i < 2 && BeginFrame(); ++i) {
    for (Creature* each : std::initializer_list<Creature*>{&first, &flyer, &second, &plain}) each->Turn();
  }
  EXPECT_THAT(LabelsAndTypes(),
              ElementsAre("Walker #1 (Walker)", "Flyer (Flyer)", "Walker #2 (Walker)", "Creature (Creature)"));
  EXPECT_THAT(Moves(), AllOf(Contains("Flyer: >Stand"), Contains("Flyer: Stroll>Stand")));
  const detail::History& history = TheHistory();
  EXPECT_EQ(history.stats[LogOf(first.gait).status.current].live, 2U);
  EXPECT_EQ(history.stats[LogOf(plain.gait).status.current].live, 1U);
}

TEST_F(SetNames, EveryStyleTakesANameAndAType) {
  Actor actor;
  actor.sm.Goto(ACT(S_IDLE));
  actor.sm.SetName("Bob", "Hero");
  actor.Run(2);
  actor.Go(ACT(S_WALK));
  StateManager<> callable("Script");
  callable.SetName("Intro", "Cutscene");
  Tracker tracker("Enemy");
  tracker.Enter("Ground/Run");
  tracker.SetName("Walker 7");
  Observe("Door", 1, Gait::Stand).SetName("North", "Gate");
  Observe("Door", 1, Gait::Stroll);
  const statescope_kind things = statescope_define_kind("Thing", nullptr);
  statescope_set_name_and_type(things, 3, "Imp 3", "Imp");
  statescope_enter(things, 3, 1);
  EXPECT_THAT(LabelsAndTypes(),
              ElementsAre("Bob (Hero)", "Intro (Cutscene)", "Walker 7 (Enemy)", "North (Gate)", "Imp 3 (Imp)"));
  EXPECT_THAT(Moves(), AllOf(Contains("Bob: S_IDLE>S_WALK"), Contains("North: Stand>Stroll")));
}

TEST_F(SetNames, RulesAndBreakpointsGoByTheNewNames) {
  Mute("Flyer");
  LimitStay("Walker", "Stand", 5);
  BreakOnEnter("Walker", "Stroll");
  Breed walker("Walker"), flyer("Flyer");
  Creature plain;
  for (int i = 0; i < 10; ++i) BeginFrame();
  flyer.Turn();
  plain.Turn();
  EXPECT_TRUE(BeginFrame());
  ASSERT_THAT(Problems(), SizeIs(1));
  EXPECT_EQ(Problems()[0].machine, "Walker");
  EXPECT_THAT(Moves(), Not(Contains("Flyer: Stand>Stroll")));
  walker.Turn();
  EXPECT_FALSE(BeginFrame());
}

TEST_F(SetNames, AMachineOfAGivenTypeCanBeForced) {
  Actor actor;
  actor.sm.SetName("Bob", "Hero");
  actor.Go(ACT(S_IDLE));
  actor.Go(ACT(S_WALK));
  AskOf(actor.sm, detail::CommandKind::Force, TheHistory().names.FindState(LogOf(actor.sm).type, "S_IDLE"));
  actor.Run(1);
  EXPECT_TRUE(actor.sm.Is(ACT(S_IDLE)));

  Breed walker("Walker"), flyer("Flyer");
  Gait forced = Gait::Stand;
  EXPECT_FALSE(walker.gait.TakeForced(forced));
  for (int i = 0; i < 2; ++i) flyer.Turn();
  AskOf(flyer.gait, detail::CommandKind::Force, TheHistory().names.FindState(LogOf(flyer.gait).type, "Stroll"));
  EXPECT_TRUE(flyer.gait.TakeForced(forced));
  EXPECT_EQ(forced, Gait::Stroll);
}

TEST_F(SetNames, ACopyThatTakesOverKeepsItsNewName) {
  std::vector<Creature> world;
  {
    const Creature made;
    world.push_back(made);
    world[0].gait.SetName("Walker 7", "Walker");
  }
  BeginFrame();
  world[0].Turn();
  EXPECT_THAT(LabelsAndTypes(), ElementsAre("Walker 7 (Walker)"));
}

TEST_F(SetNames, ARewindTakesThemBack) {
  Creature creature;
  EnableRewind([&] { return creature; }, [&](const Creature& saved) { creature = saved; });
  for (int i = 0; i < 3 && BeginFrame(); ++i) creature.Turn();
  creature.gait.SetName("Ghost", "Undead");
  BeginFrame();
  EXPECT_THAT(LabelsAndTypes(), ElementsAre("Ghost (Undead)"));
  StepBack(2);
  BeginFrame();
  EXPECT_THAT(LabelsAndTypes(), ElementsAre("Creature (Creature)"));
  DisableRewind();
}

TEST_F(SetNames, ALoadKeepsThemSinceItTakesNothingBack) {
  Creature creature;
  BeginFrame();
  const Creature saved = creature;
  BeginFrame();
  creature.gait.SetName("Ghost", "Undead");
  creature.Turn();
  BeginFrame();
  MarkLoaded();
  creature = saved;
  EXPECT_THAT(LabelsAndTypes(), ElementsAre("Ghost (Undead)"));
}

TEST_F(SetNames, ACaptureAndARecordingThatIsStillOpenAgree) {
  const Folder folder;
  const Context ends_before_the_folder;
  ASSERT_TRUE(RecordTo(folder / "run"));
  Breed walker("Walker"), flyer("Flyer");
  for (int i = 0; i < 4 && BeginFrame(); ++i) walker.Turn();
  flyer.Turn();
  // That last change still lies in the ring.
  const detail::Capture crashed = detail::OpenCapture(folder / "run");
  const detail::Capture saved = detail::ParseCapture(FileHeader(detail::Layout::Saved) + EncodeHistory(TheHistory()));
  for (const detail::Capture* capture : {&crashed, &saved}) {
    EXPECT_THAT(LabelsAndTypes(*capture->history), ElementsAre("Walker (Walker)", "Flyer (Flyer)"));
    EXPECT_EQ(detail::StoryText(TellStory(*capture->history, capture->history->machines.InOrder())), Story());
  }
}

TEST_F(SetNames, StateNameIsThatOfTheFrameShown) {
  std::vector<Creature> world(1);
  Tracker outside("Outside");
  EnableRewind([&] { return world; }, [&](const std::vector<Creature>& saved) { world = saved; });
  for (int frame = 1; frame <= 6 && BeginFrame(); ++frame) {
    if (frame == 4) world[0].Turn();
    outside.Enter(frame < 4 ? "Early" : "Late");
    world.emplace_back();
  }
  const auto show = [&](std::uint64_t frame) {
    TheControls().Run(detail::Command::Of(detail::CommandKind::Show, frame), detail::Origin::Tool);
    BeginFrame();
    return StateName(world[0].gait) + " " + StateName(outside);
  };
  EXPECT_EQ(show(3), "Stand Early");
  EXPECT_EQ(show(4), "Stroll Late");
  EXPECT_EQ(show(2), "Stand Early");
  EXPECT_EQ(show(detail::kLastFrame), "Stroll Late");
  DisableRewind();
}

}  // namespace
}  // namespace test
