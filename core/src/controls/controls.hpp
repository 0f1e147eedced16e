// All that flows back into the game, and what BeginFrame does about it.
#pragma once

#include "controls/breakpoints.hpp"
#include "controls/interventions.hpp"
#include "controls/rewinder.hpp"

namespace statescope::detail {

enum class Origin { Code, Overlay };

class Controls {
 public:
  Controls(Recorder& recorder, Resolver& resolver, KeyedMachines& keyed)
      : breakpoints(recorder.history),
        interventions(recorder, resolver, pacer),
        rewinder(recorder, pacer, keyed),
        m_recorder(recorder),
        m_resolver(resolver) {}

  bool BeginFrame(std::optional<double> dt, Lock& lock);
  Verdict Decide(Stamp stamp, const StateQuery& next);

  void Pause(Origin origin);
  void Resume();
  void Step(int frames, Origin origin);
  // Runs until the machine, or any machine for 0, enters a state.
  void RunToNextChange(MachineId machine);
  void StepAlone(const MachineLog& machine);
  // To the end of that frame, or of the nearest earlier one that has a snapshot.
  bool RewindTo(std::uint64_t frame, Origin origin);
  bool StepBack(int frames, Origin origin);
  void SetRecordOnly(bool on);

  void AddBreakpoint(const Breakpoint& breakpoint);
  // Call after changing `breakpoints` or `interventions` directly.
  void Changed();
  // The machine with this key asks Decide before its updates, until the next frame has run.
  void Attend(std::uint64_t key);

  // The overlay calls this as it draws. A pause that it began ends if it goes away, since nothing would explain it.
  void OverlayDrawn();

  // Why the game is paused, if a breakpoint did it.
  const std::optional<Stop>& LastStop() const { return m_stop; }
  // A pause that the game asked for is the game's to explain.
  bool NeedsExplaining() const { return pacer.IsPaused() && (m_stop || m_pause_origin == Origin::Overlay); }
  // Counts up with each stop and rewind.
  std::uint64_t Interruptions() const { return m_interruptions; }
  // Set where the last rewind could not land on the frame that was asked for.
  std::optional<std::uint64_t> MissedRewindTarget() const { return m_missed_target; }

  Pacer pacer;
  Breakpoints breakpoints;
  Interventions interventions;
  Rewinder rewinder;

 private:
  void StopFor(Stop stop);
  void StartOver(Origin origin);
  bool IsOverlayGone() const;
  void Publish() const { pacer.Publish(interventions.Attention() | m_attended | m_attended_next); }

  Recorder& m_recorder;
  Resolver& m_resolver;
  std::optional<Stop> m_stop;
  std::optional<std::uint64_t> m_missed_target;
  std::uint64_t m_interruptions = 0;
  Origin m_pause_origin = Origin::Code;
  std::uint64_t m_attended = 0;
  std::uint64_t m_attended_next = 0;

  bool m_breaks_on_problems = false;
  std::optional<std::chrono::steady_clock::time_point> m_overlay_drawn_at;
  std::uint64_t m_calls_since_overlay = 0;
};

}  // namespace statescope::detail
