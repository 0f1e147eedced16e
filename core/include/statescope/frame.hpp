// BeginFrame tells Statescope that the game is about to run a frame, and tells the game whether it is paused. The other
// calls read the clock, pause and step. Only one thread may call BeginFrame, but any thread may call the rest.
#pragma once

#include <atomic>
#include <cstdint>
#include <statescope/detail/module.hpp>

namespace statescope {
namespace detail {

// Whether the game is restoring an earlier world. Save is for a loaded save, and lasts for the rest of that frame. Past
// is for a resimulation or a rewind, and lasts until frames run again.
enum class Restoring : std::uint8_t { Nothing, Save, Past };

// The few values that machines read on their fast path. They are atomic so that reading them needs no lock.
struct alignas(64) Signals {
  std::atomic<std::uint64_t> attention{0};  // Bit `key % 64` tells that machine to check the controls first.
  std::atomic<std::uint64_t> frame{0};
  std::atomic<double> time{0};
  // A machine that stays in one state reports that it is still running each time this has risen by 256.
  std::atomic<std::uint32_t> pulse{0};
  std::atomic<Restoring> restoring{Restoring::Nothing};
  std::atomic<bool> has_conditions{false};  // Whether any condition has been recorded.
  std::atomic<int> own_clocks{0};           // How many threads have begun frames inside Unrecorded.
};
STATESCOPE_API extern Signals g_signals;

STATESCOPE_API bool IsUnrecorded() noexcept;
STATESCOPE_API std::uint64_t FrameOnThisThread() noexcept;
STATESCOPE_API double TimeOnThisThread() noexcept;
STATESCOPE_INLINE bool HaveOwnClocks() {
  return STATESCOPE_RARELY(g_signals.own_clocks.load(std::memory_order_relaxed) != 0);
}

}  // namespace detail

/// Starts the next frame and returns true. While paused it returns false, and every manager's Update does nothing.
STATESCOPE_API bool BeginFrame();
/// The same, for a frame that lasts `dt` game seconds.
STATESCOPE_API bool BeginFrame(double dt);

/// The number of the current frame. It is 0 before the first BeginFrame(), and stands still while the game is paused.
inline std::uint64_t Frame() {
  return detail::HaveOwnClocks() ? detail::FrameOnThisThread()
                                 : detail::g_signals.frame.load(std::memory_order_relaxed);
}
/// The game's time in seconds, which is the sum of every `dt`. If the game passes no `dt`, it is real time without the
/// pauses. A step then counts as one usual frame, and no frame counts as more than a quarter of a second.
inline double Time() {
  return detail::HaveOwnClocks() ? detail::TimeOnThisThread() : detail::g_signals.time.load(std::memory_order_relaxed);
}

/// Stops the game at the next BeginFrame().
STATESCOPE_API void Pause();
/// Lets the game run from the next BeginFrame().
STATESCOPE_API void Resume();
/// True from Pause(), Step() or a breakpoint until Resume().
STATESCOPE_API bool IsPaused();
/// Runs `frames` frames, one per BeginFrame(), then stays paused.
STATESCOPE_API void Step(int frames = 1);

}  // namespace statescope
