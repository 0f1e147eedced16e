#include <malloc.h>
#include <statescope/statescope.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <statescope/statescope.hpp>

#include "analysis/transitions.hpp"
#include "api/session.hpp"
#include "benchmarks/animated_crowd.hpp"
#include "benchmarks/full_history.hpp"
#include "benchmarks/units.hpp"
#include "reading/open.hpp"
#include "support/folder.hpp"

namespace bench {
namespace {

using Ours = Unit<Style::Macro>;

void Play(std::vector<Ours>& units, int frame) {
  Stumble(frame);
  GotoAll(units, frame);
  UpdateAll(units);
}

double PeakMegabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

const std::string& CaptureOf(int millions) {
  static const test::Folder folder;
  static std::map<int, std::string> paths;
  std::string& path = paths[millions];
  if (!path.empty()) return path;
  path = folder / std::to_string(millions);
  const statescope::Context context({std::size_t{512} << 20});
  std::vector<Ours> units(1000);
  for (int frame = 0; frame < millions * 1000; ++frame) {
    for (int wait = 0; wait < 30; ++wait) statescope::BeginFrame(1.0 / 60);
    Play(units, frame);
  }
  statescope::SaveCapture(path);
  return path;
}

// Times of BeginFrame, with 1,000 transitions in each frame, from empty to well past the budget. Once that is full, a
// second crowd arrives and takes memory from the first.
std::vector<double> TimeFrames(bool recorded) {
  const test::Folder folder;
  const statescope::Context context;
  if (recorded) statescope::RecordTo(folder / "run.statescope");
  std::vector<Ours> early(1000);
  std::vector<Ours> late(1000);
  std::vector<double> times;
  const auto play = [&](std::vector<Ours>& units, int frame) {
    Play(units, frame);
    times.push_back(Seconds([] { statescope::BeginFrame(1.0 / 60); }));
  };
  PlayUntilFull([&](int frame) { play(early, frame); });
  for (int frame = 0; frame < 10000; ++frame) play(late, frame);
  return times;
}

// The same, sorted. Each frame's time is the shorter of two identical runs, since among so many frames the worst of
// one run is only the one in which the OS did something else.
const std::vector<double>& FrameTimes(bool recorded) {
  static std::map<bool, std::vector<double>> known;
  std::vector<double>& times = known[recorded];
  if (!times.empty()) return times;
  times = TimeFrames(recorded);
  const std::vector<double> again = TimeFrames(recorded);
  for (std::size_t i = 0; i < std::min(times.size(), again.size()); ++i) times[i] = std::min(times[i], again[i]);
  std::sort(times.begin(), times.end());
  return times;
}

// The frame that goes back 100 frames, in a world of 1,000 machines. The game's own restore is left out.
double Rewinding() {
  const statescope::Context context;
  std::vector<Ours> units(1000);
  statescope::EnableRewind([] { return 0; }, [](int /*saved*/) {}, {20, 10});
  for (int frame = 0; frame < 2500 && statescope::BeginFrame(1.0 / 60); ++frame) Play(units, frame);
  statescope::StepBack(100);
  return Seconds([] { statescope::BeginFrame(1.0 / 60); });
}

// Starting a recording writes a checkpoint at once.
double CheckpointOfFullHistory() {
  const test::Folder folder;
  const statescope::Context context;
  std::vector<Ours> units(1000);
  PlayUntilFull([&](int frame) {
    statescope::BeginFrame(1.0 / 60);
    Play(units, frame);
  });
  return Seconds([&] { statescope::RecordTo(folder / "run.statescope"); });
}

}  // namespace

void RegisterHistory() {
  for (const int millions : {1, 10}) {
    Register(
        "open/" + std::to_string(millions),
        [millions] {
          const std::string& path = CaptureOf(millions);
          malloc_trim(0);  // As in a new process, every page is fresh.
          statescope::detail::Capture capture;
          return Seconds([&] { capture = statescope::detail::OpenCapture(path); });
        },
        3);
  }
  Register(
      "begin/usual", [] { return FrameTimes(false)[FrameTimes(false).size() / 2]; }, 3);
  Register(
      "begin/worst", [] { return FrameTimes(false).back(); }, 3);
  Register(
      "begin/worst recorded", [] { return FrameTimes(true).back(); }, 3);
  Register("begin/rewind", Rewinding, 3);
  Register("checkpoint at once", CheckpointOfFullHistory, 3);
}

void PrintMemory() {
  const double before = PeakMegabytes();
  const statescope::Context context;
  std::vector<Ours> units(1000);
  for (int frame = 0; frame < 100'000; ++frame) {
    statescope::BeginFrame();
    Play(units, frame);
    std::vector<Ours> short_lived(10);
    GotoAll(short_lived, frame);
    UpdateAll(short_lived);
  }
  const double growth = PeakMegabytes() - before;
  std::printf(
      "Peak resident memory after 100 million transitions and a million ended machines: %.1f MB, %.2f of the budget "
      "(target 1.1)\n",
      growth, growth / 32);
  std::printf("Manager size: %zu bytes (target 64)\n", sizeof(Ours::Manager));
  std::printf("History's record of a machine: %zu bytes (target 96)\n", sizeof(statescope::detail::MachineLog));
}

void PrintHourOfPictures() {
  constexpr int kHour = 35 * 3600;
  const statescope::Context context;
  const statescope_kind kinds[] = {statescope_define_kind("Monster", nullptr), statescope_define_kind("Puff", nullptr)};
  AnimatedCrowd crowd;
  for (int frame = 0; frame < kHour && statescope::BeginFrame(1.0 / 35); ++frame) {
    crowd.Play(frame, [&](const AnimatedCrowd::Change& change) {
      const statescope_kind kind = kinds[change.is_puff ? 1 : 0];
      change.ends ? statescope_end(kind, change.id) : statescope_enter(kind, change.id, change.state);
    });
  }
  statescope::detail::LockedSession session;
  const statescope::detail::History& history = session.DrainedHistory();
  std::printf("An hour of a game that mostly animates: %s, in %.1f MB (target: none, in 32)\n",
              Describe(CountTotals(history)).c_str(), static_cast<double>(history.store.Bytes()) / (1 << 20));
}

void PrintCaptureSize() {
  for (const int millions : {1, 10}) {
    const auto bytes = static_cast<double>(std::filesystem::file_size(std::filesystem::u8path(CaptureOf(millions))));
    std::printf("A capture of %d million transitions: %.1f MB (target %d)\n", millions, bytes / 1e6, 16 * millions);
  }
}

}  // namespace bench
