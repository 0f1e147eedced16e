// Implements own_pause.hpp, breakpoints.hpp, rewind.hpp, and the pause functions of frame.hpp.
#include <statescope/breakpoints.hpp>
#include <statescope/frame.hpp>
#include <statescope/own_pause.hpp>

#include "api/session.hpp"
#include "base/strings.hpp"

namespace statescope {
namespace {

using detail::Breakpoint;
using detail::LockedSession;
using detail::Origin;

void Break(detail::BreakpointKind kind, Text machine, Text from, Text to, double bound, BreakOptions options) {
  const auto copy = [](Text text) { return std::string(detail::View(text)); };
  LockedSession()->controls.AddBreakpoint(
      {kind, copy(machine), copy(from), copy(to), bound, options.from_hit, options.trap});
}

}  // namespace

void Pause() { LockedSession()->controls.Pause(Origin::Code); }
void Resume() { LockedSession()->controls.Resume(); }
bool IsPaused() { return LockedSession()->controls.pacer.IsPaused(); }
void Step(int frames) { LockedSession()->controls.Step(frames, Origin::Code); }

void OnPause(std::function<void(bool)> callback) {
  detail::Pacer::OnPause shared = detail::Shared(std::move(callback));
  const LockedSession session;
  // The old callback is destroyed after the lock is released, since its destructor is the game's code.
  shared = session->controls.pacer.SetOnPause(shared);
}
void RecordOnly(bool on) { LockedSession()->controls.SetRecordOnly(on); }

void BreakOnEnter(Text machine, Text state, BreakOptions options) {
  Break(detail::BreakpointKind::Enter, machine, {}, state, 0, options);
}
void BreakOnLeave(Text machine, Text state, BreakOptions options) {
  Break(detail::BreakpointKind::Leave, machine, state, {}, 0, options);
}
void BreakOnEdge(Text machine, Text from, Text to, BreakOptions options) {
  Break(detail::BreakpointKind::Edge, machine, from, to, 0, options);
}
void BreakOnProblem(Text machine, BreakOptions options) {
  Break(detail::BreakpointKind::Problem, machine, {}, {}, 0, options);
}
void BreakAbove(Text machine, Text watch, double bound, BreakOptions options) {
  Break(detail::BreakpointKind::Above, machine, {}, watch, bound, options);
}
void BreakBelow(Text machine, Text watch, double bound, BreakOptions options) {
  Break(detail::BreakpointKind::Below, machine, {}, watch, bound, options);
}

void ClearBreakpoints() {
  const LockedSession session;
  session->controls.breakpoints.RemoveAll(Origin::Code);
  session->controls.Changed();
}

void detail::SetRewindHooks(RewindHooks hooks, RewindOptions options) {
  if (options.snapshots < 1 || options.every < 1)
    Warn("EnableRewind: `snapshots` and `every` must be at least 1, and count as 1");
  options = {std::max(options.snapshots, 1), std::max(options.every, 1)};
  LockedSession session;
  session->controls.rewinder.SetHooks(std::make_shared<RewindHooks>(std::move(hooks)), options, session.HeldLock());
}

void DisableRewind() {
  LockedSession session;
  session->controls.rewinder.SetHooks(nullptr, {}, session.HeldLock());
}

bool StepBack(int frames) { return LockedSession()->controls.StepBack(frames, Origin::Code); }

}  // namespace statescope
