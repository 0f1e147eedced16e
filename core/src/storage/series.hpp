// The events of one machine, in order of time: its visits, its marks, or the values of one watch.
//
// This is all that a reader sees of the storage, and nothing here changes it. Behind it, the older events lie in packed
// blocks of 64, and the newest ones in a short plain array, the tail. Only the Store writes either.
#pragma once

#include <algorithm>
#include <utility>

#include "base/assertions.hpp"
#include "base/prefetch.hpp"
#include "storage/block.hpp"

namespace statescope::detail {

// A series' blocks, oldest first, in a ring of pointers that follows this header.
struct BlockList {
  Block*& operator[](std::size_t index) {
    const std::size_t slot = head + index;
    return reinterpret_cast<Block**>(this + 1)[slot < capacity ? slot : slot - capacity];
  }

  std::size_t Bytes() const { return sizeof(BlockList) + capacity * sizeof(void*); }

  std::uint32_t head = 0;
  std::uint32_t count = 0;
  std::size_t capacity = 0;
  std::size_t block_bytes = 0;
};

// The Store keeps the address of each series, so a series cannot be moved.
class Series {
 public:
  // Whether the low bits of each event's data are a text's id.
  enum class Holds { Numbers, Texts };

  explicit Series(Holds holds = Holds::Texts)
      : m_lost(0), m_is_lost_at_most(0), m_rank(0), m_holds_text(holds == Holds::Texts), m_last_lost_site(0) {}
  Series(const Series&) = delete;
  Series& operator=(const Series&) = delete;
  ~Series() = default;

  std::size_t size() const { return BlockCount() * Block::kMostEvents + m_tail_size - m_skipped; }
  bool empty() const { return m_tail_size == 0; }
  STATESCOPE_INLINE Event operator[](std::size_t index) const {
    STATESCOPE_ASSERT(index < size());
    const std::size_t place = index + m_skipped;
    const std::size_t block = place / Block::kMostEvents;
    return block == BlockCount() ? m_tail[place % Block::kMostEvents] : BlockAt(block)[place % Block::kMostEvents];
  }
  // That event's moment, which is quicker to unpack than the whole event.
  Moment MomentAt(std::size_t index) const;
  Event back() const {
    STATESCOPE_ASSERT(!empty());
    return m_tail[m_tail_size - 1];
  }

  // How many events are not later than `moment`.
  std::size_t CountUntil(Moment moment) const {
    return empty() || back().at <= moment ? size() : CountUntil(moment, 0, size());
  }
  // The same, where the answer is known to lie from `low` to `high`.
  std::size_t CountUntil(Moment moment, std::size_t low, std::size_t high) const;
  std::size_t CountBefore(Moment moment) const { return moment == 0 ? 0 : CountUntil(moment - 1); }

  // Returns the first and last index of a run of events around `index` that share its site and kind. The run may not be
  // the longest such. It lets a reader skip a whole block of repeats without unpacking it.
  std::pair<std::size_t, std::size_t> AlikeAround(std::size_t index) const;

  // Where its next event will be written, for a prefetch.
  const void* NextPlace() const { return m_tail + m_tail_size; }
  // Asks the processor for the last few events, which a reader is about to look at.
  STATESCOPE_INLINE void PrefetchLatest() const {
    constexpr std::uint8_t kFew = 5;
    Prefetch(m_tail + m_tail_size - std::min<std::uint8_t>(m_tail_size, 1));
    Prefetch(m_tail + m_tail_size - std::min(m_tail_size, kFew));
    Prefetch(m_blocks);
  }

  bool HoldsText() const { return m_holds_text; }
  // How many events were dropped from the front to stay in the budget.
  std::uint64_t Lost() const { return m_lost; }
  // Whether any of those may have been later than `moment`.
  bool HasGapAfter(Moment moment) const { return m_lost != 0 && (empty() || MomentAt(0) > moment); }
  // Whether Lost() is only an upper limit, because going back may have taken back some of the dropped events.
  bool IsLostAtMost() const { return m_is_lost_at_most; }
  // The site of the event before `index`, even if that one was dropped. It is 0 if that is not known.
  SiteId SiteBefore(std::size_t index) const {
    return index > 0 ? (*this)[index - 1].Where() : static_cast<SiteId>(m_last_lost_site);
  }

 private:
  friend class Checkpoint;
  friend class Store;

  std::size_t BlockCount() const { return m_blocks != nullptr ? m_blocks->count : 0; }
  const Block& BlockAt(std::size_t index) const { return *(*m_blocks)[index]; }

  // The tail is empty only if the whole series is. It has room for a whole block if there are any blocks.
  Event* m_tail = nullptr;
  std::uint8_t m_tail_size = 0;
  std::uint8_t m_tail_capacity = 0;
  std::uint8_t m_skipped = 0;  // How many places at the front of the first block, or else of the tail, are unused.
  std::uint32_t m_place_in_rank = 0;
  BlockList* m_blocks = nullptr;  // Null when the series has no blocks.
  std::uint64_t m_lost : 38;
  std::uint64_t m_is_lost_at_most : 1;
  std::uint64_t m_rank : 8;
  std::uint64_t m_holds_text : 1;
  std::uint64_t m_last_lost_site : 16;
};

}  // namespace statescope::detail
