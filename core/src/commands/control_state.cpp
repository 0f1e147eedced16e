#include "commands/control_state.hpp"

namespace statescope::detail {

void StateSet::Add(StateId state) {
  if (bits.size() <= state / 8U) bits.resize(state / 8U + 1);
  bits[state / 8U] = static_cast<char>(bits[state / 8U] | 1 << state % 8);
}

bool StateSet::Has(StateId state) const { return state / 8U < bits.size() && (bits[state / 8U] & 1 << state % 8) != 0; }

std::string_view ControlState::WhyNotPause() const { return record_only ? "The game has called RecordOnly()." : ""; }

std::string_view ControlState::WhyNotControl(const History& history, const MachineLog& machine) const {
  if (record_only) return WhyNotPause();
  if (!machine.IsLive()) return "This machine has ended.";
  if (!history.names.Types()[machine.type].IsManaged())
    return "This machine is only observed: the game runs it, not a StateManager.";
  return {};
}

std::string_view ControlState::WhyNotForce(const History& history, const MachineLog& machine, StateId state) const {
  if (const std::string_view why = WhyNotControl(history, machine); !why.empty()) return why;
  if (forcible.Has(state)) return {};
  return "Its code is not at hand: it is a lambda with captures, or has not been asked for since a plug-in unloaded.";
}

std::string_view ControlState::WhyNotRewindTo(const History& history, std::uint64_t frame) const {
  if (!WhyNotPause().empty()) return WhyNotPause();
  if (!rewind.enabled)
    return "The game has not called EnableRewind(save, restore). Machines cannot go back without their world.";
  const bool in_reach = rewind.snapshots != 0 && frame >= rewind.oldest_frame && frame < history.Frame();
  return in_reach ? "" : "No snapshot goes back that far.";
}

std::string ControlState::WhyPaused() const {
  if (!paused) return awaits_change ? "Running to the next change" : "";
  if (stop) return (stop->condition.empty() ? "Paused: " : "Paused by breakpoint: ") + stop->what;
  if (!rewind.missed_frame) return {};
  return "Frame " + std::to_string(*rewind.missed_frame) + " has no snapshot; this is the nearest before it";
}

StateId ControlState::PendingForce(MachineId machine) const {
  const auto found = pending_forces.find(machine);
  return found != pending_forces.end() ? found->second : StateId{0};
}

}  // namespace statescope::detail
