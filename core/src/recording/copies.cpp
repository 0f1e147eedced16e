#include "recording/copies.hpp"

#include <algorithm>

#include "base/erase_if.hpp"
#include "recording/copy_table.hpp"
#include "recording/live_replica.hpp"

namespace statescope::detail {

CopySlot CopySlot::s_slots[kCount];
std::atomic<std::uint32_t> CopySlot::s_period;

namespace {

Stamp NextStampOf(const MachineLog& machine) {
  return FirstStamp(machine.status.key) + machine.status.sequence * kStampStep;
}

Stamp HeirOf(const MachineLog& machine) {
  const Stamp heir = CopySlot::Of(FirstStamp(machine.status.key)).Heir();
  return KeyOf(heir) == machine.status.key ? heir : 0;
}

void Disinherit(const MachineLog& machine) {
  if (const Stamp heir = HeirOf(machine)) CopySlot::Of(heir).SetHeir(0);
}

}  // namespace

MachineLog* Copies::MachineOf(Stamp stamp) {
  const MachineTable& machines = m_replica.history.machines;
  if (MachineLog* const live = machines.ByKey(KeyOf(stamp))) return live;
  if (MachineLog* const known = machines.ById(IdOf(KeyOf(stamp)))) return known;
  if (const auto absent = m_look ? decltype(m_absent)::node_type() : m_absent.extract(KeyOf(stamp))) {
    MachineLog& machine = m_replica.Create(KeyOf(stamp), absent.mapped().type, absent.mapped().name);
    if (absent.mapped().given_type != 0)
      CommitOutOfTurn(machine, Record::Of(RecordKind::Name, 0, absent.mapped().given_type));
    // No object holds this machine, so the first copy that acts will continue it.
    if (HeirOf(machine) == 0) SetHeir(machine, CopySlot::AnyCopyOf(KeyOf(stamp)), Holder::Copy);
    return &machine;
  }
  return m_replica.Find(FirstStamp(KeyOf(stamp)));
}

Copies::Absent* Copies::FindAbsent(MachineKey key) {
  const auto found = m_absent.find(key);
  return found != m_absent.end() ? &found->second : nullptr;
}

void Copies::RememberAbsent(MachineKey key, Absent absent) {
  constexpr std::size_t kMostRemembered = 8192;
  if (m_absent.size() == kMostRemembered) m_absent.erase(m_absent.begin());
  m_absent.insert_or_assign(key, std::move(absent));
}

Stamp Copies::Defer(MachineKey key, TypeId type, std::string_view name) {
  RememberAbsent(key, {type, std::string(name)});
  const Stamp stamp = CopySlot::AnyCopyOf(key) + kStampStep;
  if (CopySlot::Of(stamp).Heir() == 0) CopySlot::Of(stamp).SetHeir(stamp);
  return stamp;
}

const MachineLog& Copies::OriginIfUndecided(const MachineLog& machine) const {
  const auto rival = m_rivals.find(machine.status.key);
  const MachineLog* const origin = rival != m_rivals.end() ? m_replica.history.machines.ByKey(rival->second) : nullptr;
  const bool is_undecided = origin != nullptr && m_contests.count(rival->second) != 0 &&
                            m_contests.at(rival->second).sequence == origin->status.sequence;
  return is_undecided ? *origin : machine;
}

Stamp Copies::Claim(Stamp copy, MachineLog& machine) {
  CopySlot::Of(copy).ForgetCopy(copy);
  const Stamp heir = HeirOf(machine);
  // If the machine has ended, or has only an heir, this copy continues it. A prototype is the exception: its other
  // copies are new machines, or they would all take turns in the prototype's row.
  if (!machine.IsLive() || heir == copy || (heir != 0 && machine.status.holder != Holder::Prototype)) {
    Disinherit(machine);
    Hold(machine, machine.status.key, Holder::Object);
    return machine.IsLive() ? NextStampOf(machine) : 0;
  }
  if (CopySlot::Of(copy).Heir() == copy) CopySlot::Of(copy).SetHeir(0);

  const MachineKey holder = machine.status.key;
  const MachineKey key = KeyForCopyOf(machine);
  if (key == MachineKey::Null) return 0;
  if (IsDoubleBuffered(machine)) {
    // The copy takes over at once. Waiting for the old object to go would show two machines in every frame.
    m_displaced[holder] = {machine.id, machine.status.sequence, {machine.status.site, machine.status.next.site}};
    NoteSuccession(machine.id, key, m_frames);
    Hold(machine, key, Holder::Object);
    Publish();
    return NextStampOf(machine);
  }

  const Contest contest{key, machine.status.sequence, m_frames};
  const auto [earlier, is_first] = m_contests.emplace(holder, contest);
  if (is_first || earlier->second.sequence != contest.sequence ||
      m_replica.history.machines.ByKey(earlier->second.copy) == nullptr) {
    m_rivals.erase(std::exchange(earlier->second, contest).copy);
    m_rivals[key] = holder;
  }
  Publish();
  return Spawn(copy, machine, key);
}

Stamp Copies::Spawn(Stamp copy, const MachineLog& source, MachineKey key) {
  const Spawned spawned{source.id, IdFor(key), m_frames};
  m_replica.Commit(Record::Of(RecordKind::Spawn, key, 0, TailOf(spawned.source)));
  PairWithParent(SequenceOf(copy), spawned);
  return FirstStamp(key);
}

// When a parent and its child are both copied into new machines, this links the new child to the new parent. The
// machines of one owner are copied one after another, so the right parent is the copy that was made nearest in order.
void Copies::PairWithParent(std::uint32_t serial, const Spawned& spawned) {
  constexpr std::uint32_t kReach = 16;
  constexpr std::size_t kMostRemembered = 4096;
  const MachineTable& machines = m_replica.history.machines;
  const auto adopt = [&](const Spawned& child, const Spawned& parent) {
    const MachineLog* const log = machines.ById(child.id);
    if (log != nullptr && log->IsLive() && log->parent == parent.source)
      CommitOutOfTurn(*log, Record::Of(RecordKind::Parent, 0, 0, TailOf(parent.id)));
  };
  // Links the two if they are parent and child, and returns whether to search further. The search stops at another copy
  // of the same source, since that one belongs to another owner.
  const auto is_own = [&](std::uint32_t other_serial, const Spawned& other) {
    if (other.source == spawned.source || std::max(serial, other_serial) - std::min(serial, other_serial) > kReach)
      return false;
    // The machines of one owner are copied in the order in which they were made. In the other order, these two are
    // parts of neighbouring owners.
    if ((other.source < spawned.source) != (other_serial < serial)) return true;
    adopt(spawned, other);
    adopt(other, spawned);
    return true;
  };
  if (m_spawned.size() == kMostRemembered) m_spawned.clear();
  const auto place = m_spawned.emplace(serial, spawned);
  for (auto before = std::make_reverse_iterator(place);
       before != m_spawned.rend() && is_own(before->first, before->second);)
    ++before;
  for (auto after = std::next(place); after != m_spawned.end() && is_own(after->first, after->second);) ++after;
}

void Copies::End(Stamp stamp) {
  const MachineKey key = KeyOf(stamp);
  const bool is_heir = FlagsOf(stamp) == kCopy;
  if (is_heir && CopySlot::Of(stamp).Heir() != stamp) return;
  if (is_heir) CopySlot::Of(stamp).SetHeir(0);
  if (is_heir && m_replica.history.machines.ByKey(key) == nullptr && m_absent.erase(key) != 0) return;
  m_replica.Drain();
  if (!is_heir && m_displaced.erase(key) != 0) return Publish();

  MachineLog* const machine = m_replica.Find(FirstStamp(key));
  if (machine == nullptr) return;
  if (m_look && IsInShownWorld(*machine)) {
    m_look->destroyed.insert(key);
    return;
  }
  if (SettleContest(*machine) || PassToHeir(*machine, key, is_heir) || AwaitMovedSave(*machine)) return;
  const History& history = m_replica.history;
  if (m_restoring == Restoring::Past && CopySlot::Of(stamp).WasCopied(key) &&
      FrameOf(machine->born) > history.rollbacks.current->first_frame)
    RememberAbsent(key, {machine->type, std::string(history.NameOf(*machine))});
  m_replica.Commit(Record::Of(RecordKind::End, NextStampOf(*machine)));
}

// Keeps a machine alive when a resimulation destroys its object, if it was alive at the frame gone back to. It must
// then be in the game's save. A save that is moved into place whole, as a vector is, makes no copy that would tell us.
bool Copies::AwaitMovedSave(MachineLog& machine) {
  const std::optional<Rollback>& rollback = m_replica.history.rollbacks.current;
  const MachineKey key = machine.status.key;
  if (m_restoring != Restoring::Past || rollback->is_hook || FrameOf(machine.born) > rollback->first_frame ||
      !CopySlot::Of(FirstStamp(key)).WasCopied(key) || !SetHeir(machine, CopySlot::AnyCopyOf(key), Holder::Copy))
    return false;
  m_awaiting_moved_save.push_back(machine.id);
  return true;
}

void Copies::FinishRestoring() {
  const History& history = m_replica.history;
  for (const MachineId id : std::exchange(m_awaiting_moved_save, {})) {
    const MachineLog* const machine = history.machines.ById(id);
    if (machine != nullptr && machine->IsLive()) CommitOutOfTurn(*machine, Record::Of(RecordKind::Rejoin, 0));
  }
  // A copy of each of these machines was put back, but the old object was never destroyed. That object must lie in a
  // buffer that the game has stopped using, so the machine takes the state of the copy.
  for (const auto& [id, offer] : std::exchange(m_offers, {})) {
    const MachineLog* const machine = history.machines.ById(id);
    if (machine == nullptr || !machine->IsLive() || HeirOf(*machine) != 0 ||
        CopySlot::Of(offer.copy).FreshCopy(KeyOf(offer.copy)) != offer.copy)
      continue;
    const bool is_back =
        m_restoring == Restoring::Past ? machine->status.has_gone_back : machine->status.entered > history.loaded_at;
    if (!is_back)
      CommitOutOfTurn(*machine, StandTail{offer.stance.next, offer.stance.updates}.With(0, offer.stance.current));
  }
}

// The object that held this machine is gone. If a copy has acted and the object has not acted since, the machine
// absorbs the one that the copy was recording as. Returns whether that happened.
bool Copies::SettleContest(const MachineLog& machine) {
  const auto found = m_contests.find(machine.status.key);
  if (found == m_contests.end()) return false;
  const Contest contest = found->second;
  m_contests.erase(found);
  m_rivals.erase(contest.copy);
  Publish();
  if (contest.sequence != machine.status.sequence || m_replica.history.machines.ByKey(contest.copy) == nullptr)
    return false;
  m_replica.Commit(Record::Of(RecordKind::Absorb, contest.copy, 0, TailOf(machine.id)));
  if (machine.status.key != contest.copy) return false;
  NoteSuccession(machine.id, contest.copy, contest.frame);
  return true;
}

// Makes a fresh copy the heir of a machine whose object or heir is gone, and returns whether there was one. A copy that
// was put back with its world is preferred.
bool Copies::PassToHeir(MachineLog& machine, MachineKey key, bool had_heir) {
  const auto offer = m_offers.find(machine.id);
  const Stamp offered = offer != m_offers.end() ? offer->second.copy : 0;
  if (offered != 0 && CopySlot::Of(offered).FreshCopy(KeyOf(offered)) == offered) {
    if (!SetHeir(machine, offered, Holder::PutBack)) return false;
    const Stance stance = offer->second.stance;
    CommitOutOfTurn(machine, StandTail{stance.next, stance.updates}.With(0, stance.current));
    return true;
  }
  const Stamp copy = CopySlot::Of(FirstStamp(key)).FreshCopy(key);
  const Holder before = machine.status.holder;
  const bool is_prototype = had_heir ? before == Holder::Prototype : FrameOf(machine.born) == m_replica.history.Frame();
  const bool is_put_back = had_heir && before == Holder::PutBack && offered != 0;
  return copy != 0 && SetHeir(machine, copy,
                              is_put_back    ? Holder::PutBack
                              : is_prototype ? Holder::Prototype
                                             : Holder::Copy);
}

bool Copies::SetHeir(MachineLog& machine, Stamp heir, Holder holder) {
  Disinherit(machine);
  CopySlot& slot = CopySlot::Of(heir);
  if (slot.Heir() != 0 || m_displaced.count(KeyOf(heir)) != 0) return false;
  slot.SetHeir(heir);
  if (!machine.IsLive() || machine.status.key != KeyOf(heir) || machine.status.holder != holder)
    Hold(machine, KeyOf(heir), holder);
  return true;
}

void Copies::Offer(Stamp copy, Stamp source, Stance stance) {
  MachineLog* const machine = MachineOf(copy);
  if (machine == nullptr || m_restoring == Restoring::Nothing) return;
  const Stamp heir = machine->IsLive() ? HeirOf(*machine) : 0;
  // Where the source is the object that stands for the machine, the game is saving its world and not restoring it.
  if (FlagsOf(source) != kCopy || (source == heir && machine->status.holder != Holder::Copy)) return;
  m_offers[machine->id] = {copy, stance};
  if (!machine->IsLive() || heir != 0) PassToHeir(*machine, KeyOf(copy), false);
}

void Copies::Hold(const MachineLog& machine, MachineKey key, Holder holder) {
  m_replica.Commit(Record::Of(RecordKind::Hold, FirstStamp(key) + machine.status.sequence * kStampStep,
                              static_cast<std::uint32_t>(holder), TailOf(machine.id)));
}

// Writes a record on a machine's behalf. The object numbers its own records and does not know of this one, so the
// record must not advance that number.
void Copies::CommitOutOfTurn(const MachineLog& machine, Record record) {
  record.stamp = NextStampOf(machine) - kStampStep;
  m_replica.Commit(record);
}

void Copies::SetRestoring(Restoring restoring) {
  if (restoring == Restoring::Nothing && m_restoring == Restoring::Nothing) return;
  FinishRestoring();
  m_restoring = restoring;
  CopySlot::BeginPeriod();
  Publish();
}

void Copies::FrameStarted() {
  ++m_frames;
  CopySlot::BeginPeriod();
  if (m_contests.empty() && m_spawned.empty()) return;
  EraseIf(m_contests, [&](const auto& entry) { return m_frames - entry.second.frame > 1; });
  EraseIf(m_rivals, [&](const auto& entry) {
    const auto contest = m_contests.find(entry.second);
    return contest == m_contests.end() || contest->second.copy != entry.first;
  });
  EraseIf(m_spawned, [&](const auto& entry) { return m_frames - entry.second.frame > 1; });
  Publish();
}

void Copies::Publish() const {
  // During a look's restore hook, a Current must report an assignment even if its value does not change.
  const bool is_in_look_hook = m_look && m_look->is_in_hook;
  g_signals.restoring.store(is_in_look_hook ? Restoring::Past : m_restoring, std::memory_order_relaxed);
  s_hears_of_ends.store(m_restoring != Restoring::Nothing || m_look || !m_contests.empty() || !m_displaced.empty(),
                        std::memory_order_relaxed);
}

void Copies::AdoptDisplaced(MachineKey key) {
  const auto entry = m_displaced.extract(key);
  if (!entry) return;
  const Displaced& displaced = entry.mapped();
  m_successions[displaced.machine].in_a_row = 0;
  m_replica.Commit(Record::Of(RecordKind::Spawn, key, 0, TailOf(displaced.machine)));
  const Stamp stamp = FirstStamp(key) + displaced.sequence * kStampStep - kStampStep;
  m_replica.Commit(StandTail{displaced.stance.next, 0}.With(stamp, displaced.stance.current));
  Publish();
}

void Copies::BeginLook() {
  m_replica.Drain();
  m_look = Look();
  Publish();
}

void Copies::SetInLookHook(bool on) {
  m_replica.Drain();
  if (m_look) m_look->is_in_hook = on;
  Publish();
}

bool Copies::IsInShownWorld(const MachineLog& machine) {
  if (m_look->is_in_hook) m_look->touched.insert(machine.status.key);
  return m_look->touched.count(machine.status.key) != 0;
}

void Copies::EndLook() {
  if (!m_look) return;
  m_replica.Drain();
  const Look look = *std::exchange(m_look, std::nullopt);
  for (const MachineKey key : look.touched) {
    if (const MachineLog* const machine = m_replica.history.machines.ByKey(key))
      CommitOutOfTurn(*machine, Record::Of(look.destroyed.count(key) != 0 ? RecordKind::End : RecordKind::Rejoin, 0));
  }
  Publish();
}

}  // namespace statescope::detail
