// The controls as windows see them: commands go in, and a ControlState comes out.
#include <climits>

#include "controls/controls.hpp"

namespace statescope::detail {

void Controls::Run(const Command& command, Origin origin) {
  const int count = static_cast<int>(std::min<std::uint64_t>(command.number, INT_MAX));
  switch (command.kind) {
    case CommandKind::Pause:
      return Pause(origin);
    case CommandKind::Resume:
      return Resume();
    case CommandKind::Step:
      return Step(count, origin);
    case CommandKind::RunToChange:
      return RunToNextChange(command.machine, origin);
    case CommandKind::SlowMotion:
      m_slow_motion_origin = origin;
      return pacer.SetSlowMotion(std::max(count, 1));
    case CommandKind::StepBack:
      StepBack(count, origin);
      return;
    case CommandKind::RewindTo:
      RewindTo(command.number, origin);
      return;
    case CommandKind::Freeze:
    case CommandKind::Thaw:
    case CommandKind::StepAlone:
    case CommandKind::Force:
      return RunOnMachine(command, origin);
    case CommandKind::SetBreakpoint:
      return SetBreakpoint(command.breakpoint, origin);
    case CommandKind::RemoveBreakpoint:
      breakpoints.Remove(command.breakpoint);
      return Changed();
    case CommandKind::SetRule:
      m_replica.SetRule(command.rule);
      return m_replica.ScanAll();  // A new limit shows its problems at once, even in a pause.
    case CommandKind::Show:
    case CommandKind::ShowEarlier:
    case CommandKind::ShowLater:
      return Show(command, origin);
  }
}

// A window may change any breakpoint, but one that it adds is its own.
void Controls::SetBreakpoint(Breakpoint breakpoint, Origin origin) {
  const std::vector<Breakpoint>& list = breakpoints.List();
  const auto is_listed = [&] {
    return std::any_of(list.begin(), list.end(), [&](const Breakpoint& each) { return each.IsSame(breakpoint); });
  };
  if (!is_listed()) breakpoint.origin = origin;
  breakpoint.hits = 0;
  if (origin != Origin::Tool || is_listed() || AllFrom(Origin::Tool, list).size() < kMostToolBreakpoints)
    AddBreakpoint(breakpoint);
}

void Controls::RunOnMachine(const Command& command, Origin origin) {
  m_replica.Drain();
  const History& history = m_replica.history;
  const MachineLog* const machine = history.machines.ById(command.machine);
  const Control control = command.kind == CommandKind::Force ? Control::Force : Control::Freeze;
  if (machine == nullptr || pacer.IsRecordOnly() || rewinder.Wanted() ||
      !ControlState().WhyNotControl(history, *machine, control).empty())
    return;
  if (command.kind == CommandKind::StepAlone) {
    StepAlone(*machine, origin);
  } else if (command.kind != CommandKind::Force) {
    interventions.Freeze(*machine, command.kind == CommandKind::Freeze, origin);
  } else if (const auto& states = history.names.States();
             command.number < states.size() && states[static_cast<StateId>(command.number)].type == machine->type) {
    const auto state = static_cast<StateId>(command.number);
    if (m_resolver.EntranceFor(*machine, state) != nullptr) interventions.Force(*machine, state, origin);
  }
  Publish();
}

ControlState Controls::State() const {
  ControlState state;
  state.has_begun = pacer.HasBegun();
  state.record_only = pacer.IsRecordOnly();
  state.paused = pacer.IsPaused();
  state.stopped = pacer.IsStopped() && !rewinder.NeedsBeginFrame();
  state.held = pacer.IsHeld();
  state.paused_by_code = pacer.IsPaused() && !m_stop && m_pause_origin == Origin::Code;
  state.awaits_change = breakpoints.AwaitsChange();
  state.slow_motion = pacer.SlowMotion();
  state.interruptions = m_interruptions;
  state.stop = m_stop;
  state.rewind = {rewinder.IsEnabled(),
                  rewinder.Count(),
                  rewinder.OldestFrame().value_or(0),
                  static_cast<std::uint64_t>(rewinder.SnapshotSeconds() * 1e6),

                  m_missed_target,
                  rewinder.Wanted()};
  state.breakpoints = breakpoints.List();
  state.pending_forces = interventions.PendingForces();
  state.forcible = m_resolver.ForcibleStates();
  state.file_fault = m_replica.sinks.FileFault();
  return state;
}

}  // namespace statescope::detail
