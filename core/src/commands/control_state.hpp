// What a window or a console knows of a game's controls, as plain data.
#pragma once

#include <map>
#include <vector>

#include "commands/breakpoint.hpp"
#include "history/history.hpp"

namespace statescope::detail {

constexpr std::string_view kWhyNotForcible =
    "It may not suit this machine, which has not asked for it; STATESCOPE_STATE with the owner's class offers a state "
    "to all. Lambdas with captures, and an unloaded plug-in's states, cannot be forced.";

constexpr std::string_view kWhyNotInThePast = "The game shows a past frame. Resume from there, or go back to live.";

struct Stop {
  std::string what;       // "Guard 2 requested S_SEARCH"
  std::string condition;  // The breakpoint's description. Empty for a run to the next change.
  MachineId machine = 0;
  Origin origin = Origin::Code;
};

// A set of states or of sites, stored as one bit for each id.
struct IdSet {
  void Set(std::uint16_t id, bool is_member);
  bool Has(std::uint16_t id) const;

  std::string bits;
};

// Says which states a machine can be forced into. Not every state of its type will do, since a member function of a
// derived class would corrupt an object of another class.
struct Forcible {
  // Returns each state that suits this machine. With it comes the site where the machine asked for it, or 0 if the
  // state suits the whole type.
  std::map<StateId, SiteId> For(const History& history, const MachineLog& machine) const;

  IdSet states;  // These suit any machine of their type.
  IdSet sites;   // The state of such a site suits a machine that has asked for it there, and its copies.
};

enum class Control { Freeze, Force };

struct ControlState {
  struct Rewind {
    bool enabled = false;
    std::uint64_t snapshots = 0;
    std::uint64_t oldest_frame = 0;
    std::uint64_t snapshot_microseconds = 0;

    std::optional<std::uint64_t> missed_frame;  // The frame that was asked for, if the last rewind landed on another.
    std::optional<std::uint64_t> shown_frame;   // Set while the game shows a past frame and History is still whole.
  };

  // Each returns why the control cannot be used, or an empty text if it can.
  std::string_view WhyNotPause() const;
  std::string_view WhyNotControl(const History& history, const MachineLog& machine,
                                 Control control = Control::Freeze) const;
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
  bool paused_by_code = false;  // The game's own code paused it, and not a breakpoint or a window.
  bool awaits_change = false;
  int slow_motion = 1;
  std::uint64_t interruptions = 0;  // Counts up with each stop and rewind.
  std::optional<Stop> stop;
  Rewind rewind;
  std::vector<Breakpoint> breakpoints;
  std::map<MachineId, StateId> pending_forces;
  Forcible forcible;
  std::string file_fault;  // Why recording to a file stopped, if it did.
};

}  // namespace statescope::detail
