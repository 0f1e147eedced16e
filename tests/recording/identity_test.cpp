#include <algorithm>
#include <map>

#include "support/actor.hpp"

namespace test {
namespace {

using Identity = Clean;

// It declares a destructor, so a vector copies it where it would otherwise move it.
struct OldStyle : Actor {
  using Actor::Actor;
  OldStyle(const OldStyle&) = default;
  OldStyle& operator=(const OldStyle&) = default;
  ~OldStyle() = default;
};

template <class Owner>
void CheckVectorOf() {
  std::vector<Owner> owners;
  const auto run = [&](Actor::State state) {
    BeginFrame();
    for (Owner& owner : owners) owner.sm.GotoNow(state);
  };
  for (int i = 0; i < 40; ++i) {
    owners.emplace_back("Owner " + std::to_string(i));
    owners.back().calls = std::to_string(i * 7 % 40 + 10);
    owners.back().sm.GotoNow(ACT(S_IDLE));
  }
  run(ACT(S_WALK));
  owners.erase(owners.begin() + 3);
  std::sort(owners.begin(), owners.end(), [](const Owner& a, const Owner& b) { return a.calls < b.calls; });
  run(ACT(S_JUMP));

  for (const Owner& owner : owners) {
    EXPECT_THAT(owner.calls, EndsWith("IWJ"));
    const int index = std::stoi(std::string(TheHistory().NameOf(LogOf(owner.sm)).substr(6)));
    EXPECT_THAT(owner.calls, StartsWith(std::to_string(index * 7 % 40 + 10)));
  }
  std::map<std::uint64_t, std::string> paths;
  for (const Transition& each : Transitions()) paths[each.machine_id] += each.to.substr(2, 1);
  EXPECT_THAT(paths, SizeIs(40));
  EXPECT_EQ(std::count_if(paths.begin(), paths.end(), [](const auto& path) { return path.second == "IWJ"; }), 39);
  EXPECT_THAT(Labels(), AllOf(SizeIs(40), Contains("Owner 3 (ended)"), Contains("Owner 39")));
}

TEST_F(Identity, MovedOwnersInAVectorKeepTheirMachines) { CheckVectorOf<Actor>(); }
TEST_F(Identity, CopiedOwnersInAVectorKeepTheirMachines) { CheckVectorOf<OldStyle>(); }

TEST_F(Identity, ACopyIsANewMachineInTheSameState) {
  Actor source("Slime");
  source.Go(ACT(S_WALK));
  Actor copy = source;
  copy.Run(1);
  copy.Go(ACT(S_JUMP));
  EXPECT_EQ(source.calls, "W");
  EXPECT_EQ(copy.calls, "WwJ");
  EXPECT_THAT(Labels(), ElementsAre("Slime #1", "Slime #2"));
  EXPECT_THAT(Moves(), ElementsAre("Slime: >S_WALK", "Slime: S_WALK>S_JUMP"));
  EXPECT_NE(Transitions()[0].machine_id, Transitions()[1].machine_id);
}

TEST_F(Identity, ACopyThatActsAndThenOutlivesItsSourceKeepsBothHistories) {
  auto source = std::make_unique<Actor>();
  source->Go(ACT(S_WALK));
  Actor copy = *source;
  copy.sm.GotoNow(ACT(S_JUMP), "copied");
  copy.sm.Note("hello");
  source.reset();
  EXPECT_THAT(Labels(), ElementsAre("Actor"));
  EXPECT_THAT(Story(), AllOf(HasSubstr("for S_JUMP: copied"), HasSubstr("noted: hello")));
}

TEST_F(Identity, ATemporaryCopyLeavesNoTrace) {
  Actor actor;
  actor.Go(ACT(S_WALK));
  EXPECT_TRUE(Actor(actor).sm.Is(ACT(S_WALK)));
  actor.Run(1);
  EXPECT_THAT(Labels(), ElementsAre("Actor"));
}

TEST_F(Identity, AReusedAddressIsANewMachine) {
  std::optional<Actor> slot;
  for (int i = 0; i < 2; ++i) slot.emplace().Go(ACT(S_IDLE));
  EXPECT_THAT(Labels(), ElementsAre("Actor #1 (ended)", "Actor #2"));
}

TEST_F(Identity, AMovedFromOwnerThatIsUsedAgainIsANewMachine) {
  std::vector<Actor> pool(1);
  pool[0].Go(ACT(S_IDLE));
  const Actor heir = std::move(pool[0]);
  pool[0].Go(ACT(S_JUMP));
  EXPECT_EQ(StateName(heir.sm), "S_IDLE");
  EXPECT_EQ(StateName(pool[0].sm), "S_JUMP");
}

TEST_F(Identity, AManagerOutsideItsOwnerKeepsPointingAtIt) {
  Actor actor;
  std::vector<StateManager<Actor>> managers;
  for (int i = 0; i < 3; ++i) managers.emplace_back(&actor).Goto(ACT(S_HURT));
  for (StateManager<Actor>& manager : managers) manager.Update();
  EXPECT_EQ(actor.calls, "HHH");
}

TEST_F(Identity, AContextStartsCleanAndGivesTheOldOneBack) {
  Actor actor;
  actor.Go(ACT(S_IDLE));
  {
    const Context inner;
    EXPECT_EQ(Frame(), 0U);
    EXPECT_THAT(Transitions(), IsEmpty());
    actor.Go(ACT(S_WALK));
    EXPECT_THAT(Moves(), ElementsAre("Actor: S_IDLE>S_WALK"));
  }
  EXPECT_EQ(Frame(), 1U);
  actor.Go(ACT(S_JUMP));
  EXPECT_THAT(Moves(), ElementsAre("Actor: >S_IDLE", "Actor: S_WALK>S_JUMP"));
}

TEST_F(Identity, ContextsMayEndInAnyOrder) {
  auto first = std::make_unique<Context>();
  Actor actor;
  const Context second;
  first.reset();
  actor.Go(ACT(S_IDLE));
  EXPECT_THAT(Moves(), ElementsAre("Actor: >S_IDLE"));
}

}  // namespace
}  // namespace test
