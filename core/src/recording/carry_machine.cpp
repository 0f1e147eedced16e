#include "recording/carry_machine.hpp"

#include "history/reason.hpp"

namespace statescope::detail {

void CarryMachine(const MachineLog& machine, const LiveReplica& from, LiveReplica& to) {
  const Names& names = from.history.names;
  const Status& status = machine.status;
  const TypeInfo& type_info = names.Types()[machine.type];
  const TypeId type = to.definer.TypeFor(type_info.form, from.definer.IdentityOf(machine.type), type_info.name);
  const auto carry_site = [&](SiteId site) {
    const std::string state = names.SpellingOf(names.StateAt(site));
    if (state.empty()) return SiteId{0};
    return to.definer.SiteFor(to.definer.StateForPath(type, state), names.FileAt(site), names.Sites()[site].line);
  };

  const MachineTable& machines = to.history.machines;
  if (machines.ByKey(status.key) == nullptr && machines.ById(IdFor(status.key)) == nullptr)
    to.Create(status.key, type, from.history.NameOf(machine), machine.number);
  const MachineLog* const live = machines.ByKey(status.key);
  const MachineId id = live != nullptr ? live->id : IdFor(status.key);
  const Stamp stamp = FirstStamp(status.key) + status.sequence * kStampStep;
  to.Commit(Record::Of(RecordKind::Hold, stamp, static_cast<std::uint32_t>(status.holder), TailOf(id)));

  // A packed reason has ids that mean nothing in another History, so it is carried as words.
  const std::string reason = ReadReason(from.history, status.next.reason).cause;
  const SiteId current = carry_site(status.site);
  const SiteId next = carry_site(status.next.site);
  to.Commit(Record::Of(RecordKind::Place, stamp, current, ByteWriter().Fixed(next, 2).Raw(Cut(reason)).Bytes()));
}

}  // namespace statescope::detail
