#include "commands/control_state.hpp"

namespace statescope::detail {

void IdSet::Set(std::uint16_t id, bool is_member) {
  if (bits.size() <= id / 8U) bits.resize(id / 8U + 1);
  bits[id / 8U] = static_cast<char>((bits[id / 8U] & ~(1 << id % 8)) | (is_member ? 1 : 0) << id % 8);
}

bool IdSet::Has(std::uint16_t id) const { return id / 8U < bits.size() && (bits[id / 8U] & 1 << id % 8) != 0; }

std::map<StateId, SiteId> Forcible::For(const History& history, const MachineLog& machine) const {
  std::map<StateId, SiteId> suitable;
  IdSet unseen = sites;
  const auto add = [&](SiteId site) {
    if (!unseen.Has(site)) return;
    unseen.Set(site, false);
    suitable.emplace(history.names.StateAt(site), site);
  };
  for (const MachineLog* each = &machine; each != nullptr; each = history.machines.SourceOf(*each)) {
    add(each->status.site);
    add(each->status.next.site);
    for (const Series* series : {&each->visits, &each->Marks()}) {
      for (std::size_t i = 0; i < series->size(); ++i) add((*series)[i].Where());
    }
  }
  for (const StateId state : history.names.Types()[machine.type].states) {
    if (states.Has(state)) suitable.emplace(state, 0);
  }
  return suitable;
}

std::string_view ControlState::WhyNotPause() const { return record_only ? "The game has called RecordOnly()." : ""; }

std::string_view ControlState::WhyNotControl(const History& history, const MachineLog& machine, Control control) const {
  if (record_only) return WhyNotPause();
  if (rewind.shown_frame) return kWhyNotInThePast;
  if (!machine.IsLive()) return "This machine has ended.";
  const TypeInfo& type = history.names.Types()[machine.type];
  if (type.IsManaged() || (control == Control::Force ? type.polls_force : type.polls_freeze)) return {};
  return control == Control::Force ? "This machine is only observed. It can be forced once the game polls TakeForced() "
                                     "or statescope_take_forced()."
                                   : "This machine is only observed. It can be frozen once the game polls IsFrozen() "
                                     "or statescope_is_frozen().";
}

std::string_view ControlState::WhyNotForce(const History& history, const MachineLog& machine, StateId state) const {
  if (const std::string_view why = WhyNotControl(history, machine, Control::Force); !why.empty()) return why;
  if (!history.names.Types()[machine.type].IsManaged() && !forcible.states.Has(state))
    return "The game has never named this state itself.";
  return forcible.states.Has(state) || forcible.For(history, machine).count(state) != 0 ? "" : kWhyNotForcible;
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
  if (stop && !rewind.shown_frame)
    return (stop->condition.empty() ? "Paused: " : "Paused by breakpoint: ") + stop->what;
  if (!rewind.missed_frame) return {};
  return "Frame " + std::to_string(*rewind.missed_frame) + " has no snapshot; this is the nearest before it";
}

StateId ControlState::PendingForce(MachineId machine) const {
  const auto found = pending_forces.find(machine);
  return found != pending_forces.end() ? found->second : StateId{0};
}

}  // namespace statescope::detail
