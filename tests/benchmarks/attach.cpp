// What an attached tool costs the game. The tool runs on a thread, over loopback.
#include <algorithm>
#include <atomic>
#include <cstdio>

#include "benchmarks/everything_on.hpp"
#include "benchmarks/full_history.hpp"
#include "support/tool.hpp"

namespace bench {
namespace {

using Ours = Unit<Style::Macro>;
constexpr std::chrono::microseconds kFrame{16667};

class BusyTool {
 public:
  BusyTool() { statescope::Connect(m_tool.Address()); }
  BusyTool(const BusyTool&) = delete;
  BusyTool& operator=(const BusyTool&) = delete;
  ~BusyTool() {
    statescope::Disconnect();
    m_is_done = true;
    m_thread.join();
    // A tool that falls behind is sent less, which would flatter the figure.
    if (m_fell_behind) std::puts("The tool fell behind in a trial.");
  }

  bool IsInStep() const { return m_is_in_step; }

 private:
  void Serve() {
    m_tool.Await([this] {
      const bool is_in_step = m_tool.HasGame() && m_tool.Game().IsInStep();
      m_fell_behind |= m_is_in_step.exchange(is_in_step) && !is_in_step && m_tool.hub.AllGames().size() == m_runs;
      m_runs = m_tool.hub.AllGames().size();
      return m_is_done.load();
    });
  }

  test::Tool m_tool;
  std::atomic<bool> m_is_done{false};
  std::atomic<bool> m_is_in_step{false};
  bool m_fell_behind = false;
  std::size_t m_runs = 0;
  std::thread m_thread{[this] { Serve(); }};
};

double GameLikeAttached(int count) {
  std::optional<BusyTool> tool;
  return GameLike<Ours>(count, [&] {
    for (tool.emplace(); !tool->IsInStep();) statescope::Poll();
  });
}

double WithReasonAttached(int count) {
  std::optional<BusyTool> tool;
  return WithReason(count, [&] {
    for (tool.emplace(); !tool->IsInStep();) statescope::Poll();
  });
}

double BeginFrameAt60Hz(bool attached) {
  const statescope::Context context;
  std::optional<BusyTool> tool;
  if (attached) tool.emplace();
  std::vector<double> times(41);
  for (double& time : times) {
    std::this_thread::sleep_for(kFrame);
    time = Seconds([] { statescope::BeginFrame(1.0 / 60); });
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

// The worst whole frame of 200, once History is full. 1,000 machines change state in each.
double WorstFrameWhenFull(int count, bool attaches) {
  const statescope::Context context;
  std::vector<Ours> idle(static_cast<std::size_t>(count - 1000));
  std::vector<Ours> busy(1000);
  GotoAll(idle, 0);
  const auto play = [&](int frame) {
    statescope::BeginFrame(1.0 / 60);
    Stumble(frame);
    GotoAll(busy, frame);
    UpdateAll(busy);
  };
  UpdateAll(idle);
  PlayUntilFull(play);
  std::optional<BusyTool> tool;
  if (attaches) tool.emplace();
  double worst = 0;
  for (int frame = 0; frame < 200 || (tool && !tool->IsInStep()); ++frame) {
    std::this_thread::sleep_for(kFrame / 4);
    worst = std::max(worst, Seconds([&] {
                       play(frame);
                       UpdateAll(idle);
                     }));
  }
  return worst;
}

// From the drawn frame that takes a click to the one that shows the step's records. Both ends run at 60 Hz.
double StepLatency() {
  const statescope::Context context;
  test::AttachedTool tool;
  std::atomic<bool> is_done{false};
  std::thread game([&] {
    for (; !is_done; std::this_thread::sleep_for(kFrame * 101 / 100)) statescope::BeginFrame(1.0 / 60);
  });
  int worst = 0;
  for (int click = 0; click < 40; ++click) {
    tool.Ask(test::Tool::CommandKind::Step, 1);
    int drawn = 0;
    for (; !tool.IsSettled() || !tool.Game().Controls().held; ++drawn) {
      std::this_thread::sleep_for(kFrame);
      tool.hub.Pump();
    }
    worst = std::max(worst, drawn);
  }
  is_done = true;
  game.join();
  return worst / 60.0;
}

}  // namespace

void RegisterAttach() {
  RegisterForEachCount("reason/attached", WithReasonAttached);
  RegisterForEachCount("game/attached", GameLikeAttached);
  Register(
      "60 Hz/attached", [] { return BeginFrameAt60Hz(true); }, 3);
  Register(
      "60 Hz/alone", [] { return BeginFrameAt60Hz(false); }, 3);
  for (const int count : kMachineCounts) {
    Register(
        "full/attaching/" + std::to_string(count), [=] { return WorstFrameWhenFull(count, true); }, 3);
    Register(
        "full/alone/" + std::to_string(count), [=] { return WorstFrameWhenFull(count, false); }, 3);
  }
  Register("step/worst", StepLatency, 1);
  Register(
      "step/one drawn frame", [] { return 1.0 / 60; }, 1);
}

}  // namespace bench
