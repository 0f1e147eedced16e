// What STATESCOPE_WHEN adds to a steady Update, and to a transition.
#include "benchmarks/units.hpp"

namespace bench {
namespace {

enum class Wrapped { No, Yes };
enum class Side { Left, Right };

template <Wrapped kWrapped>
struct Waiter {
  Waiter() { sm.Goto(STATESCOPE_STATE(Waiter, S_WAIT)); }

  void S_WAIT(bool /*first*/) {
    ++work;
    if (kWrapped == Wrapped::Yes ? STATESCOPE_WHEN(sm, health < 10) : health < 10)
      sm.Goto(STATESCOPE_STATE(Waiter, S_FLEE));
  }
  void S_FLEE(bool /*first*/) { --work; }

  statescope::StateManager<Waiter> sm{this};
  int health = 100;
  unsigned work = 0;
};

// Each time includes BeginFrame, which indexes the records and finds the conditions that are no longer reached.
template <Wrapped kWrapped, bool kChanges>
double Waiting(int count) {
  // The default budget has no room for a condition in each of 100,000 machines.
  const statescope::Context context({std::size_t{count > 10'000 ? 256U : 32U} << 20});
  std::vector<Waiter<kWrapped>> units(count);
  return PerMachine(count, 4'000'000, [&](int frame) {
    for (auto& unit : units) unit.health = 100 + (kChanges ? frame * frame % 997 : 0);
    return Seconds([&] {
      if (statescope::BeginFrame(1.0 / 60)) UpdateAll(units);
    });
  });
}

// Every Update enters a state, which asks for the other. The reason is a condition on a float whose value is new, or
// else a literal.
template <Wrapped kWrapped>
struct Turner {
  static constexpr const char* kLiteral = kWrapped == Wrapped::Yes ? "" : "walked far enough";

  Turner() { sm.Goto(STATESCOPE_STATE(Turner, S_LEFT)); }

  // Each Goto shares a line with its condition, so that the condition is its reason.
  void S_LEFT(bool /*first*/) {
    walked += 0.3F;
    if (kWrapped == Wrapped::No ? walked > 0.F : STATESCOPE_WHEN(sm, walked > 0.F)) Turn(Side::Right);
  }
  void S_RIGHT(bool /*first*/) {
    walked += 0.3F;
    if (kWrapped == Wrapped::No ? walked > 0.F : STATESCOPE_WHEN(sm, walked > 0.F)) Turn(Side::Left);
  }
  void Turn(Side side, statescope::Site site = {}) {
    sm.Goto(side == Side::Left ? STATESCOPE_STATE(Turner, S_LEFT) : STATESCOPE_STATE(Turner, S_RIGHT), kLiteral, site);
  }

  statescope::StateManager<Turner> sm{this};
  // Each machine starts elsewhere, since machines with equal values would share the text of their reason.
  float walked = static_cast<float>(s_made++ % 100'000) / 7;
  static inline unsigned s_made = 0;
};

template <Wrapped kWrapped>
double Turning(int count) {
  const statescope::Context context({std::size_t{count > 10'000 ? 256U : 32U} << 20});
  std::vector<Turner<kWrapped>> units(count);
  return PerMachine(count, 1'000'000, [&](int /*frame*/) {
    return Seconds([&] {
      if (statescope::BeginFrame(1.0 / 60)) UpdateAll(units);
    });
  });
}

}  // namespace

void RegisterConditions() {
  RegisterForEachCount("when/unwrapped", Waiting<Wrapped::No, false>);
  RegisterForEachCount("when/unchanged", Waiting<Wrapped::Yes, false>);
  RegisterForEachCount("when/changing", Waiting<Wrapped::Yes, true>);
  RegisterForEachCount("when/literal", Turning<Wrapped::No>);
  RegisterForEachCount("when/goto", Turning<Wrapped::Yes>);
}

}  // namespace bench
