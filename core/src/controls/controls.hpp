// The controls are the only part of Statescope that changes what a game does. They are the pause (Pacer), the
// breakpoints, freezing and forcing one machine (Interventions), and going back in time (Rewinder).
//
// A command only notes what is wanted. It takes effect in the next BeginFrame or in the machine's own Update, so the
// game is never changed in the middle of its own code. Each request remembers its Origin, so that a game is not left
// paused when the tool or the overlay that paused it goes away. Everything here runs under the lock. An Update tests
// one word of g_signals, and comes here only if that says a control may concern it.
#pragma once

#include "commands/command.hpp"
#include "controls/breakpoints.hpp"
#include "controls/interventions.hpp"
#include "controls/overlay_watch.hpp"
#include "controls/rewinder.hpp"

namespace statescope::detail {

// The requests of a tool that are carried from one Context to the next.
struct ToolRequests {
  std::vector<Breakpoint> breakpoints;
  std::optional<std::uint64_t> steps{};  // While the tool has the game paused, the steps that are left.
  int slow_motion = 1;
};

class Controls {
 public:
  Controls(LiveReplica& replica, Resolver& resolver, KeyedMachines& keyed)
      : breakpoints(replica.history),
        interventions(replica, resolver, pacer),
        rewinder(replica, pacer, keyed),
        m_replica(replica),
        m_resolver(resolver),
        m_keyed(keyed) {}

  // Returns whether a frame runs. With `must_run` it runs even in a pause, unless the world has to go back or be shown
  // first.
  bool BeginFrame(std::optional<double> dt, bool must_run, Lock& lock);
  void MarkLoaded(std::optional<double> saved_time);
  bool BeginResimulation(int frames);
  void ResimulateFrame(std::optional<double> dt, Lock& lock);
  void EndResimulation();

  ControlDecision Decide(Stamp stamp, const StateQuery& next);
  // Returns the machine whose freezes and forces apply to the object with this stamp, or null if that is not recorded.
  const MachineLog* Controlled(Stamp stamp);
  // Whether a pause or a freeze keeps the machine from running now. Unlike Decide, it uses up no step or force.
  bool Holds(Stamp stamp);

  // Does nothing where ControlState says that the control cannot be used.
  void Run(const Command& command, Origin origin);
  ControlState State() const;

  void Pause(Origin origin);
  void Resume();
  void Step(int frames, Origin origin);
  bool StepBack(int frames, Origin origin);
  void SetRecordOnly(bool on);

  void AddBreakpoint(const Breakpoint& breakpoint);
  // Undoes everything that a tool has asked for, and returns the part that TakeOver can apply to another session.
  ToolRequests ReleaseTool();
  void TakeOver(const ToolRequests& requests);
  // Call after changing `breakpoints` or `interventions` directly.
  void Changed();
  // Makes the machine with this key call Decide before each update, until the next frame has run.
  void Attend(MachineKey key);

  Pacer pacer;
  Breakpoints breakpoints;
  Interventions interventions;
  Rewinder rewinder;
  OverlayWatch overlay;
  bool has_tool = false;

 private:
  const MachineLog& Controlling(const MachineLog& machine) const;
  void StopFor(Stop stop);
  void ExplainUnseenStop() const;
  // Forgets why the game last stopped. Every pause, resume and step begins with this.
  void StartOver(Origin origin);
  void SetBreakpoint(Breakpoint breakpoint, Origin origin);
  void RunOnMachine(const Command& command, Origin origin);
  void RunToNextChange(MachineId machine, Origin origin);
  void StepAlone(const MachineLog& machine, Origin origin);
  // Asks for a rewind to the end of that frame, or of the nearest earlier one that has a snapshot.
  bool RewindTo(std::uint64_t frame, Origin origin);
  void Show(const Command& command, Origin origin);
  // Rewinds, or changes which frame is shown, if either has been asked for. If it returns true, no frame may run.
  bool MoveInTime(bool must_run, Lock& lock);
  void EndUnbornKeyedMachines();
  void RecordResimulation(BackStep step);
  void Publish() const;

  LiveReplica& m_replica;
  Resolver& m_resolver;
  KeyedMachines& m_keyed;
  std::optional<Stop> m_stop;
  std::optional<std::uint64_t> m_missed_target;
  std::uint64_t m_interruptions = 0;
  Origin m_pause_origin = Origin::Code;
  Origin m_slow_motion_origin = Origin::Code;
  Origin m_rewind_origin = Origin::Code;
  std::uint64_t m_attended = 0;
  std::uint64_t m_attended_next = 0;
};

}  // namespace statescope::detail
