// Adding events to a series and taking them away. store_budget.cpp decides which series gives way.
#include "storage/store.hpp"

#include <algorithm>

namespace statescope::detail {
namespace {

constexpr std::size_t kPerBlock = Block::kMostEvents;
constexpr std::size_t kShortestTail = 4;
constexpr std::size_t kSmallestList = 64;

std::size_t ListBytes(const BlockList* list) { return list != nullptr ? list->Bytes() : 0; }

// The most memory that packing a full tail into a block can add.
std::size_t BytesToSeal(const BlockList* list) {
  const bool list_grows = list == nullptr || list->count == list->capacity;
  return Heap::Cost(Block::kMostBytes) + (list_grows ? std::max(ListBytes(list), kSmallestList) : 0);
}

}  // namespace

std::size_t Store::BytesOf(const Series& series) {
  const std::size_t tail = series.m_tail_capacity != 0 ? series.m_tail_capacity * sizeof(Event) + sizeof(void*) : 0;
  return tail + (series.m_blocks != nullptr ? ListBytes(series.m_blocks) + series.m_blocks->block_bytes : 0);
}

void Store::PushToFull(Series& series, Event event) {
  const std::size_t capacity = series.m_tail_capacity;
  // When many small series fill the budget, every event comes here, so this case takes a short cut.
  if (capacity != 0 && capacity < kPerBlock && series.m_skipped == 0 && m_top_rank <= series.m_rank + 4U &&
      Bytes() + capacity * sizeof(Event) > m_budget)
    return ReplaceOldest(series, event);
  if (capacity == kPerBlock) {
    const bool has_room = MakeRoom(BytesToSeal(series.m_blocks), RankFor(kPerBlock * sizeof(Event) + sizeof(void*)));
    const bool has_blocks = series.m_blocks != nullptr;
    // If no larger series can give way, this one drops its oldest block to make room for the new one.
    if (!has_room && has_blocks) DropOldest(series, kPerBlock - series.m_skipped);
    if (has_room || has_blocks) Seal(series);
  } else if (capacity == 0) {
    MakeRoom(kShortestTail * sizeof(Event) + sizeof(void*), 0);
    ResizeTail(series, kShortestTail);
  } else if (MakeRoom(capacity * sizeof(Event), RankFor(2 * capacity * sizeof(Event) + sizeof(void*)))) {
    ResizeTail(series, 2 * capacity);
  }
  // A tail that may not grow first uses the places that it skipped, and only then drops events.
  if (series.m_tail_size == series.m_tail_capacity && series.m_skipped != 0) CloseUpTail(series, series.m_skipped);
  if (series.m_tail_size == series.m_tail_capacity) DropOldest(series, (series.size() + 7) / 8);
  series.m_tail[series.m_tail_size++] = event;
}

// Drops the oldest event and appends the new one. The series must have a full tail and no blocks.
STATESCOPE_INLINE void Store::ReplaceOldest(Series& series, Event event) {
  Event* const tail = series.m_tail;
  const Event oldest = tail[0];
  for (std::size_t i = 1; i < series.m_tail_size; ++i) tail[i - 1] = tail[i];
  tail[series.m_tail_size - 1] = event;
  SetLost(series, series.Lost() + 1, series.HoldsText() ? oldest.Where() : SiteId{0});
  if (series.HoldsText()) texts.Release(oldest.Text());
}

void Store::ResizeTail(Series& series, std::size_t capacity) {
  STATESCOPE_ASSERT(series.m_blocks == nullptr && series.size() <= capacity);
  const std::size_t bytes_before = BytesOf(series);
  const std::size_t count = series.size();
  // Each series starts its first block at a different offset. Otherwise machines that change state together would all
  // pack their blocks in one frame, and their tails would compete for the same few cache lines. In a full store a
  // shorter tail gets a small offset too, so that a new crowd does not make room for all its tails in one frame.
  const bool is_crowding =
      capacity > series.m_tail_capacity && capacity > 2 * kShortestTail && Bytes() > m_budget - m_budget / 16;
  const std::size_t offsets = capacity == kPerBlock ? capacity - count : is_crowding ? capacity / 4 : 1;
  const std::size_t skipped = offsets > 1 ? m_stagger++ % offsets : 0;
  auto* const tail = capacity != 0 ? static_cast<Event*>(m_events.Take(capacity * sizeof(Event))) : nullptr;
  if (count != 0) {
    std::fill_n(tail, skipped, series[0]);
    std::copy_n(series.m_tail + series.m_skipped, count, tail + skipped);
  }
  if (series.m_tail != nullptr) m_events.GiveBack(series.m_tail, series.m_tail_capacity * sizeof(Event));
  series.m_tail = tail;
  series.m_skipped = static_cast<std::uint8_t>(skipped);
  series.m_tail_size = static_cast<std::uint8_t>(skipped + count);
  series.m_tail_capacity = static_cast<std::uint8_t>(capacity);
  Recount(series, bytes_before);
}

void Store::ResizeList(Series& series, std::size_t bytes) {
  BlockList* const old = series.m_blocks;
  BlockList* const list = bytes != 0 ? new (m_events.Take(bytes)) BlockList : nullptr;
  if (list != nullptr) list->capacity = (bytes - sizeof *list) / sizeof(void*);
  if (list != nullptr && old != nullptr) {
    for (; list->count < old->count; ++list->count) (*list)[list->count] = (*old)[list->count];
    list->block_bytes = old->block_bytes;
  }
  if (old != nullptr) m_events.GiveBack(old, old->Bytes());
  series.m_blocks = list;
}

Block* Store::Pack(BlockList& list, const Event* events) {
  const Block header(events, kPerBlock);
  void* const memory = m_events.Take(header.Bytes());
  header.Write(events, memory);
  list.block_bytes += Heap::Cost(header.Bytes());
  ++m_block_count;
  return static_cast<Block*>(memory);
}

void Store::FreeBlock(BlockList& list, Block* block) {
  const std::size_t bytes = Heap::Cost(block->Bytes());
  list.block_bytes -= bytes;
  --m_block_count;
  if (!IsLeased()) return m_events.GiveBack(block, bytes);
  m_leased_blocks.push_back(block);
  m_leased_bytes += bytes;
  if (m_leased_bytes > m_budget / 8) EndLease();
}

void Store::Seal(Series& series) {
  const std::size_t bytes_before = BytesOf(series);
  if (series.m_blocks == nullptr || series.m_blocks->count == series.m_blocks->capacity)
    ResizeList(series, std::max(2 * ListBytes(series.m_blocks), kSmallestList));
  BlockList& list = *series.m_blocks;
  list[list.count++] = Pack(list, series.m_tail);
  series.m_tail_size = 0;
  Recount(series, bytes_before);
}

void Store::Unseal(Series& series) {
  const std::size_t bytes_before = BytesOf(series);
  BlockList& list = *series.m_blocks;
  Block* const last = list[--list.count];
  last->Unpack(series.m_tail);
  series.m_tail_size = kPerBlock;
  FreeBlock(list, last);
  if (list.count == 0) ResizeList(series, 0);
  Recount(series, bytes_before);
}

Event Store::Pop(Series& series) {
  const Event event = series.back();
  if (--series.m_tail_size == 0 && series.m_blocks != nullptr) Unseal(series);
  if (series.m_blocks == nullptr && series.m_tail_size == series.m_skipped) series.m_tail_size = series.m_skipped = 0;
  return event;
}

void Store::Insert(Series& series, Event event) {
  std::vector<Event> later;
  while (!series.empty() && series.back().at > event.at) later.push_back(Pop(series));
  Push(series, event);
  for (; !later.empty(); later.pop_back()) Push(series, later.back());
}

void Store::Change(Series& series, std::size_t first, const std::function<Event(Event)>& change) {
  const std::size_t bytes_before = BytesOf(series);
  const std::size_t packed = series.BlockCount() * kPerBlock;
  std::size_t place = first + series.m_skipped;
  for (; place < packed; place += kPerBlock - place % kPerBlock) {
    BlockList& list = *series.m_blocks;
    Block*& block = list[place / kPerBlock];
    Event events[kPerBlock];
    block->Unpack(events);
    std::transform(events + place % kPerBlock, events + kPerBlock, events + place % kPerBlock, change);
    FreeBlock(list, std::exchange(block, Pack(list, events)));
  }
  for (place -= packed; place < series.m_tail_size; ++place) series.m_tail[place] = change(series.m_tail[place]);
  Recount(series, bytes_before);
}

void Store::DropFrom(Series& series, Moment moment) {
  if (series.Lost() != 0 && (series.empty() || series.MomentAt(0) >= moment)) {
    SetLost(series, series.Lost(), 0);
    SetLostAtMost(series);
  }
  while (!series.empty() && series.back().at >= moment) {
    const Event dropped = Pop(series);
    if (series.HoldsText()) texts.Release(dropped.Text());
  }
}

// Releases the texts of the first `count` events.
void Store::ReleaseTexts(const Series& series, std::size_t count) {
  const std::size_t end = series.m_skipped + count;
  for (std::size_t place = series.m_skipped; place < end;) {
    const std::size_t block = place / kPerBlock;
    const std::size_t stop = std::min(end, (block + 1) * kPerBlock);
    const bool is_packed = block < series.BlockCount();
    if (is_packed && series.BlockAt(block).IsAlikeIn(Event::kLastText)) {
      texts.Release(series.BlockAt(block)[0].Text(), static_cast<std::uint32_t>(stop - place));
      place = stop;
      continue;
    }
    Event unpacked[kPerBlock];
    if (is_packed) series.BlockAt(block).Unpack(unpacked);
    const Event* const first = (is_packed ? unpacked : series.m_tail) + place % kPerBlock;
    texts.Release(first, first + (stop - place));
    place = stop;
  }
}

void Store::DropOldest(Series& series, std::size_t count) {
  STATESCOPE_ASSERT(count != 0 && count <= series.size());
  SetLost(series, series.Lost() + count, series.HoldsText() ? series[count - 1].Where() : SiteId{0});
  if (series.HoldsText()) ReleaseTexts(series, count);
  std::size_t skipped = series.m_skipped + count;
  if (series.m_blocks != nullptr) {
    const std::size_t bytes_before = BytesOf(series);
    BlockList& list = *series.m_blocks;
    for (; skipped >= kPerBlock && list.count != 0; skipped -= kPerBlock, --list.count) {
      FreeBlock(list, list[0]);
      list.head = list.head + 1 != list.capacity ? list.head + 1 : 0;
    }
    if (list.count <= list.capacity / 4)
      ResizeList(series, list.count != 0 ? std::max(ListBytes(&list) / 2, kSmallestList) : 0);
    Recount(series, bytes_before);
  }
  if (series.m_blocks == nullptr) return CloseUpTail(series, skipped);
  series.m_skipped = static_cast<std::uint8_t>(skipped);
}

// Removes that many places from the front of a series that has no blocks.
void Store::CloseUpTail(Series& series, std::size_t places) {
  std::copy(series.m_tail + places, series.m_tail + series.m_tail_size, series.m_tail);
  series.m_tail_size = static_cast<std::uint8_t>(series.m_tail_size - places);
  series.m_skipped = 0;
}

void Store::Clear(Series& series) {
  const std::uint64_t lost = series.Lost();
  const SiteId last_lost_site = series.SiteBefore(0);
  if (!series.empty()) DropOldest(series, series.size());
  SetLost(series, lost, last_lost_site);
  ResizeTail(series, 0);
}

void Store::Merge(Series& target, Series& source) {
  std::vector<Event> newest_first;
  while (!source.empty()) {
    const bool target_is_newer = !target.empty() && target.back().at > source.back().at;
    newest_first.push_back(Pop(target_is_newer ? target : source));
  }
  for (; !newest_first.empty(); newest_first.pop_back()) Push(target, newest_first.back());
}

TextId Store::KeepText(std::string_view text) {
  if (Bytes() <= m_budget) return texts.Intern(text);
  if (const TextId known = texts.Find(text)) return texts.Retain(known);
  // Live machines alone may fill the budget. Texts may always take a sixteenth of it, so that reasons still show.
  const bool has_room = Trim() || texts.Bytes() < m_budget / 16;
  return texts.Intern(has_room ? text : "(text dropped: over the memory budget)");
}

}  // namespace statescope::detail
