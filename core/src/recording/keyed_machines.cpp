#include "recording/keyed_machines.hpp"

#include <algorithm>
#include <deque>
#include <thread>

#include "base/erase_if.hpp"
#include "base/limits.hpp"
#include "recording/live_replica.hpp"

namespace statescope::detail {

namespace {

// Slots are never freed, so a thread that follows a stale link without the lock still reads valid memory.
struct KeyedSlot {
  bool Is(KindAndId name) const {
    return kind.load(std::memory_order_acquire) == name.kind && id.load(std::memory_order_relaxed) == name.id;
  }

  std::atomic<const void*> user{nullptr};
  std::atomic<KeyedSlot*> next{nullptr};
  std::atomic<std::uint64_t> id{0};
  std::atomic<std::uint32_t> kind{0};  // This is 0 while the slot is free, and is set last.
  MachineKey key{};  // A copy of the stamp's key, which is safe to read while another thread uses the machine.
  KeyedMachine machine;
  std::size_t place_in_kind = 0;
};

struct Buckets {
  std::atomic<KeyedSlot*>& For(KindAndId name) {
    return heads[static_cast<std::size_t>((name.id + name.kind * 0xD6E8FEB86659FD93U) * 0x9E3779B97F4A7C15U >>
                                          (64 - bits))];
  }

