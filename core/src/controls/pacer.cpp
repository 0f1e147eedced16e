#include "controls/pacer.hpp"

#include <algorithm>
#include <cmath>
#include <statescope/frame.hpp>
#include <utility>

#include "base/strings.hpp"
#include "controls/own_clock.hpp"

namespace statescope::detail {

Signals g_signals;

bool Pacer::BeginFrame(std::optional<double> dt) {
  if (!IsDue()) {
    m_calls_since_frame = std::min(m_calls_since_frame + 1, m_slow_motion);
    Hold();
    return false;
  }
  RunFrame(dt);
  return true;
}

void Pacer::RunFrame(std::optional<double> dt) {
  m_last_frame_seconds = dt ? Checked(*dt) : RealFrameSeconds();
  m_now = {m_now.frame + 1, m_now.seconds + m_last_frame_seconds, m_now.run_seconds + m_last_frame_seconds};
  TimeAt(m_now.frame) = m_now.seconds;

  own_clock::NoteFrameSeconds(m_last_frame_seconds);
  if (m_steps != 0) --m_steps;
  m_calls_since_frame = 0;
  m_held = false;
}

void Pacer::Hold() {
  m_held = true;
  m_last_start.reset();
}

double Pacer::RealFrameSeconds() {
  constexpr double kLongestFrame = 0.25;
  constexpr int kFramesInAverage = 32;
  const Clock::time_point now = Clock::now();
  const std::optional<Clock::time_point> last = std::exchange(m_last_start, now);
  if (!last || m_paused) return m_now.frame == 0 && !m_paused ? 0 : m_usual_frame_seconds;
  const double seconds = std::chrono::duration<double>(now - *last).count();
  // The game stood still, as in a menu or a native debugger, and its timers must not all fire at once.
  if (seconds > kLongestFrame) return kLongestFrame;
  m_frames_measured = std::min(m_frames_measured + 1, kFramesInAverage);
  m_usual_frame_seconds += (seconds - m_usual_frame_seconds) / m_frames_measured;
  return seconds;
}

double Pacer::Checked(double dt) {
  m_last_start.reset();
  if (std::isfinite(dt) && dt >= 0) return dt;
  if (!std::exchange(m_warned_of_dt, true)) Warn("BeginFrame was given a dt of " + Decimal(dt) + "; it counts as 0");
  return 0;
}

void Pacer::Pause() {
  m_paused = !m_record_only;
  m_steps = 0;
}

void Pacer::Resume() {
  m_paused = false;
  m_steps = 0;
}

void Pacer::Step(int frames) {
  if (m_record_only) return;
  m_paused = true;
  m_steps += static_cast<std::uint64_t>(std::max(frames, 0));
}

void Pacer::SetRecordOnly(bool on) {
  m_record_only = on;
  if (!on) return;
  Resume();
  m_slow_motion = 1;
}

void Pacer::GoBackTo(const Past& past) {
  m_now = past.clocks;
  m_times = past.times;
}

void Pacer::SetTime(double seconds) {
  if (!std::isfinite(seconds))
    return Warn("MarkLoaded was given a time of " + Decimal(seconds) + ", so Time() goes on as it was");
  TimeAt(m_now.frame) = m_now.seconds = seconds;
}

bool Pacer::BeginResimulation(int frames) {
  const auto reach = static_cast<int>(std::min(m_now.frame, kLongestResimulation));
  const int back = std::clamp(frames, 0, reach);
  if ((m_present || back != frames) && !std::exchange(m_warned_of_resimulation, true)) {
    Warn(m_present ? "a Resimulation inside another does nothing"
                   : "Resimulation(" + std::to_string(frames) + ") goes back " + std::to_string(back) +
                         " frames; from here it can go back 0 to " + std::to_string(reach));
  }
  if (m_present) return false;
  m_present = m_now.frame;
  m_now.frame -= static_cast<std::uint64_t>(back);
  m_now.seconds = TimeAt(m_now.frame);
  return true;
}

void Pacer::ResimulateFrame(std::optional<double> dt) {
  const bool is_new = ++m_now.frame > m_present;
  const double before = m_now.seconds;
  m_now.seconds = dt ? before + Checked(*dt) : is_new ? before + m_usual_frame_seconds : TimeAt(m_now.frame);
  m_last_frame_seconds = m_now.seconds - before;
  if (is_new) m_now.run_seconds += m_now.seconds - before;
  TimeAt(m_now.frame) = m_now.seconds;
}

// If the resimulation stopped short, the frame count still returns to the present, and the skipped frames take no time.
void Pacer::EndResimulation() {
  const std::uint64_t present = std::exchange(m_present, std::nullopt).value_or(0);
  while (m_now.frame < present) TimeAt(++m_now.frame) = m_now.seconds;
}

void Pacer::Publish(std::uint64_t attention) const {
  const Clocks clocks = m_shown.value_or(m_now);
  g_signals.frame.store(clocks.frame, std::memory_order_relaxed);
  g_signals.time.store(clocks.seconds, std::memory_order_relaxed);
  g_signals.attention.store(IsHeld() ? ~std::uint64_t{0} : attention, std::memory_order_relaxed);
}

Pacer::Notice Pacer::TakeNotice(bool needs_begin_frame) {
  // The game hears of a pause only once a BeginFrame has returned false. If it heard earlier, it would skip the frame
  // of the last step.
  const bool stopped = IsStopped() && m_held && !needs_begin_frame;
  return {stopped != std::exchange(m_told_stopped, stopped) ? m_on_pause : nullptr, stopped};
}

}  // namespace statescope::detail
