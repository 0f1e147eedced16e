// BeginFrame and WaitForFrame.
#include <cmath>
#include <statescope/remote.hpp>

#include "api/attachment.hpp"
#include "api/recording_files.hpp"
#include "base/warnings.hpp"
#include "controls/own_clock.hpp"

namespace statescope {
namespace detail {
namespace {

enum class Caller { CanSkip, MustRun };

// How long to sleep after a frame was refused. A paused game only waits for the tool's next command. In slow motion
// each refused frame must take as long as a real one.
std::chrono::milliseconds TimeToWait(const Pacer& pacer, std::optional<double> dt) {
  const double frame = dt && *dt > 0 ? *dt : pacer.UsualFrameSeconds();
  return std::chrono::milliseconds(pacer.IsPaused() ? 10 : std::lround(std::clamp(frame * 1000, 1.0, 250.0)));
}

bool BeginOrWait(std::optional<double> dt, Caller caller) {
  for (;;) {
    std::vector<os::Socket::Handle> sockets;
    std::chrono::milliseconds longest{};
    {
      LockedSession session;
      if (session->controls.pacer.IsResimulating()) {
        session->controls.ResimulateFrame(dt, session.HeldLock());
        return true;
      }
      ResumeRecordingFile(*session);
      Connection* connection = TheConnection();
      const bool serves = connection != nullptr && connection->Receive(RunOf(*session));
      const bool may_wait = connection != nullptr && (connection->IsAttached() || connection->HoldsFirstFrame());
      const bool runs = session->controls.BeginFrame(dt, caller == Caller::MustRun && !may_wait, session.HeldLock());
      connection = TheConnection();  // A rewind hook runs without the lock, so the connection may have changed.
      if (connection != nullptr && runs) connection->FrameRan();
      if (connection != nullptr && serves) connection->Send();
      if (runs || (caller == Caller::CanSkip && (connection == nullptr || !connection->HoldsFirstFrame()))) return runs;
      if (connection == nullptr || !may_wait || session->controls.pacer.IsDue()) continue;
      sockets = connection->Handles();
      longest = TimeToWait(session->controls.pacer, dt);
    }
    os::Socket::Wait(sockets, longest);
    warnings::Deliver();
  }
}

bool Begin(std::optional<double> dt, Caller caller) {
  if (HookOnThisThread() != Hook::None) {
    Warn("BeginFrame() was called from a rewind hook, and does nothing there");
    return false;
  }
  if (IsUnrecorded()) {
    own_clock::BeginFrame(dt);
    return true;
  }
  const bool runs = BeginOrWait(dt, caller);
  warnings::Deliver();
  return runs;
}

}  // namespace
}  // namespace detail

bool BeginFrame() { return detail::Begin(std::nullopt, detail::Caller::CanSkip); }
bool BeginFrame(double dt) { return detail::Begin(dt, detail::Caller::CanSkip); }
void WaitForFrame() { detail::Begin(std::nullopt, detail::Caller::MustRun); }
void WaitForFrame(double dt) { detail::Begin(dt, detail::Caller::MustRun); }

}  // namespace statescope
