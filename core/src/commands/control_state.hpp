// What a window or a console knows of a game's controls, as plain data.
#pragma once

#include <map>
#include <vector>

#include "commands/breakpoint.hpp"
#include "history/history.hpp"

namespace statescope::detail {

struct Stop {
  std::string what;       // "Guard 2 requested S_SEARCH"
  std::string condition;  // The breakpoint's description. Empty for a run to the next change.
  MachineId machine = 0;
  Origin origin = Origin::Code;
};

// A bit for each state.
struct StateSet {
  void Add(StateId state);
  bool Has(StateId state) const;

  std::string bits;
};

struct ControlState {
  struct Rewind {
    bool enabled = false;
    std::uint64_t snapshots = 0;
    std::uint64_t oldest_frame = 0;
    std::uint64_t snapshot_microseconds = 0;
    std::uint64_t bookmark_bytes = 0;
    std::optional<std::uint64_t> missed_frame;  // Set where the last one could not land where it was asked to.
  };

  // Each is empty if the control can be used, and otherwise says why not.
  std::string_view WhyNotPause() const;
  std::string_view WhyNotControl(const History& history, const MachineLog& machine) const;
  std::string_view WhyNotForce(const History& history, const MachineLog& machine, StateId state) const;
  std::string_view WhyNotRewindTo(const History& history, std::uint64_t frame) const;

  // "Paused by breakpoint: Guard 2 requested S_SEARCH", or empty where there is nothing to explain.
  std::string WhyPaused() const;
  StateId PendingForce(MachineId machine) const;

  bool has_begun = false;
  bool record_only = false;
  bool paused = false;
  bool stopped = false;         // Paused, with no step or rewind left to do.
  bool held = false;            // The last BeginFrame ran no frame, so the one before it is over.
  bool paused_by_code = false;  // Then it is the game's to explain.
  bool awaits_change = false;
  int slow_motion = 1;
  std::uint64_t interruptions = 0;  // Counts up with each stop and rewind.
  std::optional<Stop> stop;
  Rewind rewind;
  std::vector<Breakpoint> breakpoints;
  std::map<MachineId, StateId> pending_forces;
  StateSet forcible;
  std::string file_fault;  // Why recording to a file stopped, if it did.
};

}  // namespace statescope::detail
