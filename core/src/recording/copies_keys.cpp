// The keys that a machine has had. A copy that acts beside its original needs a key of its own, and keeps it if it
// turns out to continue the machine. A double-buffered world does that in every frame.
#include <algorithm>

#include "recording/copies.hpp"
#include "recording/live_replica.hpp"

namespace statescope::detail {

namespace {

// This needs no construction, so that machines work before main.
std::uint64_t g_last_key = 0;

}  // namespace

MachineKey NewKeys(std::uint64_t count) {
  if (count >= kMovedFrom - g_last_key) return MachineKey::Null;
  return MachineKey{std::exchange(g_last_key, g_last_key + count) + 1};
}

MachineId Copies::IdOf(MachineKey key) const {
  const auto after = m_key_blocks.upper_bound(FirstStamp(key));
  if (after == m_key_blocks.begin() || m_replica.history.machines.ById(IdFor(key)) != nullptr) return IdFor(key);
  const KeyBlock& block = std::prev(after)->second;
  return FirstStamp(key) < block.end ? block.machine : IdFor(key);
}

MachineKey Copies::KeyForCopyOf(const MachineLog& machine) {
  constexpr std::uint64_t kSmallestBlock = 64;
  const auto found = m_successions.find(machine.id);
  if (found == m_successions.end()) return NewKeys();
  Succession& succession = found->second;
  if (succession.next_key == succession.end_key) {
    succession.block_size = std::max(kSmallestBlock, 2 * succession.block_size);
    const MachineKey first = NewKeys(succession.block_size);
    if (first == MachineKey::Null) return first;
    succession.next_key = FirstStamp(first);
    succession.end_key = succession.next_key + succession.block_size;
    m_key_blocks[succession.next_key] = {succession.end_key, machine.id};
  }
  return MachineKey{succession.next_key++};
}

// A machine counts as double-buffered if copies have taken it over several times in quick succession, most recently in
// a frame that has just passed.
bool Copies::IsDoubleBuffered(const MachineLog& machine) const {
  constexpr std::uint64_t kFewestInARow = 3;
  const auto found = m_successions.find(machine.id);
  return found != m_successions.end() && found->second.in_a_row >= kFewestInARow &&
         found->second.last_frame != m_frames && m_frames - found->second.last_frame <= kQuickFrames &&
         IdFor(machine.status.key) != machine.id;
}

void Copies::NoteSuccession(MachineId machine, MachineKey key, std::uint64_t frame) {
  Succession& succession = m_successions[machine];
  succession.in_a_row = frame - succession.last_frame <= kQuickFrames ? succession.in_a_row + 1 : 1;
  succession.last_frame = frame;
  if (IdOf(key) != machine) m_key_blocks.insert({FirstStamp(key), {FirstStamp(key) + 1, machine}});
  if (m_key_blocks.size() > 2 * m_blocks_when_tidied + 1024) ForgetDroppedMachines();
}

void Copies::ForgetDroppedMachines() {
  for (auto block = m_key_blocks.begin(); block != m_key_blocks.end();) {
    const bool is_dropped = m_replica.history.machines.ById(block->second.machine) == nullptr;
    if (is_dropped) m_successions.erase(block->second.machine);
    block = is_dropped ? m_key_blocks.erase(block) : std::next(block);
  }
  m_blocks_when_tidied = m_key_blocks.size();
}

void Copies::ResolveLink(RingSlot* slot) const {
  const Record record = Record::At(slot);
  const bool has_link =
      record.Kind() == RecordKind::LinkedNote || record.Kind() == RecordKind::Parent ||
      (record.Kind() == RecordKind::Watch && static_cast<ValueKind>(record.Argument() & 0xFF) == ValueKind::Link);
  if (m_key_blocks.empty() || !has_link || record.tail.size() < sizeof(Stamp)) return;
  slot[1].stamp = IdOf(MachineKey{slot[1].stamp});
}

}  // namespace statescope::detail
