// Runs the named workload, and prints how far peak resident memory grew, less the stated cost of live machines, in
// hundredths of the budget.
#include <statescope/statescope.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <deque>
#include <fstream>
#include <map>
#include <statescope/statescope.hpp>
#include <thread>

namespace {

using statescope::BeginFrame;
using statescope::Tracker;

constexpr double kBudget = 16 << 20;
constexpr double kBytesOfLiveMachine = 250;

double PeakBytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") continue;
  status >> word;
  return std::stod(word) * 1024;
}

void Play(int count, int transitions, bool with_new_reasons = false) {
  static std::atomic<int> reasons{0};
  std::deque<Tracker> units;
  for (int i = 0; i < count; ++i) units.emplace_back("Unit");
  for (int step = 0; step < transitions / count; ++step) {
    for (Tracker& unit : units)
      unit.Enter(step % 2 == 0 ? "A" : "B", with_new_reasons ? "reason number " + std::to_string(++reasons) : "");
  }
}

// Each returns the most machines that were live.
int Levels() {
  for (int level = 0; level < 8 && BeginFrame(); ++level)
    Play(std::array{10000, 1, 500, 10}[level % 4], 1000000, level == 2);
  return 10000;
}

int Threads() {
  std::vector<std::thread> pool(32);
  for (std::size_t i = 0; i < pool.size(); ++i) {
    pool[i] = std::thread([i] {
      for (int volley = 0; volley < 300; ++volley) Play(16, 320, i % 2 == 0);
    });
  }
  for (std::thread& thread : pool) thread.join();
  return 512;
}

int Watches() {
  for (int level = 0; level < 2; ++level) {
    std::vector<Tracker> units(5000, Tracker("Unit"));
    for (int frame = 0; frame < 5 && BeginFrame(); ++frame) {
      for (Tracker& unit : units) {
        for (int i = 0; i < 32; ++i) unit.Watch("stat " + std::to_string(i), frame);
      }
    }
  }
  Play(100, 1000000);
  return 5000;
}

int Files() {
  Play(1000, 1200000);
  statescope::RecordTo("run.statescope");
  Play(1000, 1200000);
  statescope::SaveCapture("saved.statescope");
  return 1000;
}

// Nearly all of History is then texts, or short series, which a checkpoint cannot leave for later.
int RecordedTexts() {
  statescope::RecordTo("run.statescope");
  Play(1000, 1200000, true);
  return 1000;
}

int RecordedWatches() {
  statescope::RecordTo("run.statescope");
  std::vector<Tracker> units(10000, Tracker("Unit"));
  for (int frame = 0; frame < 200 && BeginFrame(); ++frame) {
    for (Tracker& unit : units) unit.Watch("heat", frame * 0.37);
  }
  return 10000;
}

// A few of the notes of each length outlive the rest.
int Notes() {
  Tracker logger("Logger");
  std::vector<Tracker> quiet(500, Tracker("Quiet"));
  for (std::size_t i = 0; i < 600000; ++i) {
    (i % 300 == 0 ? quiet[i / 300 % quiet.size()] : logger)
        .Note(std::string(30 + i / 100000 * 60, 'x') + std::to_string(i));
  }
  return 501;
}

int NoFrames() {
  const statescope_kind kind = statescope_define_kind("Shot", nullptr);
  Tracker original("Original");
  std::deque<Tracker> copies(1, original);
  for (int i = 0; i < 600000; ++i) {
    copies.push_back(original);
    copies.pop_front();
    statescope_enter(kind, i, 1);
    statescope_end(kind, i);
    original.Note("note number " + std::to_string(i));
  }
  return 3;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::map<std::string, int (*)()> workloads{{"levels", Levels},
                                                   {"threads", Threads},
                                                   {"watches", Watches},
                                                   {"files", Files},
                                                   {"notes", Notes},
                                                   {"no-frames", NoFrames},
                                                   {"recorded-texts", RecordedTexts},
                                                   {"recorded-watches", RecordedWatches}};
  const double before = PeakBytes();
  const statescope::Context context({static_cast<std::size_t>(kBudget)});
  const int live = workloads.at(argv[1])();
  std::printf("%.0f\n", (PeakBytes() - before - live * kBytesOfLiveMachine) / kBudget * 100);
}