  int bits;
  std::vector<std::atomic<KeyedSlot*>> heads = std::vector<std::atomic<KeyedSlot*>>(std::size_t{1} << bits);
};

struct Table {
  std::deque<KeyedSlot> slots;
  std::vector<KeyedSlot*> free;
  std::map<std::uint32_t, std::vector<KeyedSlot*>> by_kind;  // Only the kinds that have a machine.
  std::deque<Buckets> generations;  // Outgrown bucket arrays are kept, since another thread may be reading one.
};

std::atomic<Buckets*> g_buckets{nullptr};
std::uint32_t g_resimulations = 0;
thread_local char t_this_thread;

Table& TheTable() {
  static auto* const table = new Table;
  return *table;
}

STATESCOPE_INLINE KeyedSlot* Find(KindAndId name) {
  Buckets* const buckets = g_buckets.load(std::memory_order_acquire);
  KeyedSlot* slot = buckets != nullptr ? buckets->For(name).load(std::memory_order_acquire) : nullptr;
  while (slot != nullptr && !slot->Is(name)) slot = slot->next.load(std::memory_order_acquire);
  return slot;
}

void Link(KeyedSlot& slot, Buckets& buckets) {
  std::atomic<KeyedSlot*>& head = buckets.For({slot.kind, slot.id});
  slot.next.store(head, std::memory_order_release);
  head.store(&slot, std::memory_order_release);
}

void Insert(KindAndId name, const KeyedMachine& machine) {
  Table& table = TheTable();
  if (table.generations.empty() ||
      (table.free.empty() && table.slots.size() == table.generations.back().heads.size())) {
    Buckets& larger =
        table.generations.emplace_back(Buckets{table.generations.empty() ? 6 : table.generations.back().bits + 1});
    for (KeyedSlot& slot : table.slots) Link(slot, larger);
    g_buckets.store(&larger, std::memory_order_release);
  }
  if (table.free.empty()) table.free.push_back(&table.slots.emplace_back());
  KeyedSlot& slot = *table.free.back();
  table.free.pop_back();
  slot.machine = machine;
  slot.key = KeyOf(machine.handle.stamp);
  std::vector<KeyedSlot*>& peers = table.by_kind[name.kind];
  slot.place_in_kind = peers.size();
  peers.push_back(&slot);
  slot.id.store(name.id, std::memory_order_relaxed);
  slot.kind.store(name.kind, std::memory_order_release);
  Link(slot, table.generations.back());
}

void Remove(KeyedSlot& slot) {
  std::atomic<KeyedSlot*>* link = &TheTable().generations.back().For({slot.kind, slot.id});
  while (*link != &slot) link = &link->load()->next;
  link->store(slot.next, std::memory_order_release);
  std::vector<KeyedSlot*>& peers = TheTable().by_kind[slot.kind];
  peers.back()->place_in_kind = slot.place_in_kind;
  peers[slot.place_in_kind] = peers.back();
  peers.pop_back();
  if (peers.empty()) TheTable().by_kind.erase(slot.kind);
  slot.kind.store(0, std::memory_order_release);
  TheTable().free.push_back(&slot);
}

// The caller may remove slots as it goes. Free ones are never visited, since a past crowd may have left very many.
std::vector<KeyedSlot*> SlotsInUse() {
  std::vector<KeyedSlot*> slots;
  for (const auto& [kind, peers] : TheTable().by_kind) slots.insert(slots.end(), peers.begin(), peers.end());
  return slots;
}

}  // namespace

KeyedUse::KeyedUse(KindAndId name) {
  KeyedSlot* const slot = Find(name);
  if (slot == nullptr) return;
  // The game's OnPause may be called during a use, and begin another.
  if (slot->user.load(std::memory_order_relaxed) != &t_this_thread) {
    for (const void* user = nullptr;
         !slot->user.compare_exchange_strong(user, &t_this_thread, std::memory_order_acquire); user = nullptr)
      std::this_thread::yield();
    m_held = &slot->user;
  }
  if (slot->Is(name)) m_machine = &slot->machine;
}

void KeyedMachines::MarkLoaded(std::uint64_t last_frame) {
  s_loading_until = last_frame;
  ++s_loads;
}
void KeyedMachines::SetResimulating(bool on) { s_resimulation = on ? ++g_resimulations : 0; }
void KeyedMachines::SetSuspended(bool on) { s_is_suspended = on; }

bool KeyedMachines::Has(KindAndId name) { return Find(name) != nullptr; }

std::vector<std::uint64_t> KeyedMachines::IdsOf(std::uint32_t kind) {
  const auto peers = TheTable().by_kind.find(kind);
  if (peers == TheTable().by_kind.end()) return {};
  std::map<MachineKey, std::uint64_t> in_order;
  for (const KeyedSlot* slot : peers->second) in_order[slot->key] = slot->id;
  std::vector<std::uint64_t> ids;
  ids.reserve(in_order.size());
  for (const auto& [key, id] : in_order) ids.push_back(id);
  return ids;
}

void KeyedMachines::Create(LiveReplica& replica, KindAndId name, MachineKey key, TypeId type, std::string_view label) {
  constexpr std::uint64_t kLargestShownId = 99'999'999;  // Larger ones are pointers or hashes.
  replica.Create(key, type, label, name.id <= kLargestShownId ? static_cast<std::uint32_t>(name.id + 1) : 0);
}

void KeyedMachines::Add(KindAndId name, Stamp stamp, bool is_loaded, KeyedOrigin origin) {
  KeyedMachine machine{{stamp}, std::nullopt, Loads() - (is_loaded ? 1 : 0), Resimulation()};
  machine.origin = origin;
  Insert(name, machine);
}

void KeyedMachines::End(KindAndId name, Ended ended) {
  // When too many ends are remembered, the oldest are dropped, and then newer ones if that is not enough. So even in a
  // game that never ends a frame, m_ended holds little more than the most machines that were ever live at once.
  constexpr std::size_t kSpare = 4096;
  m_most_live = std::max(m_most_live, TheTable().slots.size() - TheTable().free.size());
  if (KeyedSlot* const slot = Find(name)) Remove(*slot);
  has_ended_any = true;
  for (const std::uint64_t age : {kLongestResimulation, std::uint64_t{16}, std::uint64_t{1}, std::uint64_t{0}}) {
    if (m_ended.size() <= m_most_live + (age == kLongestResimulation ? 2 * kSpare + m_most_live : kSpare)) break;
    EraseIf(m_ended, [&](const auto& entry) { return entry.second.frame + age <= ended.frame || age == 0; });
  }
  m_ended[name] = ended;
  if (m_rewind_reach) m_ends_in_reach.emplace_back(name, ended);
}

const KeyedMachines::Ended* KeyedMachines::LastEnd(KindAndId name) const {
  const auto found = m_ended.find(name);
  return found != m_ended.end() ? &found->second : nullptr;
}

void KeyedMachines::KeepEndsFrom(std::optional<std::uint64_t> frame) {
  m_rewind_reach = frame;
  while (!m_ends_in_reach.empty() && (!frame || m_ends_in_reach.front().second.frame + kLongestResimulation < *frame))
    m_ends_in_reach.pop_front();
}

void KeyedMachines::GoBack(LiveReplica& replica, std::uint64_t frame) {
  const MachineTable& machines = replica.history.machines;
  const auto rejoin = [&](KeyedMachine& machine) {
    replica.Commit(Record::Of(RecordKind::Rejoin, machine.handle.NextStamp()));
    machine.state.reset();
    machine.loads_seen = Loads();
    machine.resimulation_seen = Resimulation();
  };
  // If an earlier rewind made a forgotten machine again, History dates its birth from that rewind. Its origin still has
  // the real frame.
  const auto was_born = [&](const MachineLog* machine, KeyedOrigin origin) {
    return origin.frame <= frame || (machine != nullptr && FrameOf(machine->born) <= frame);
  };
  for (KeyedSlot* slot : SlotsInUse()) {
    const MachineLog* const machine = machines.ByKey(slot->key);
    if (machine != nullptr && was_born(machine, slot->machine.origin)) {
      rejoin(slot->machine);
    } else {
      replica.Commit(Record::Of(RecordKind::End, slot->machine.handle.NextStamp()));
      Remove(*slot);
    }
  }

  m_ended.clear();
  const bool has_forgotten_any = machines.dropped_machines != 0 || !replica.history.rules.muted.empty();
  for (const auto& [name, ended] : std::exchange(m_ends_in_reach, {})) {
    const MachineKey key = KeyOf(ended.stamp);
    const MachineLog* const machine = machines.ById(IdFor(key));
    if ((machine != nullptr ? machine->IsLive() : !has_forgotten_any) || !was_born(machine, ended.origin)) continue;
    if ((machine != nullptr ? FrameOf(machine->ended) : ended.frame) <= frame || Has(name)) {
      m_ends_in_reach.emplace_back(name, m_ended[name] = ended);
      continue;
    }
    if (machine == nullptr) {
      Create(replica, name, key, ended.origin.type, replica.history.names.Types()[ended.origin.type].name);
      replica.Commit(Record::Of(RecordKind::Remade, key));
    }
    replica.Commit(Record::Of(RecordKind::Hold, ended.stamp, 0, TailOf(IdFor(key))));
    Add(name, ended.stamp, false, ended.origin);
    rejoin(Find(name)->machine);
  }
}

KeyedMachines::Saved KeyedMachines::Save() {
  Saved saved;
  for (const KeyedSlot* slot : SlotsInUse())
    saved.emplace_back(KindAndId{slot->kind, slot->id}, slot->machine).second.loads_seen -= Loads();
  return saved;
}

void KeyedMachines::Restore(const Saved& saved) {
  for (KeyedSlot* slot : SlotsInUse()) Remove(*slot);
  for (auto [name, machine] : saved) {
    machine.loads_seen += Loads();
    Insert(name, machine);
  }
  m_ended.clear();
}

void KeyedMachines::Deactivate() {
  if (!std::exchange(m_is_active, false)) return;
  m_while_inactive = Save();
  Restore({});
}

void KeyedMachines::Activate() {
  if (!std::exchange(m_is_active, true)) Restore(std::exchange(m_while_inactive, {}));
}

void KeyedMachines::AfterFork() {
  for (KeyedSlot& slot : TheTable().slots) slot.user = nullptr;
}

}  // namespace statescope::detail
