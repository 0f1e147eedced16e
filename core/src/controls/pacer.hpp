// Keeps the frame clock, and decides whether the next frame runs. The shipping build has this too.
//
// The game is "paused" from Pause or Step until Resume. It is "stopped" when it is paused with no steps left. It is
// "held" when the last BeginFrame ran no frame, which also happens in slow motion.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "base/limits.hpp"
#include "base/stack_place.hpp"

namespace statescope::detail {

class Pacer {
 public:
  struct Clocks {
    std::uint64_t frame = 0;
    double seconds = 0;      // What Time() returns. A load or a resimulation takes it back.
    double run_seconds = 0;  // History's clock, which neither of those takes back.
  };

  // Starts a frame if one is due. With no `dt` it takes real time.
  bool BeginFrame(std::optional<double> dt);
  // Starts a frame whether or not one is due. A paused game stays paused.
  void RunFrame(std::optional<double> dt);
  // Notes that a BeginFrame ran no frame, whether or not one was due.
  void Hold();

  void Pause();
  void Resume();
  void Step(int frames);
  // One frame runs in every `divisor` calls.
  void SetSlowMotion(int divisor) { m_slow_motion = m_record_only ? 1 : divisor; }
  void SetRecordOnly(bool on);
  // The clocks, with the earlier times that a resimulation can go back to. A rewind puts back all of it.
  struct Past {
    Clocks clocks;
    // Time() in recent frames. It has room for two resimulations, since a snapshot may be taken during one, when up to
    // half of the entries are of later frames.
    std::array<double, 2 * kLongestResimulation + 1> times{};
  };
  Past Save() const { return {m_now, m_times}; }
  void GoBackTo(const Past& past);
  void SetTime(double seconds);
  // Sets the clocks that the game reads while it shows a past frame.
  void Show(std::optional<Clocks> clocks) { m_shown = clocks; }

  // Returns false, with a warning, inside another resimulation.
  bool BeginResimulation(int frames);
  void ResimulateFrame(std::optional<double> dt);
  void EndResimulation();
  bool IsResimulating() const { return m_present.has_value(); }

  bool IsPaused() const { return m_paused; }
  bool IsStopped() const { return m_paused && m_steps == 0; }
  bool IsDue() const { return m_paused ? m_steps != 0 : m_calls_since_frame + 1 >= m_slow_motion; }
  bool HasBegun() const { return m_now.frame != 0 || m_held; }
  bool IsHeld() const { return m_held && !m_present; }
  bool IsRecordOnly() const { return m_record_only; }
  std::uint64_t StepsLeft() const { return m_steps; }
  int SlowMotion() const { return m_slow_motion; }
  std::uint64_t Frame() const { return m_now.frame; }
  double Seconds() const { return m_now.run_seconds; }
  Clocks Now() const { return m_now; }
  double UsualFrameSeconds() const { return m_usual_frame_seconds; }
  double LastFrameSeconds() const { return m_last_frame_seconds; }

  // Writes the clocks to g_signals, where machines read them. `attention` applies while frames run; while the game is
  // held, every bit is set.
  void Publish(std::uint64_t attention) const;

  // The callback is a shared pointer, so that the game's closure is never copied or destroyed under the lock.
  // SetOnPause returns the old one, for the caller to drop after unlocking.
  using OnPause = std::shared_ptr<const std::function<void(bool)>>;
  OnPause SetOnPause(OnPause callback) { return std::exchange(m_on_pause, std::move(callback)); }

  struct Notice {
    OnPause callback;  // Null if none is due.
    bool paused = false;
  };
  Notice TakeNotice(bool needs_begin_frame);

 private:
  using Clock = std::chrono::steady_clock;

  double RealFrameSeconds();
  double Checked(double dt);

  double& TimeAt(std::uint64_t frame) { return m_times[frame % m_times.size()]; }

  Clocks m_now;
  std::optional<Clocks> m_shown;
  decltype(Past::times) m_times{};
  std::optional<std::uint64_t> m_present;  // The frame that a resimulation began in.
  bool m_warned_of_resimulation = false;
  double m_last_frame_seconds = 0;
  double m_usual_frame_seconds = 1.0 / 60;
  int m_frames_measured = 0;
  std::optional<Clock::time_point> m_last_start;

  bool m_paused = false;
  bool m_held = false;
  bool m_record_only = false;
  std::uint64_t m_steps = 0;
  int m_slow_motion = 1;
  int m_calls_since_frame = 0;

  OnPause m_on_pause;
  bool m_told_stopped = false;
  bool m_warned_of_dt = false;
};

// Calls the game's OnPause for each change of pause, in order and with the lock released. If a change comes while the
// callback runs, the Deliver that is already under way reports it afterwards. The lock guards this object.
class Notifier {
 public:
  template <class Lock, class TakeNotice>
  void Deliver(Lock& lock, TakeNotice&& take) {
    const std::uintptr_t place = STATESCOPE_STACK_PLACE();
    // Return if a callback is still running. One that left by longjmp is not, and is recognised by no longer lying
    // above this call on the stack.
    if (m_place != 0 && (place < m_place || m_thread != std::this_thread::get_id())) return;
    m_place = 0;
    for (Pacer::Notice notice = take(); notice.callback; notice = take()) {
      m_place = place;
      m_thread = std::this_thread::get_id();
      lock.unlock();
      (*std::exchange(notice.callback, nullptr))(notice.paused);
      lock.lock();
      m_place = 0;
    }
  }

 private:
  std::uintptr_t m_place = 0;
  std::optional<std::thread::id> m_thread;
};

inline Pacer::OnPause Shared(std::function<void(bool)> callback) {
  return callback ? std::make_shared<std::function<void(bool)>>(std::move(callback)) : nullptr;
}

}  // namespace statescope::detail
