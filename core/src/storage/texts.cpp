#include "storage/texts.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "base/strings.hpp"

namespace statescope::detail {
namespace {

// What one id costs in the list of entries and the list of free ids, which never shrink and may have grown to twice the
// size that they need.
constexpr std::size_t kIdBytes = 2 * (sizeof(void*) + sizeof(TextId));

}  // namespace

Texts::~Texts() {
  for (Entry* entry : m_entries) {
    if (entry != nullptr) m_heap.GiveBack(entry, sizeof(Entry) + entry->size);
  }
}

std::size_t Texts::PlaceOf(std::string_view text, std::uint32_t hash) const {
  const auto holds_another = [&](Slot slot) { return slot.id != 0 && (slot.hash != hash || (*this)[slot.id] != text); };
  std::size_t place = Wrap(hash);
  while (holds_another(m_index[place])) place = Wrap(place + 1);
  return place;
}

TextId Texts::Intern(std::string_view text) {
  text = Cut(text);
  if (text.empty()) return 0;
  if (m_entries.size() > m_index.size() / 4 * 3) GrowIndex();
  const std::uint32_t hash = HashOf(text);
  Slot& slot = m_index[PlaceOf(text, hash)];
  if (slot.id != 0) return Retain(slot.id);
  const TextId id = NewId();
  if (id == 0) return 0;
  slot = {hash, id};
  m_entries[id] =
      new (m_heap.Take(sizeof(Entry) + text.size())) Entry{static_cast<std::uint32_t>(text.size()), 1, 0, hash};
  text.copy(reinterpret_cast<char*>(m_entries[id] + 1), text.size());
  m_bytes += Heap::Cost(sizeof(Entry) + text.size());
  if (!IsUtf8(text)) foreign = text;
  return id;
}

// Old texts are no longer in the processor's cache. Asking for them all first lets the waits for memory overlap.
void Texts::Release(const Event* first, const Event* end) {
  for (const Event* event = first; event != end; ++event) Prefetch(m_entries[event->Text()]);
  for (const Event* event = first; event != end; ++event) {
    if (Uses(event->Text()) == 1) Prefetch(&m_index[Wrap(m_entries[event->Text()]->hash)]);
  }
  for (const Event* event = first; event != end; ++event) Release(event->Text());
}

void Texts::Compact(std::size_t worthwhile_bytes) {
  m_least_spare = std::min(m_least_spare, m_heap.SpareBytes());
  if (m_heap.SpareBytes() - m_least_spare < worthwhile_bytes) return;
  for (Entry*& entry : m_entries) {
    if (entry != nullptr) entry = m_heap.Lower(entry, sizeof(Entry) + entry->size);
  }
  m_least_spare = m_heap.SpareBytes();
}

TextId Texts::NewId() {
  if (!m_free.empty()) {
    const TextId id = m_free.back();
    m_free.pop_back();
    return id;
  }
  if (m_entries.size() > Event::kLastText) return 0;
  m_entries.push_back(nullptr);
  m_bytes += kIdBytes;
  return static_cast<TextId>(m_entries.size() - 1);
}

void Texts::GrowIndex() {
  m_bytes += m_index.size() * sizeof(Slot);
  for (const Slot slot : std::exchange(m_index, PagedVector<Slot>(2 * m_index.size()))) {
    std::size_t place = Wrap(slot.hash);
    while (slot.id != 0 && m_index[place].id != 0) place = Wrap(place + 1);
    if (slot.id != 0) m_index[place] = slot;
  }
}

void Texts::Remove(TextId id) {
  Entry* const entry = std::exchange(m_entries[id], nullptr);
  std::size_t hole = Wrap(entry->hash);
  while (m_index[hole].id != id) hole = Wrap(hole + 1);
  // A search stops at an empty place, so each later text whose search passes the hole moves back into it.
  for (std::size_t place = Wrap(hole + 1); m_index[place].id != 0; place = Wrap(place + 1)) {
    if (Wrap(place - m_index[place].hash) >= Wrap(place - hole)) m_index[std::exchange(hole, place)] = m_index[place];
  }
  m_index[hole] = {};
  m_bytes -= Heap::Cost(sizeof(Entry) + entry->size);
  m_heap.GiveBack(entry, sizeof(Entry) + entry->size);
  m_free.push_back(id);
}

}  // namespace statescope::detail
