// The Store holds History's events and texts within the memory budget. It is the only writer of a Series.
//
// An event is first put in its series' tail, a plain array that is cheap to append to. A tail doubles until it holds 64
// events, and each time that it fills after that, it is packed into a block. When the budget is full, the series that
// takes the most memory loses its oldest events. So a flapping door cannot push out a quiet boss, and every series
// keeps at least its last four events.
//
// Texts are counted by use, and each stored event owns one use of its text. Bytes() is always the sum of the texts, of
// BytesOf() each series, and of what has been charged. Any call that adds an event may drop or move the events of any
// series, so do not keep an index across such a call.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "storage/series.hpp"
#include "storage/texts.hpp"

namespace statescope::detail {

class Store {
 public:
  explicit Store(std::size_t budget) : m_budget(budget) {}
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() { FreeLeasedBlocks(); }

  // The series takes over the caller's use of the event's text.
  STATESCOPE_INLINE void Push(Series& series, Event event) {
    if (STATESCOPE_RARELY(series.m_tail_size == series.m_tail_capacity)) return PushToFull(series, event);
    series.m_tail[series.m_tail_size++] = event;
  }
  // The caller takes over the use of the event's text.
  Event Pop(Series& series);
  // As Push, but the event goes to its place in time. That is cheap only if few events are later.
  void Insert(Series& series, Event event);
  // Puts `change(event)` in place of each event from `first` on. It must leave the text and the moment as they are.
  void Change(Series& series, std::size_t first, const std::function<Event(Event)>& change);
  void DropFrom(Series& series, Moment moment);
  void DropOldest(Series& series, std::size_t count);
  void Clear(Series& series);
  // Moves every event of `source` to its place in time.
  void Merge(Series& target, Series& source);
  static void SetLost(Series& series, std::uint64_t count, SiteId last_site) {
    series.m_lost = count & ((std::uint64_t{1} << 38) - 1);
    series.m_last_lost_site = last_site;
  }
  static void SetLostAtMost(Series& series) { series.m_is_lost_at_most = true; }

  // As Texts::Intern, but within the budget.
  TextId Keep(std::string_view text) { return text.empty() ? 0 : KeepText(text); }

  // Counts memory that is held elsewhere against the budget. A negative amount gives it back.
  void Charge(std::ptrdiff_t bytes) {
    m_bytes += static_cast<std::size_t>(bytes);
    m_charged += bytes;
  }
  // Shrinks the largest series until the store is within its budget, and returns whether it got there.
  bool Trim() { return Bytes() <= m_budget || MakeRoom(0, 0); }
  // Trims, and gives spare memory back to the OS. Texts may move, so nothing may hold a view of one during the call.
  void Tidy();

  // Keeps every block at its address, even one that its series drops, for as long as the caller holds the result. The
  // store ends the lease, and sets the bool to false, to defragment or if dropped blocks pass an eighth of the budget.
  std::shared_ptr<const bool> LeaseBlocks() const { return m_lease; }

  std::size_t Bytes() const { return m_bytes + texts.Bytes(); }
  static std::size_t BytesOf(const Series& series);
  std::size_t BlockCount() const { return m_block_count; }
  std::ptrdiff_t Charged() const { return m_charged; }
  std::size_t Budget() const { return m_budget; }

  Heap heap;
  Texts texts;

 private:
  // Series are ranked by the memory that they take, to find the largest quickly. Four ranks make a doubling.
  static constexpr std::size_t kRanks = 160;

  // store.cpp
  void PushToFull(Series& series, Event event);
  STATESCOPE_INLINE void ReplaceOldest(Series& series, Event event);
  void Seal(Series& series);
  void Unseal(Series& series);
  void ResizeTail(Series& series, std::size_t capacity);
  static void CloseUpTail(Series& series, std::size_t places);
  void ResizeList(Series& series, std::size_t bytes);
  Block* Pack(BlockList& list, const Event* events);
  void FreeBlock(BlockList& list, Block* block);
  void ReleaseTexts(const Series& series, std::size_t count);
  TextId KeepText(std::string_view text);

  // store_budget.cpp
  static std::size_t RankFor(std::size_t bytes);
  // Updates the byte count and the series' rank. Call it after each change to the memory that a series takes.
  void Recount(Series& series, std::size_t bytes_before);
  // Shrinks the series above that rank until `extra` more bytes fit, and returns whether they do.
  bool MakeRoom(std::size_t extra, std::size_t rank);
  void Defragment(std::size_t moves);
  bool IsLeased() const { return m_lease.use_count() > 1; }
  void EndLease();
  void FreeLeasedBlocks();

  std::size_t m_budget;
  std::size_t m_bytes = 0;
  std::ptrdiff_t m_charged = 0;
  Heap m_events;  // Holds the tails, blocks and block lists, all of which Defragment() may move.
  std::size_t m_least_spare = 0;
  struct Sweep {
    std::size_t rank = 0;  // It is 0 unless Defragment() is under way.
    std::size_t place = 0;
    std::size_t block = 0;
  } m_sweep;
  std::size_t m_block_count = 0;
  std::array<PagedVector<Series*>, kRanks> m_ranks;
  std::size_t m_top_rank = 0;
  std::size_t m_stagger = 0;
  std::shared_ptr<bool> m_lease = std::make_shared<bool>(true);
  PagedVector<Block*> m_leased_blocks;  // Blocks that their series have dropped, and that only the lease keeps.
  std::size_t m_leased_bytes = 0;
};

}  // namespace statescope::detail
