// A transition with a reason in every style, against an fprintf of the same facts.
#include <statescope/statescope.h>

#include <cstdio>
#include <statescope/statescope.hpp>

#include "benchmarks/animated_crowd.hpp"
#include "benchmarks/everything_on.hpp"
#include "support/folder.hpp"

namespace bench {
namespace {

struct Log {
  Log() = default;
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log() { std::fclose(file); }

  void Print(int frame, int machine, const char* state, const char* reason) const {
    std::fprintf(file, "%d %d %s %s\n", frame, machine, state, reason);
  }

  std::FILE* file = std::tmpfile();
};

double Printed(int count) {
  const Log log;
  std::vector<Unit<Style::Plain>> units(count);
  return PerMachine(count, 2'000'000, [&](int frame) {
    return Seconds([&] {
      GotoAll(units, frame);
      for (int id = 0; id < count; ++id) log.Print(frame, id, frame % 2 == 0 ? "S_A" : "S_B", kReason);
      UpdateAll(units);
    });
  });
}

double Recorded(int count) {
  const test::Folder folder;
  return WithReason(count, [&] { statescope::RecordTo(folder / "run.statescope"); });
}

double Enums(int count) {
  enum State { A, B };
  struct Door {
    statescope::Current<State> current{"Door", B};
    statescope::Next<State> next{current};
  };
  const statescope::Context context;
  std::vector<Door> doors(count);
  return PerTransition(count, Indexing::Timed, [&](int frame) {
    for (Door& door : doors) door.next.Set(frame % 2 == 0 ? A : B, kReason);
    for (Door& door : doors) door.current = door.next;
  });
}

double Tracked(int count) {
  const statescope::Context context;
  std::vector<statescope::Tracker> trackers;
  trackers.reserve(count);
  for (int i = 0; i < count; ++i) trackers.emplace_back("Door");
  return PerTransition(count, Indexing::Timed, [&](int frame) {
    for (statescope::Tracker& tracker : trackers) tracker.Enter(frame % 2 == 0 ? "S_A" : "S_B", kReason);
  });
}

double Keyed(int count) {
  const statescope::Context context;
  const statescope_kind kind = statescope_define_kind("Monster", nullptr);
  return PerTransition(count, Indexing::Timed, [&](int frame) {
    for (int id = 0; id < count; ++id) statescope_enter_at(kind, id, frame % 2, kReason, __FILE__, __LINE__);
  });
}

double SetBreakpoints(int count) {
  const statescope::Context context;
  return Seconds([&] {
    for (int i = 0; i < count; ++i) statescope::BreakOnEnter("Guard " + std::to_string(i), "S_CHASE");
  });
}

enum class Sink { Nothing, Printed, History, File };

// Seconds for each transition of ten minutes, with the game's own work.
template <Sink kSink>
double Animated() {
  constexpr int kFrames = 35 * 600;
  const test::Folder folder;
  const Log log;
  const statescope::Context context;
  if (kSink == Sink::File) statescope::RecordTo(folder / "run.statescope");
  const statescope_kind kinds[] = {statescope_define_kind("Monster", nullptr), statescope_define_kind("Puff", nullptr)};
  AnimatedCrowd crowd;
  double transitions = 0;
  const double seconds = Seconds([&] {
    for (int frame = 0; frame < kFrames; ++frame) {
      if (kSink >= Sink::History) statescope::BeginFrame(1.0 / 35);
      crowd.Play(frame, [&](const AnimatedCrowd::Change& change) {
        ++transitions;
        if (kSink == Sink::Printed) log.Print(frame, change.id, change.state % 2 == 0 ? "S_A" : "S_B", change.reason);
        if (kSink < Sink::History) return;
        const statescope_kind kind = kinds[change.is_puff ? 1 : 0];
        change.ends ? statescope_end(kind, change.id)
                    : statescope_enter_at(kind, change.id, change.state, change.reason, __FILE__, __LINE__);
      });
    }
  });
  return seconds / transitions;
}

}  // namespace

void RegisterStyles() {
  RegisterForEachCount("reason/fprintf", Printed);
  RegisterForEachCount("reason/manager", [](int count) { return WithReason(count, [] {}); });
  RegisterForEachCount("reason/breakpoint",
                       [](int count) { return WithReason(count, [] { statescope::BreakOnEnter("Boss", "S_DEAD"); }); });
  for (const int count : {1000, 10000})
    Register("breakpoints/" + std::to_string(count), [=] { return SetBreakpoints(count); });
  // This many machines still keep long series, whose ends no longer fit in the cache.
  Register("reason/manager/10000", [] { return WithReason(10000, [] {}); });
  RegisterForEachCount("reason/enum", Enums);
  RegisterForEachCount("reason/tracker", Tracked);
  RegisterForEachCount("reason/c", Keyed);
  RegisterForEachCount("reason/recorded", Recorded);
  Register("animated/alone", Animated<Sink::Nothing>, 5);
  Register("animated/fprintf", Animated<Sink::Printed>, 5);
  Register("animated/indexed", Animated<Sink::History>, 5);
  Register("animated/recorded", Animated<Sink::File>, 5);
}

}  // namespace bench
