// Keeping copies of a world, and rolling it back.
#include <statescope/statescope.h>

#include <statescope/statescope.hpp>

#include "benchmarks/harness.hpp"
#include "support/plain_manager.hpp"

namespace bench {
namespace {

constexpr double kDt = 1.0 / 60;

template <template <class> class Manager>
struct Idler {
  Idler() { sm.Goto(&Idler::S_IDLE); }
  void S_IDLE(bool /*first*/) { ++work; }

  Manager<Idler> sm{this};
  unsigned work = 0;
};

using PlainWorld = std::vector<Idler<test::PlainManager>>;
using OurWorld = std::vector<Idler<statescope::StateManager>>;

void RunFrame(OurWorld& world) {
  statescope::BeginFrame(kDt);
  for (auto& idler : world) idler.sm.Update();
}

// Seconds for each frame's copy, which replaces the one from `kept` frames before.
template <class World>
double KeepingCopies(std::size_t kept) {
  constexpr std::size_t kFrames = 600;
  const statescope::Context context;
  const World world(2000);
  std::vector<World> ring(kept, world);
  double seconds = 0;
  for (std::size_t frame = 0; frame < kFrames && statescope::BeginFrame(kDt); ++frame)
    seconds += Seconds([&] { ring[frame % kept] = World(world); });
  return seconds / kFrames;
}

// All of BeginFrame, once the 600 snapshots are there.
double TakingSnapshots() {
  constexpr int kFrames = 600;
  const statescope::Context context;
  OurWorld world(2000);
  statescope::EnableRewind([&] { return world; }, [&](const OurWorld& saved) { world = saved; });
  for (int frame = 0; frame < kFrames; ++frame) RunFrame(world);
  double seconds = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    seconds += Seconds([] { statescope::BeginFrame(kDt); });
    for (auto& idler : world) idler.sm.Update();
  }
  statescope::DisableRewind();
  return seconds / kFrames;
}

// A frame, and then seven more from a save, with a new save after each.
double RollingBack() {
  constexpr int kDepth = 7;
  constexpr int kFrames = 300;
  const statescope::Context context;
  OurWorld world(1000);
  std::vector<OurWorld> saves(kDepth + 1, world);
  const auto run_and_save = [&] {
    RunFrame(world);
    saves[statescope::Frame() % saves.size()] = world;
  };
  for (int frame = 0; frame <= kDepth; ++frame) run_and_save();
  return Seconds([&] {
           for (int frame = 0; frame < kFrames; ++frame) {
             run_and_save();
             const statescope::Resimulation replay(kDepth);
             world = saves[statescope::Frame() % saves.size()];
             for (int again = 0; again < kDepth; ++again) run_and_save();
           }
         }) /
         kFrames;
}

// Each round ends a few machines and goes back one frame, so that History grows.
double Rewinds(int count) {
  const statescope::Context context;
  OurWorld world(10);
  statescope::EnableRewind([&] { return world; }, [&](const OurWorld& saved) { world = saved; });
  const double seconds = Seconds([&] {
    for (int round = 0; round < count; ++round) {
      for (int frame = 0; frame < 3; ++frame) {
        RunFrame(world);
        statescope::Tracker("Spark").Enter("Fizzle");
      }
      statescope::StepBack();
      statescope::BeginFrame(kDt);
      statescope::Resume();
    }
  });
  statescope::DisableRewind();
  return seconds;
}

// As many kinds as calls, each with one machine.
double EndingKinds(int count) {
  const statescope::Context context;
  std::vector<statescope_kind> kinds;
  for (int i = 0; i < count; ++i) {
    kinds.push_back(statescope_define_kind(("Kind " + std::to_string(i)).c_str(), nullptr));
    statescope_enter(kinds.back(), 1, 1);
  }
  return Seconds([&] {
    for (const statescope_kind kind : kinds) statescope_end_all(kind);
  });
}

}  // namespace

void RegisterCopies() {
  for (const int count : {300, 3000}) {
    Register("rewinds/" + std::to_string(count), [=] { return Rewinds(count); });
    Register("end_all/" + std::to_string(count), [=] { return EndingKinds(count); });
  }
  Register("copy/plain", [] { return KeepingCopies<PlainWorld>(8); });
  Register("copy/kept", [] { return KeepingCopies<OurWorld>(8); });
  Register(
      "copy/plain, 600 kept", [] { return KeepingCopies<PlainWorld>(600); }, 3);
  Register("copy/rewind", TakingSnapshots, 3);
  Register("copy/rollback", RollingBack, 5);
}

}  // namespace bench
