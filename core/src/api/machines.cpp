// The slow paths that all state styles share: creating a machine, meeting a site for the first time, and updating while
// a control is in force.
#include <statescope/detail/enum_value.hpp>
#include <statescope/frame.hpp>

#include "api/session.hpp"
#include "api/writer.hpp"
#include "base/strings.hpp"
#include "recording/site_cache.hpp"

namespace statescope::detail {
namespace {

struct CurrentCopy {
  const void* source;
  void* copy;
};
// A copied Next must find the copy of its Current, so each thread remembers the last few Currents that it copied.
// Sixteen leave room for an owner that declares all its Currents before their Nexts.
constexpr std::size_t kCopiesRemembered = 16;
thread_local CurrentCopy t_current_copies[kCopiesRemembered];
thread_local std::size_t t_current_copy_count = 0;

}  // namespace

Stamp CreateMachine(const TypeQuery& type, Text name) noexcept {
  if (IsUnrecorded() || HookOnThisThread() == Hook::Save) return kMovedFrom;
  const LockedSession session;
  const std::string_view given = name.size() != 0 || type.form == Form::Members ? View(name) : "Machine";
  const TypeId id = session->resolver.TypeFor(type, given);
  const std::string_view shown = given.empty() ? session->replica.history.names.Types()[id].name : given;
  const MachineKey key = NewKeys();
  if (key == MachineKey::Null) return kMovedFrom;
  if (HookOnThisThread() == Hook::Look) return session->replica.copies.Defer(key, id, shown);
  session->replica.Create(key, id, shown);
  return FirstStamp(key);
}

void Handle::SetName(Text name, Text type) noexcept {
  if (IsUnrecorded()) return;
  Claim(nullptr);
  const LockedSession session;
  if (Copies::Absent* const absent = session->replica.copies.FindAbsent(KeyOf(stamp))) {
    if (name.size() != 0) absent->name = View(name);
    if (type.size() != 0) absent->given_type = session->resolver.TypeGiven(absent->type, View(type));
  }
  const MachineLog* const machine = session->replica.Find(stamp);
  if (machine == nullptr) return;
  Annotate(RecordKind::Name, type.size() != 0 ? session->resolver.TypeGiven(machine->type, View(type)) : TypeId{0},
           name);
  // The old name must be free again before the next machine is made and numbered.
  session->replica.Drain();
}

std::uint32_t DefineSite(Stamp stamp, std::uint64_t fingerprint, const StateQuery& state, Site site) noexcept {
  if (IsUnrecorded()) return 0;
  SiteId id = 0;
  bool trap = false;
  {
    LockedSession session;
    LiveReplica& replica = session->replica;
    const Breakpoints& breakpoints = session->controls.breakpoints;
    // A trap may depend on the machine's current state.
    if (breakpoints.HasTrap()) replica.Drain();
    const MachineLog* const machine = state.is_asked_for ? replica.Find(stamp) : replica.copies.MachineOf(stamp);
    if (machine == nullptr) return 0;
    const StateId state_id = session->resolver.StateFor(machine->type, state);
    id = replica.definer.SiteFor(state_id, View(site.file), site.line);
    if (state.is_asked_for) session->resolver.NoteEntrance(id, state);
    if (session->resolver.AwaitsName(state_id)) session->controls.Attend(KeyOf(stamp));
    if (!breakpoints.HasTrap()) CacheSite(fingerprint, id);
    trap = state.is_asked_for && state_id != 0 && breakpoints.ShouldTrap(*machine, state_id);
  }
  if (trap) os::TrapIfDebugged();
  return id;
}

ControlDecision AskControls(Stamp stamp, const StateQuery& next) noexcept {
  if (!NeedsAttention(stamp) || IsUnrecorded()) return {};
  return LockedSession()->controls.Decide(stamp, next);
}

bool MustWait(Stamp stamp) noexcept {
  if (!NeedsAttention(stamp) || IsUnrecorded()) return false;
  return HookOnThisThread() == Hook::None && LockedSession()->controls.Holds(stamp);
}

void NoteCurrentCopied(const void* source, void* copy) noexcept {
  t_current_copies[t_current_copy_count++ % kCopiesRemembered] = {source, copy};
}

void NoteCurrentDestroyed(const void* current) noexcept {
  for (CurrentCopy& entry : t_current_copies) {
    if (entry.copy == current) entry = {};
  }
}

void* CurrentOfCopiedNext(const void* source_current, const void* source_next, const void* copied_next) noexcept {
  const std::uint64_t expected = AddressOf(copied_next) - AddressOf(source_next) + AddressOf(source_current);
  for (const CurrentCopy& entry : t_current_copies) {
    if (entry.source == source_current && AddressOf(entry.copy) == expected) return entry.copy;
  }
  return nullptr;
}

}  // namespace statescope::detail
