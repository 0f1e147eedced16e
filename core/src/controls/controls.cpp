#include "controls/controls.hpp"

#include "base/strings.hpp"
#include "recording/site_cache.hpp"

namespace statescope::detail {

bool Controls::BeginFrame(std::optional<double> dt, bool must_run, Lock& lock) {
  ProblemFinder& problems = m_replica.indexer.problems;
  m_replica.Drain();
  m_replica.copies.SetRestoring(Restoring::Nothing);
  // If the game is paused, someone is about to look at it, so every condition is brought up to date.
  if (!pacer.IsHeld())
    m_replica.SweepConditions(pacer.Frame(), pacer.IsPaused() ? LiveReplica::Sweep::All : LiveReplica::Sweep::Some);
  if (breakpoints.BreaksOnProblems() && !pacer.IsHeld()) m_replica.ScanAll();
  if (problems.listener != nullptr) {
    if (std::optional<Stop> stop = breakpoints.EndFrame()) StopFor(std::move(*stop));
  }
  if (overlay.IsGone()) {
    if (m_rewind_origin == Origin::Overlay) rewinder.AskToLookAt(std::nullopt);
    if (pacer.IsPaused() && m_pause_origin == Origin::Overlay) Resume();
  }
  if (MoveInTime(must_run, lock)) return false;

  if (rewinder.IsEnabled() && (must_run || pacer.IsDue()) && !pacer.IsRecordOnly()) rewinder.TakeSnapshot(lock);
  if (must_run) pacer.RunFrame(dt);
  const bool runs = must_run || pacer.BeginFrame(dt);
  if (runs) {
    m_replica.StartFrame(pacer.Frame(), pacer.Seconds(), dt);
    interventions.FrameStarted();
    m_attended = std::exchange(m_attended_next, 0);
  }
  Publish();
  return runs;
}

bool Controls::MoveInTime(bool must_run, Lock& lock) {
  if (const std::optional<std::uint64_t> shown = rewinder.Wanted();
      shown && !rewinder.Target() && (must_run || pacer.IsDue()))
    rewinder.Ask(*shown);
  if (!rewinder.NeedsBeginFrame()) return false;
  pacer.Hold();
  if (rewinder.Target()) {
    rewinder.Rewind(lock);
    interventions.Rewound();
    breakpoints.ForgetHits();
    ++m_interruptions;
  } else {
    rewinder.MoveLook(lock);
  }
  breakpoints.EndFrame();  // What the restore itself did is no reason to stop.
  Changed();
  return true;
}

void Controls::StopFor(Stop stop) {
  // What another thread did during the pause must not cancel a step.
  const bool is_about_to_step = pacer.IsHeld() && pacer.StepsLeft() != 0 && stop.origin != Origin::Code;
  if (pacer.IsRecordOnly() || is_about_to_step || (stop.origin == Origin::Overlay && overlay.IsGone()))
    return Changed();
  Pause(stop.origin);
  m_replica.SweepConditions(pacer.Frame(), LiveReplica::Sweep::All);
  m_stop = std::move(stop);
  ++m_interruptions;
  ExplainUnseenStop();
}

void Controls::ExplainUnseenStop() const {
  if (!m_stop || m_stop->origin != Origin::Code || overlay.Shows() || has_tool) return;
  Warn("paused at frame " + std::to_string(pacer.Frame()) + " by a breakpoint: " + m_stop->what + "; Resume() goes on");
}

ControlDecision Controls::Decide(Stamp stamp, const StateQuery& next) {
  ControlDecision decision;
  decision.run = !pacer.IsHeld();
  if (!decision.run) return decision;
  m_replica.Drain();
  const MachineLog* const machine = m_replica.Find(stamp);
  if (machine == nullptr) return decision;
  const StateId requested = m_replica.history.names.StateAt(machine->status.next.site);
  if (m_resolver.AwaitsName(requested)) m_resolver.RetryName(requested, next);
  return interventions.Decide(Controlling(*machine));
}

// A copy that may turn out to continue another machine obeys that machine's controls, unless it has controls of its
// own.
const MachineLog& Controls::Controlling(const MachineLog& machine) const {
  return interventions.Concern(machine) ? machine : m_replica.copies.OriginIfUndecided(machine);
}

const MachineLog* Controls::Controlled(Stamp stamp) {
  m_replica.Drain();
  const MachineLog* const machine = FlagsOf(stamp) != kMovedFrom ? m_replica.copies.MachineOf(stamp) : nullptr;
  return machine != nullptr && machine->IsLive() ? &Controlling(*machine) : nullptr;
}

bool Controls::Holds(Stamp stamp) {
  if (pacer.IsHeld()) return true;
  const MachineLog* const machine = Controlled(stamp);
  return machine != nullptr && interventions.Holds(*machine);
}

void Controls::StartOver(Origin origin) {
  // A pause keeps the origin that began it when a window steps through it. Only the game's code takes a pause over.
  if (!pacer.IsPaused() || origin == Origin::Code) m_pause_origin = origin;
  m_stop.reset();
  m_missed_target.reset();
  breakpoints.StopAtNextChange(std::nullopt);
  Changed();
}

void Controls::Pause(Origin origin) {
  StartOver(origin);
  pacer.Pause();
}

void Controls::Resume() {
  StartOver(Origin::Code);
  pacer.Resume();
}

void Controls::Step(int frames, Origin origin) {
  StartOver(origin);
  pacer.Step(frames);
}

void Controls::RunToNextChange(MachineId machine, Origin origin) {
  if (pacer.IsRecordOnly()) return;
  m_replica.Drain();
  Resume();
  breakpoints.StopAtNextChange(machine, origin);
  Changed();
}

void Controls::StepAlone(const MachineLog& machine, Origin origin) {
  if (pacer.IsPaused()) {
    interventions.RunAloneNextFrame(machine);
    return Step(1, origin);
  }
  interventions.Freeze(machine, true, origin);
  interventions.StepFrozen(machine);
}

bool Controls::RewindTo(std::uint64_t frame, Origin origin) {
  if (!rewinder.Ask(frame)) return false;
  m_rewind_origin = origin;
  Pause(origin);
  if (rewinder.Target() != frame) m_missed_target = frame;
  return true;
}

bool Controls::StepBack(int frames, Origin origin) {
  const std::uint64_t from = rewinder.Target().value_or(rewinder.Wanted().value_or(pacer.Frame()));
  const auto distance = static_cast<std::uint64_t>(frames);
  return frames > 0 && distance <= from && RewindTo(from - distance, origin);
}

void Controls::Show(const Command& command, Origin origin) {
  const std::uint64_t from = rewinder.Wanted().value_or(pacer.Frame());
  const bool is_earlier = command.kind == CommandKind::ShowEarlier;
  const std::uint64_t asked = is_earlier ? from - std::min<std::uint64_t>(from, 1) : command.number;
  const std::optional<std::uint64_t> frame =
      command.kind == CommandKind::ShowLater ? rewinder.NextAfter(from) : rewinder.NearestToLookAt(asked);
  if (rewinder.Target() || (!frame && !rewinder.Wanted())) return;
  // A game that is already stopped is not paused again, so that it still shows its breakpoint when the present is back.
  if (!pacer.IsStopped()) Pause(origin);
  m_rewind_origin = origin;
  m_missed_target = frame && command.kind == CommandKind::Show && asked > *frame ? std::optional(asked) : std::nullopt;
  rewinder.AskToLookAt(frame);
}

void Controls::SetRecordOnly(bool on) {
  pacer.SetRecordOnly(on);
  if (!on) return;
  m_replica.Drain();
  interventions.ReleaseAll();
  rewinder.Cancel();
  Resume();
}

ToolRequests Controls::ReleaseTool() {
  if (std::exchange(has_tool, false)) ExplainUnseenStop();
  m_replica.Drain();
  ToolRequests requests{AllFrom(Origin::Tool, breakpoints.List())};
  breakpoints.RemoveAll(Origin::Tool);
  interventions.Release(Origin::Tool);
  if (m_slow_motion_origin == Origin::Tool) {
    requests.slow_motion = pacer.SlowMotion();
    pacer.SetSlowMotion(1);
  }
  if (m_rewind_origin == Origin::Tool) rewinder.Cancel();
  if (pacer.IsPaused() && m_pause_origin == Origin::Tool) {
    requests.steps = pacer.StepsLeft();
    Resume();
  }
  Changed();
  return requests;
}

void Controls::TakeOver(const ToolRequests& requests) {
  for (const Breakpoint& each : requests.breakpoints) Run(Command::Of(CommandKind::SetBreakpoint, each), Origin::Tool);
  if (requests.steps) Run(Command::Of(CommandKind::Step, *requests.steps), Origin::Tool);
  if (requests.slow_motion != 1)
    Run(Command::Of(CommandKind::SlowMotion, static_cast<std::uint64_t>(requests.slow_motion)), Origin::Tool);
}

void Controls::AddBreakpoint(const Breakpoint& breakpoint) {
  m_replica.Drain();
  breakpoints.Set(breakpoint);
  // A breakpoint that a window sets during a pause ignores the requests that are already pending. The user has seen
  // those, and expects Resume to run.
  if (!pacer.IsPaused() || breakpoint.origin == Origin::Code) breakpoints.ReviewPending();
  Changed();
}

void Controls::Changed() {
  m_replica.indexer.SetListener(breakpoints.IsArmed() ? &breakpoints : nullptr);
  breakpoints.ForgetHeeded();
  m_replica.copies.Publish();
  // Traps are tested only on Goto's slow path. Emptying the cache of sites sends every Goto there.
  if (breakpoints.HasTrap()) ClearSiteCache();
  Publish();
}

void Controls::Publish() const {
  pacer.Publish(interventions.Attention() | m_attended | m_attended_next);
  const History& history = m_replica.history;
  g_signals.pulse.store(
      static_cast<std::uint32_t>(pacer.Frame() * (RuleBook::kLongestPulse / history.rules.PulseFrames())),
      std::memory_order_relaxed);
}

void Controls::Attend(MachineKey key) {
  m_attended_next |= AttentionBit(key);
  Publish();
}

}  // namespace statescope::detail
