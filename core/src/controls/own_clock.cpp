#include "controls/own_clock.hpp"

#include <cmath>
#include <statescope/frame.hpp>

namespace statescope::detail {

namespace {

struct Clock {
  bool is_own;
  std::uint64_t frame;
  double seconds;
};

// The clock as it was before an Unrecorded scope changed it. These form a list, since a game's search may nest scopes
// to any depth.
struct Scope {
  Clock before;
  int depth;
  Scope* outer;
};

thread_local int t_depth = 0;
thread_local Clock t_clock;
thread_local Scope* t_changed = nullptr;  // The innermost scope that has moved the clock.
std::atomic<double> g_frame_seconds{1.0 / 60};

Clock& ClockToChange() {
  if (t_changed == nullptr || t_changed->depth != t_depth) t_changed = new Scope{t_clock, t_depth, t_changed};
  if (!t_clock.is_own) {
    t_clock = {true, FrameOnThisThread(), TimeOnThisThread()};
    ++g_signals.own_clocks;
  }
  return t_clock;
}

}  // namespace

bool IsUnrecorded() noexcept { return t_depth != 0; }

std::uint64_t FrameOnThisThread() noexcept {
  return t_clock.is_own ? t_clock.frame : g_signals.frame.load(std::memory_order_relaxed);
}

double TimeOnThisThread() noexcept {
  return t_clock.is_own ? t_clock.seconds : g_signals.time.load(std::memory_order_relaxed);
}

bool own_clock::Open() { return t_depth++ == 0; }

bool own_clock::Close() {
  if (t_depth == 0) return false;
  if (const Scope* const scope = t_changed; scope != nullptr && scope->depth == t_depth) {
    t_clock = scope->before;
    t_changed = scope->outer;
    delete scope;
    if (!t_clock.is_own) --g_signals.own_clocks;
  }
  return --t_depth == 0;
}

void own_clock::BeginFrame(std::optional<double> dt) {
  Clock& clock = ClockToChange();
  ++clock.frame;
  const double seconds = dt ? *dt : g_frame_seconds.load(std::memory_order_relaxed);
  if (std::isfinite(seconds) && seconds > 0) clock.seconds += seconds;
}

void own_clock::SetTime(double seconds) {
  if (std::isfinite(seconds)) ClockToChange().seconds = seconds;
}

void own_clock::NoteFrameSeconds(double seconds) { g_frame_seconds.store(seconds, std::memory_order_relaxed); }

}  // namespace statescope::detail
