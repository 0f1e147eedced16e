// The three workloads, for any manager.
#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <statescope/context.hpp>
#include <statescope/state_manager.hpp>
#include <vector>

#include "benchmarks/harness.hpp"
#include "support/plain_manager.hpp"

namespace bench {
namespace {  // Each file gets its own copy, since one is compiled as the shipping build.

enum class Style { Plain, Macro, Bare };

// `Extra` is what a game would do at each transition to see it: nothing, or print it.
struct NoExtra {
  static void OnGoto(const void* /*unit*/, bool /*to_b*/) {}
};

template <Style kStyle, class Extra = NoExtra>
struct Unit {
  static constexpr bool kIsPlain = kStyle == Style::Plain;
  using Manager = std::conditional_t<kIsPlain, test::PlainManager<Unit>, statescope::StateManager<Unit>>;

  Unit() : sm(this) {}
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;
  ~Unit() = default;

  void S_A(bool first) { work += first ? 2 : 1; }
  void S_B(bool first) { work += first ? 4 : 3; }
  void S_TICK(bool /*first*/) {
    if (++work % 64 == 0) Goto(STATESCOPE_STATE(Unit, S_TOCK), 3);
  }
  void S_TOCK(bool /*first*/) {
    if (++work % 64 == 0) Goto(STATESCOPE_STATE(Unit, S_TICK), 2);
  }

  template <class Named>
  STATESCOPE_INLINE void Goto(Named named, int index) {
    Extra::OnGoto(this, index == 1);
    if constexpr (kStyle == Style::Macro) {
      sm.Goto(named);
    } else if constexpr (kStyle == Style::Bare) {
      sm.Goto(s_table[index]);
    } else {
      sm.Goto(named.Get());
    }
  }

  // Not const, so that the pointers are chosen at run time.
  static inline void (Unit::*s_table[])(bool) = {&Unit::S_A, &Unit::S_B, &Unit::S_TICK, &Unit::S_TOCK};

  Manager sm;
  unsigned work = 0;
};

template <class U>
__attribute__((noinline)) void UpdateAll(std::vector<U>& units) {
  for (U& unit : units) unit.sm.Update();
}

template <class U>
__attribute__((noinline)) void GotoAll(std::vector<U>& units, int frame) {
  benchmark::DoNotOptimize(U::s_table);
  if (frame % 2 == 0) {
    for (U& unit : units) unit.Goto(STATESCOPE_STATE(U, S_A), 0);
  } else {
    for (U& unit : units) unit.Goto(STATESCOPE_STATE(U, S_B), 1);
  }
}

// Seconds per machine and frame. `timed` returns the seconds that count; the first quarter of the frames warms up.
template <class Timed>
double PerMachine(int count, int operations, Timed&& timed) {
  const int frames = operations / count;
  double seconds = 0;
  for (int frame = 0; frame < frames / 4; ++frame) timed(frame);
  for (int frame = frames / 4; frame < frames / 4 + frames; ++frame) seconds += timed(frame);
  return seconds / operations;
}

template <class U>
double Steady(int count) {
  constexpr int kPasses = 10;  // For each reading of the clock.
  const statescope::Context context;
  std::vector<U> units(count);
  GotoAll(units, 0);
  return PerMachine(count, 2'000'000, [&](int) {
    return Seconds([&] {
             for (int pass = 0; pass < kPasses; ++pass) UpdateAll(units);
           }) /
           kPasses;
  });
}

template <class U>
double GameLike(int count, const std::function<void()>& when_set_up) {
  constexpr int kFrames = 64;
  const statescope::Context context;
  std::vector<U> units(count);
  unsigned phase = 0;
  for (U& unit : units) {
    unit.work = phase++;
    unit.Goto(STATESCOPE_STATE(U, S_TICK), 2);
  }
  when_set_up();
  return PerMachine(count, 800'000, [&](int) {
    return Seconds([&] {
             for (int frame = 0; frame < kFrames; ++frame) {
               if (U::kIsPlain || statescope::BeginFrame(1.0 / 60)) UpdateAll(units);
             }
           }) /
           kFrames;
  });
}

// Lets a frame pass now and then, in no pattern, so that the frames do not pack into nothing.
inline void Stumble(int frame) {
  if (std::bitset<32>(static_cast<unsigned>(frame)).count() % 2 == 0) statescope::BeginFrame(1.0 / 60);
}

enum class Indexing { Untimed, Timed };

template <class Step>
double PerTransition(int count, Indexing indexing, Step&& step) {
  return PerMachine(count, 2'000'000, [&](int frame) {
    const double stepping = Seconds([&] { step(frame); });
    const double beginning = Seconds([] { statescope::BeginFrame(1.0 / 60); });
    Stumble(frame);
    return stepping + (indexing == Indexing::Timed ? beginning : 0);
  });
}

// Goto on all, then Update on all: back to back, the plain manager stalls on its own store.
template <class U, Indexing kIndexing = Indexing::Untimed>
double Transition(int count) {
  const statescope::Context context;
  std::vector<U> units(count);
  return PerTransition(count, kIndexing, [&](int frame) {
    GotoAll(units, frame);
    UpdateAll(units);
  });
}

template <Style kStyle>
void RegisterWorkloads(const std::string& name) {
  RegisterForEachCount("steady/" + name, Steady<Unit<kStyle>>);
  RegisterForEachCount("game/" + name, [](int count) { return GameLike<Unit<kStyle>>(count, [] {}); });
  RegisterForEachCount("transition/" + name, Transition<Unit<kStyle>>);
}

}  // namespace
}  // namespace bench
