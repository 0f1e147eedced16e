// Freezing, stepping and forcing one machine. Each takes effect in that machine's own Update.
#pragma once

#include "commands/breakpoint.hpp"
#include "controls/pacer.hpp"
#include "recording/resolver.hpp"

namespace statescope::detail {

// g_signals.attention has 64 bits for all machines, so a set bit means only that a control may concern this one.
constexpr std::uint64_t AttentionBit(MachineKey key) { return std::uint64_t{1} << FirstStamp(key) % 64; }
inline bool NeedsAttention(Stamp stamp) {
  return (g_signals.attention.load(std::memory_order_relaxed) & AttentionBit(KeyOf(stamp))) != 0;
}

class Interventions {
 public:
  Interventions(LiveReplica& replica, const Resolver& resolver, const Pacer& pacer)
      : m_replica(replica), m_resolver(resolver), m_pacer(pacer) {}

  // The caller has checked that the machine can be controlled.
  void Freeze(const MachineLog& machine, bool frozen, Origin origin);
  // Lets a frozen machine update once.
  void StepFrozen(const MachineLog& machine);
  // In the next frame, no other machine updates.
  void RunAloneNextFrame(const MachineLog& machine);
  void Force(const MachineLog& machine, StateId state, Origin origin);
  std::map<MachineId, StateId> PendingForces() const;
  // Thaws the machines that this origin froze, and withdraws its forces.
  void Release(Origin origin);
  void ReleaseAll();

  void FrameStarted();
  // Call this when Time() jumps. A machine stays frozen when the game goes back, so the time that it has been held must
  // be counted from the new time.
  void ClockMoved();
  // Repeats each force and step in the frame where it first happened, when a resimulation runs that frame again. Call
  // it for each frame of a resimulation, and at its end.
  void FrameRunsAgain();
  // Forgets the forces and steps of the frames that a rewind has discarded, so that they are not repeated.
  void Rewound();
  // The bits of the machines that must call Decide before they update.
  std::uint64_t Attention() const { return m_alone != 0 ? ~std::uint64_t{0} : m_attention; }
  ControlDecision Decide(const MachineLog& machine);
  // These two do the work of Decide for a machine that the game runs itself.
  bool PollFreeze(const MachineLog& machine);
  StateId TakeForce(const MachineLog& machine);
  bool Concern(const MachineLog& machine) const { return m_alone == machine.id || m_entries.count(machine.id) != 0; }
  bool Holds(const MachineLog& machine) const { return m_alone != 0 ? m_alone != machine.id : machine.status.frozen; }

 private:
  struct Entry {
    bool frozen = false;
    Origin frozen_by = Origin::Code;
    Origin forced_by = Origin::Code;
    int steps = 0;
    StateId force = 0;
    std::optional<std::uint64_t> let_go_in;  // The frame in which a polled machine may run although it is frozen.
    std::optional<double> held_since;  // The Time() up to which its time in state has been corrected for the freeze.
  };

  // A force that a machine took. If `force` is 0, it is a step of a frozen machine.
  struct Done {
    std::uint64_t frame;
    MachineId machine;
    StateId force;
  };

  void ReviewEntries();
  void NoteDone(const MachineLog& machine, StateId force);
  Entry& EntryFor(const MachineLog& machine);
  void Record(const MachineLog& machine, EventKind action);

  LiveReplica& m_replica;
  const Resolver& m_resolver;
  const Pacer& m_pacer;
  std::map<MachineId, Entry> m_entries;
  std::vector<Done> m_done;
  std::vector<Done> m_offered_again;
  std::uint64_t m_attention = 0;
  MachineId m_alone = 0;
  MachineId m_alone_next = 0;
};

}  // namespace statescope::detail
