#include "recording/portable_machine.hpp"

#include "history/reason.hpp"

namespace statescope::detail {

PortableMachine::PortableMachine(const LiveReplica& replica, const MachineLog& machine)
    : m_key(machine.status.key),
      m_sequence(machine.status.sequence),
      m_holder(machine.status.holder),
      m_name(replica.history.NameOf(machine)),
      m_number(machine.number),
      // A packed reason has ids that mean nothing in another History.
      m_reason(Cut(ReadReason(replica.history, machine.status.next.reason).cause)),
      m_form(replica.history.names.Types()[machine.type].form),
      m_type_identity(replica.definer.IdentityOf(machine.type)),
      m_type_name(replica.history.names.Types()[machine.type].name),
      m_current(PlaceOf(replica.history.names, machine.status.site)),
      m_next(PlaceOf(replica.history.names, machine.status.next.site)) {}

PortableMachine::Place PortableMachine::PlaceOf(const Names& names, SiteId site) {
  return {names.SpellingOf(names.StateAt(site)), names.FileAt(site), names.Sites()[site].line};
}

void PortableMachine::EnterInto(LiveReplica& replica) const {
  const TypeId type = replica.definer.TypeFor(m_form, m_type_identity, m_type_name);
  const auto site_for = [&](const Place& place) {
    return place.state.empty()
               ? SiteId{0}
               : replica.definer.SiteFor(replica.definer.StateForPath(type, place.state), place.file, place.line);
  };
  const MachineTable& machines = replica.history.machines;
  if (machines.ByKey(m_key) == nullptr && machines.ById(IdFor(m_key)) == nullptr)
    replica.Create(m_key, type, m_name, m_number);
  const MachineLog* const live = machines.ByKey(m_key);
  const MachineId id = live != nullptr ? live->id : IdFor(m_key);
  const Stamp stamp = FirstStamp(m_key) + m_sequence * kStampStep;
  replica.Commit(Record::Of(RecordKind::Hold, stamp, static_cast<std::uint32_t>(m_holder), TailOf(id)));
  const SiteId current = site_for(m_current);
  replica.Commit(
      Record::Of(RecordKind::Place, stamp, current, ByteWriter().Fixed(site_for(m_next), 2).Raw(m_reason).Bytes()));
}

}  // namespace statescope::detail
