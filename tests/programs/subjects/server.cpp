// A game with no window: server FRAMES [OPTION...]. 0 frames is for ever. At the end it prints a sum of all that it
// did.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <set>
#include <statescope/statescope.hpp>
#include <thread>

namespace {

struct Guard {
  explicit Guard(int number) : sm(this, "Guard " + std::to_string(number)), patience(3 + 2 * (number % 20)) {
    sm.Goto(STATESCOPE_STATE(Guard, S_PATROL));
  }

  void S_PATROL(bool first) {
    Did(1, first);
    if (sm.FramesInState() == patience) sm.Goto(STATESCOPE_STATE(Guard, S_CHASE), "saw the player");
  }
  void S_CHASE(bool first) {
    Did(2, first);
    if (sm.TimeInState() > 0.2) sm.Goto(STATESCOPE_STATE(Guard, S_PATROL), "lost the player");
  }
  void Did(unsigned state, bool first) { sum = sum * 31 + 2 * state + (first ? 1 : 0); }

  statescope::StateManager<Guard> sm;
  int patience;
  unsigned sum = 0;
};

// Says so when the process ends, after main.
struct Epilogue {
  statescope::Tracker tracker{"Epilogue"};
  ~Epilogue() { tracker.Enter("Over"); }
} g_epilogue;

}  // namespace

int main(int argc, char** argv) {
  const std::uint64_t frames = std::strtoull(argv[1], nullptr, 10);
  const std::set<std::string> options(argv + 2, argv + argc);
  const auto has = [&](const char* option) { return options.count(option) != 0; };
  std::vector<Guard> guards;
  for (int number = 1; number <= (has("crowd") ? 3000 : 2); ++number) guards.emplace_back(number);
  if (has("record-only")) statescope::RecordOnly();
  if (has("rewind"))
    statescope::EnableRewind([&] { return guards; }, [&](const std::vector<Guard>& saved) { guards = saved; });
  if (has("reads")) std::printf("read %d\n", std::getchar());

  while (frames == 0 || statescope::Frame() < frames) {
    if (!has("fast")) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    has("waits") ? statescope::WaitForFrame(1.0 / 60) : static_cast<void>(statescope::BeginFrame(1.0 / 60));
    for (Guard& guard : guards) guard.sm.Update();
    if (has("forks") && statescope::Frame() == frames / 2 && !statescope::IsPaused()) {
      if (fork() == 0) std::exit(0);
      wait(nullptr);
    }
  }
  if (has("crashes")) std::abort();
  constexpr const char* kCountSockets =
      "count() { ls -l /proc/$1/fd | grep -v ' [012] ->' | grep -c socket:; }; echo own $(count $PPID), inherited "
      "$(count $$)";
  if (has("spawns") && std::system(kCountSockets) != 0) return 1;
  if (has("saves")) statescope::SaveCapture("local.statescope");
  unsigned sum = 0;
  for (const Guard& guard : guards) sum = sum * 31 + guard.sum;
  std::printf("sum %u\n", sum);
}
