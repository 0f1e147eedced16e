#include "storage/texts.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "base/strings.hpp"

namespace statescope::detail {
namespace {

// What one id costs in the three tables, which never shrink and may have grown to twice the size that they need.
constexpr std::size_t kIdBytes = 2 * (sizeof(void*) + 2 * sizeof(TextId));

}  // namespace

Texts::~Texts() {
  for (Entry* entry : m_entries) {
    if (entry != nullptr) m_heap.GiveBack(entry, sizeof(Entry) + entry->size);
  }
}

TextId Texts::Find(std::string_view text) const {
  TextId id = m_buckets[BucketOf(text)];
  while (id != 0 && m_entries[id]->Text() != text) id = m_entries[id]->next_in_bucket;
  return id;
}

TextId Texts::Intern(std::string_view text) {
  text = Cut(text);
  if (text.empty()) return 0;
  if (const TextId known = Find(text)) return Retain(known);
  const TextId id = NewId();
  if (id == 0) return 0;
  auto* const entry = new (m_heap.Take(sizeof(Entry) + text.size())) Entry{static_cast<std::uint32_t>(text.size()), 1};
  text.copy(reinterpret_cast<char*>(entry + 1), text.size());
  m_entries[id] = entry;
  Link(id);
  m_bytes += Heap::Cost(sizeof(Entry) + text.size());
  if (!IsUtf8(text)) foreign = text;
  return id;
}

// Old texts are no longer in the processor's cache. Asking for them all first lets the waits for memory overlap.
void Texts::Release(const Event* first, const Event* end) {
  for (const Event* event = first; event != end; ++event) Prefetch(m_entries[event->Text()]);
  for (const Event* event = first; event != end; ++event) {
    if (Uses(event->Text()) == 1) Prefetch(&m_buckets[BucketOf((*this)[event->Text()])]);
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
  if (m_entries.size() == m_buckets.size()) {
    m_buckets.assign(2 * m_buckets.size(), 0);
    for (TextId id = 1; id < m_entries.size(); ++id) Link(id);
  }
  m_entries.push_back(nullptr);
  m_bytes += kIdBytes;
  return static_cast<TextId>(m_entries.size() - 1);
}

void Texts::Remove(TextId id) {
  Entry* const entry = std::exchange(m_entries[id], nullptr);
  TextId* link = &m_buckets[BucketOf(entry->Text())];
  while (*link != id) link = &m_entries[*link]->next_in_bucket;
  *link = entry->next_in_bucket;
  m_bytes -= Heap::Cost(sizeof(Entry) + entry->size);
  m_heap.GiveBack(entry, sizeof(Entry) + entry->size);
  m_free.push_back(id);
}

}  // namespace statescope::detail
