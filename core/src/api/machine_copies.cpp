// What happens when an object that holds a machine is copied, assigned or destroyed, and when a copy first acts. The
// lock is taken only when a copy acts, or when a destruction may decide what a copy is. recording/copies.hpp gives the
// rule, and explains the words.
#include <statescope/detail/handle.hpp>

#include "api/session.hpp"
#include "api/writer.hpp"
#include "recording/copy_table.hpp"

namespace statescope::detail {

namespace {

thread_local Stamp t_copy_count = 0;

bool HoldsMachine(Stamp stamp) { return FlagsOf(stamp) == 0 || FlagsOf(stamp) == kUnplaced; }

// Look-ahead, a snapshot and a past frame that is being shown are not the game's real world.
bool IsInRealWorld() { return !IsUnrecorded() && HookOnThisThread() != Hook::Save && !KeyedMachines::IsSuspended(); }

// Most games go back by assigning a saved copy of a machine over that same machine. The object then simply keeps its
// machine, and Copies has nothing to decide.
bool IsOwnCopy(Stamp holder, Stamp copy) {
  return FlagsOf(copy) == kCopy && KeyOf(holder) == KeyOf(copy) && HoldsMachine(holder) &&
         !KeyedMachines::IsSuspended();
}

// Finds a name for a machine that History has dropped or never had. Only the name of its type is still known.
std::string NameFromLineage(const History& history, const Lineage& lineage) {
  for (const TypeInfo& type : history.names.Types()) {
    if (lineage.kind != 0 && type.form == lineage.type.form && HashKind(type.name) == lineage.kind) return type.name;
  }
  return {};
}

}  // namespace

Stamp CopyMachine(Stamp source) noexcept {
  if (FlagsOf(source) == kMovedFrom) return source;
  const Stamp copy = FirstStamp(KeyOf(source)) | kCopy | (t_copy_count += kStampStep);
  CopySlot& slot = CopySlot::Of(copy);
  if (slot.Heir() == CopySlot::AnyCopyOf(KeyOf(source)) && FlagsOf(source) == kCopy) slot.SetHeir(source);
  // A copy in a rewind snapshot or a look-ahead is not part of the real world, so it must not keep the machine alive.
  if (HookOnThisThread() != Hook::Save && !IsUnrecorded()) slot.NoteCopy(copy);
  return copy;
}

Stamp ReplaceMachine(Stamp old, Stamp taken) noexcept {
  const bool is_own_copy = IsOwnCopy(old, taken);
  EndMachine(is_own_copy ? taken : old);
  return is_own_copy ? old | kUnplaced : taken;
}

Stamp CopyOverMachine(Stamp old, Stamp source) noexcept {
  if (IsOwnCopy(old, source)) return old | kUnplaced;
  const Stamp copy = CopyMachine(source);
  EndMachine(old);
  return copy;
}

void EndMachine(Stamp stamp) noexcept {
  CopySlot& slot = CopySlot::Of(stamp);
  if (FlagsOf(stamp) == kCopy) {
    slot.ForgetCopy(stamp);
    if (slot.Heir() != stamp) return;
  } else if (FlagsOf(stamp) == kMovedFrom || KeyOf(stamp) == MachineKey::Null) {
    return;
  } else if (!Copies::MustHearOfEnds() && slot.FreshCopy(KeyOf(stamp)) == 0) {
    return WriteEnd(stamp & ~kUnplaced);
  }
  LockedSession()->replica.copies.End(stamp);
}

bool Handle::Claim(const Lineage* lineage) noexcept {
  if (FlagsOf(stamp) != kCopy || !IsInRealWorld()) return FlagsOf(stamp) == kUnplaced;
  LockedSession session;
  const History& history = session.DrainedHistory();
  Copies& copies = session->replica.copies;
  const bool needs_attention = NeedsAttention(stamp);
  Stamp claimed = 0;
  if (MachineLog* const machine = copies.MachineOf(stamp)) {
    claimed = copies.Claim(stamp, *machine);
  } else if (lineage != nullptr) {
    EndMachine(stamp);
    claimed = CreateMachine(lineage->type, NameFromLineage(history, *lineage));
    if (KeyOf(claimed) != MachineKey::Null) session->replica.Commit(Record::Of(RecordKind::Remade, KeyOf(claimed)));
  }
  if (KeyOf(claimed) == MachineKey::Null) return false;
  if (needs_attention || session->controls.interventions.Attention() != 0) session->controls.Attend(KeyOf(claimed));
  stamp = claimed | kUnplaced;
  return true;
}

bool Handle::ClaimForChange(const Lineage& lineage) noexcept {
  if (FlagsOf(stamp) != kMovedFrom) return Claim(&lineage);
  if (!IsInRealWorld()) return false;
  LockedSession session;
  const History& history = session.DrainedHistory();
  const MachineLog* const namesake =
      KeyOf(stamp) != MachineKey::Null ? session->replica.copies.MachineOf(stamp) : nullptr;
  stamp = CreateMachine(
      lineage.type, namesake != nullptr ? std::string(history.NameOf(*namesake)) : NameFromLineage(history, lineage));
  if (FlagsOf(stamp) == 0) stamp |= kUnplaced;
  return FlagsOf(stamp) == kUnplaced;
}

Stamp Handle::NoteStampOfCopy() noexcept { return Claim(nullptr) ? NextStamp() & ~kUnplaced : 0; }

void Handle::Stand(Stance stance, Stamp source) noexcept {
  if (FlagsOf(stamp) == kUnplaced) {
    stamp &= ~kUnplaced;
    if (!IsUnrecorded()) WriteRecord(StandTail{stance.next, stance.updates}.With(NextStamp(), stance.current));
  } else if (IsInRealWorld()) {
    LockedSession session;
    session.DrainedHistory();
    session->replica.copies.Offer(stamp, source, stance);
  }
}

}  // namespace statescope::detail
