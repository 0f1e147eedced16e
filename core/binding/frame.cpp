// What C# needs to follow an engine's own frames and pause, to collect warnings, and to restart a run.
#include <climits>
#include <cstddef>
#include <statescope/context.hpp>
#include <statescope/warnings.hpp>

#include "api/attachment.hpp"
#include "api/recording_files.hpp"
#include "base/warnings.hpp"
#include "binding.hpp"

namespace statescope::detail::binding {
namespace {

static_assert(offsetof(Signals, attention) == 0 && offsetof(Signals, frame) == 8 && offsetof(Signals, time) == 16 &&
                  offsetof(Signals, pulse) == 24,
              "Library.cs reads these");

// The Context is kept on the native side, so that it outlives a reload of the game's C# code.
Context* g_run = nullptr;

// The warnings that C# has not collected yet. Use them under the lock.
ByteWriter& KeptWarnings() {
  static auto* const kept = new ByteWriter;
  return *kept;
}

void KeepWarning(const char* message) {
  const Lock lock = LockRuntime();
  KeptWarnings().String(message);
}

// Does what the next BeginFrame would do about breakpoints, and runs no frame.
void StopIfBreakpointWasHit(LockedSession& session) {
  Controls& controls = session->controls;
  const Pacer before = controls.pacer;
  controls.pacer.Resume();
  controls.pacer.SetSlowMotion(INT_MAX);
  controls.BeginFrame(std::nullopt, false, session.HeldLock());
  controls.pacer.SetSlowMotion(before.SlowMotion());
  if (!controls.pacer.IsPaused()) controls.pacer = before;
  controls.Changed();
}

}  // namespace

STATESCOPE_BINDING std::int32_t statescope_detail_binding_version() { return kBindingVersion; }
STATESCOPE_BINDING const Signals* statescope_detail_signals() { return &g_signals; }

// Begins a frame for an engine that has its own pause. The engine has already decided to run this frame, so the
// managers must run in it even if Statescope is paused.
STATESCOPE_BINDING void statescope_detail_run_frame(double dt) {
  LockedSession session;
  Connection* const connection = TheConnection();
  const bool serves = connection != nullptr && connection->Receive(RunOf(*session));
  session->controls.BeginFrame(dt, true, session.HeldLock());
  if (connection != nullptr) connection->FrameRan();
  if (serves) connection->Send();
}

enum class Pace : std::int32_t { Running = 0, Stepping = 1, Stopped = 2 };

// Tells such an engine whether to begin another frame, and exchanges messages with an attached tool.
STATESCOPE_BINDING Pace statescope_detail_between_frames() {
  LockedSession session;
  Controls& controls = session->controls;
  Connection* const connection = TheConnection();
  const bool serves = connection != nullptr && connection->Receive(RunOf(*session));
  session->replica.Drain();
  if (controls.pacer.IsStopped()) {
    controls.BeginFrame(std::nullopt, false, session.HeldLock());
  } else if (controls.breakpoints.IsArmed() && !controls.pacer.IsHeld() && !controls.pacer.IsRecordOnly()) {
    StopIfBreakpointWasHit(session);
  }
  if (serves) connection->Send();
  return controls.pacer.IsStopped() ? Pace::Stopped : controls.pacer.IsPaused() ? Pace::Stepping : Pace::Running;
}

// Whether WaitForFrame can hold the game.
STATESCOPE_BINDING std::int32_t statescope_detail_has_tool() {
  const Lock lock = LockRuntime();
  const Connection* const connection = TheConnection();
  return connection != nullptr && (connection->IsAttached() || connection->HoldsFirstFrame()) ? 1 : 0;
}

// Native code must not call back into C#, so warnings are kept until C# collects them after each frame.
STATESCOPE_BINDING void statescope_detail_keep_warnings(std::int32_t on) { OnWarning(on != 0 ? KeepWarning : nullptr); }

// Returns null if there are no warnings.
STATESCOPE_BINDING Reply statescope_detail_take_warnings() {
  warnings::Deliver();
  const Lock lock = LockRuntime();
  return KeptWarnings().Bytes().empty() ? nullptr : ReplyWith(std::exchange(KeptWarnings(), {}));
}

// Finishes the recording's file, and keeps History. An editor needs this, since its process outlives the game.
STATESCOPE_BINDING void statescope_detail_finish_recording() { FinishRecordingFile(*LockedSession()); }

STATESCOPE_BINDING void statescope_detail_restart() {
  const Lock lock = LockRuntime();
  // The first run has no Context whose end would finish its file, so it would keep the file that STATESCOPE_RECORD
  // names.
  if (g_run == nullptr && Frame() != 0) FinishRecordingFile(*LockedSession());
  delete std::exchange(g_run, nullptr);
  g_run = new Context;
}

}  // namespace statescope::detail::binding
