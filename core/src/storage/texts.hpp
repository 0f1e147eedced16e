// Free text: reasons, notes, values and machines' names. Equal texts are stored once, and freed with their last use.
#pragma once

#include <statescope/detail/config.h>

#include <string>
#include <string_view>

#include "base/assertions.hpp"
#include "storage/event.hpp"
#include "storage/heap.hpp"
#include "storage/paged_vector.hpp"

namespace statescope::detail {

class Texts {
 public:
  Texts() = default;
  Texts(const Texts&) = delete;
  Texts& operator=(const Texts&) = delete;
  ~Texts();

  // Returns the text's id, and adds one use that the caller must release.
  TextId Intern(std::string_view text);
  TextId Find(std::string_view text) const { return m_index[PlaceOf(text, HashOf(text))].id; }
  STATESCOPE_INLINE TextId Retain(TextId id) {
    STATESCOPE_ASSERT(Uses(id) != 0 || id == 0);
    if (id != 0) ++m_entries[id]->uses;
    return id;
  }
  STATESCOPE_INLINE void Release(TextId id, std::uint32_t uses = 1) {
    STATESCOPE_ASSERT(Uses(id) >= uses || id == 0);
    if (id == 0) return;
    m_entries[id]->uses -= uses;
    if (m_entries[id]->uses == 0) Remove(id);
  }
  // Releases the text of each of these events.
  void Release(const Event* first, const Event* end);

  STATESCOPE_INLINE std::string_view operator[](TextId id) const {
    STATESCOPE_ASSERT(id < m_entries.size());
    return m_entries[id] != nullptr ? m_entries[id]->Text() : std::string_view();
  }
  // How many machines have been given this name.
  std::uint32_t& Namesakes(TextId id) {
    STATESCOPE_ASSERT(Uses(id) != 0 || id == 0);
    return m_entries[id]->namesakes;
  }
  std::uint32_t Namesakes(TextId id) const { return m_entries[id]->namesakes; }

  // Moves texts together to free slabs, once the spare memory has grown by that much. This invalidates views of texts.
  void Compact(std::size_t worthwhile_bytes);

  // It is 0 for an id that is free, or was never given out.
  std::uint32_t Uses(TextId id) const {
    return id < m_entries.size() && m_entries[id] != nullptr ? m_entries[id]->uses : 0;
  }
  std::size_t IdCount() const { return m_entries.size(); }
  std::size_t Bytes() const { return m_bytes; }

  // The latest text that was not valid UTF-8. The live replica warns of it, and clears this.
  std::string foreign;

 private:
  // The text's bytes follow this header in memory.
  struct Entry {
    std::string_view Text() const { return {reinterpret_cast<const char*>(this + 1), size}; }

    std::uint32_t size = 0;
    std::uint32_t uses = 0;
    std::uint32_t namesakes = 0;
    std::uint32_t hash = 0;
  };
  // A place in the index. It repeats the hash, because old texts are not in the processor's cache, and a search or a
  // removal then has to read none but its own.
  struct Slot {
    std::uint32_t hash = 0;
    TextId id = 0;
  };

  static std::uint32_t HashOf(std::string_view text) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
  }
  // Wraps a hash, or a place past the end, round to a place in the index.
  std::size_t Wrap(std::size_t place) const { return place & (m_index.size() - 1); }
  // The place of that text, or else the empty one where it would go.
  std::size_t PlaceOf(std::string_view text, std::uint32_t hash) const;
  void GrowIndex();
  TextId NewId();
  void Remove(TextId id);

  Heap m_heap;  // Texts have their own heap, because Compact() must be able to move everything in it.
  PagedVector<Entry*> m_entries{m_heap.New<Entry>()};
  std::size_t m_least_spare = 0;  // The least spare memory that the heap has had since the last compaction.
  PagedVector<TextId> m_free;
  PagedVector<Slot> m_index = PagedVector<Slot>(64);  // It is searched from a text's hash on, and is never full.
  std::size_t m_bytes = 0;
};

}  // namespace statescope::detail
