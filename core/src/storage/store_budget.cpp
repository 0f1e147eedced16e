// Keeps the store within its budget, and keeps the process's real memory close to what the store counts.
#include <algorithm>

#include "base/bytes.hpp"
#include "storage/store.hpp"

namespace statescope::detail {

std::size_t Store::RankFor(std::size_t bytes) {
  if (bytes == 0) return 0;
  const unsigned width = BitWidth(bytes);
  return std::min<std::size_t>(4 * (width - 6) + (bytes >> (width - 3)) % 4, kRanks - 1);
}

void Store::Recount(Series& series, std::size_t bytes_before) {
  const std::size_t bytes = BytesOf(series);
  m_bytes += bytes - bytes_before;
  const std::size_t rank = RankFor(bytes);
  if (rank == series.m_rank) return;
  if (series.m_rank != 0) {
    PagedVector<Series*>& peers = m_ranks[series.m_rank];
    peers.back()->m_place_in_rank = series.m_place_in_rank;
    peers[series.m_place_in_rank] = peers.back();
    peers.pop_back();
    if (peers.capacity() > 4 * peers.size() + 64) peers.shrink_to_fit();
  }
  series.m_rank = rank & 0xFF;
  series.m_place_in_rank = static_cast<std::uint32_t>(m_ranks[rank].size());
  if (rank != 0) m_ranks[rank].push_back(&series);
  m_top_rank = std::max(m_top_rank, rank);
  while (m_top_rank != 0 && m_ranks[m_top_rank].empty()) --m_top_rank;
}

bool Store::MakeRoom(std::size_t extra, std::size_t rank) {
  constexpr std::size_t kRankOfShortest = 4;
  constexpr std::size_t kMovesPerDrop = 8;
  if (Bytes() + extra <= m_budget) return true;
  if (m_top_rank <= std::max(rank, kRankOfShortest)) return false;
  std::size_t drops = 0;
  for (; Bytes() + extra > m_budget && m_top_rank > std::max(rank, kRankOfShortest); ++drops) {
    Series& largest = *m_ranks[m_top_rank].back();
    if (largest.m_blocks != nullptr) {
      DropOldest(largest, Block::kMostEvents - largest.m_skipped);
      continue;
    }
    const std::size_t half = largest.m_tail_capacity / 2U;
    if (largest.size() > half) DropOldest(largest, largest.size() - half);
    ResizeTail(largest, half);
  }
  Defragment(kMovesPerDrop * drops);
  return Bytes() + extra <= m_budget;
}

void Store::Tidy() {
  constexpr std::size_t kMovesPerTidy = 256;
  if (!IsLeased()) FreeLeasedBlocks();
  Trim();
  Defragment(kMovesPerTidy);
  texts.Compact(m_budget / 16);
}

// Dropped blocks leave holes that only another block of their size can fill. Once those add up, a sweep moves
// everything into the lowest holes, so that whole slabs empty and go back to the OS. A full History has too many blocks
// to move in one frame, so each call goes on from the last. Series may change places meanwhile, which only leaves a few
// unmoved.
void Store::Defragment(std::size_t moves) {
  constexpr std::size_t kLeastWorthwhile = 512 << 10;
  m_least_spare = std::min(m_least_spare, m_events.SpareBytes());
  const std::size_t worthwhile = std::max(m_budget / (IsLeased() ? 8 : 16), kLeastWorthwhile);
  const bool is_due = m_events.SpareBytes() - m_least_spare >= worthwhile;
  if (!is_due && (m_sweep.rank == 0 || IsLeased())) return;
  if (IsLeased() || !m_leased_blocks.empty()) EndLease();
  if (m_sweep.rank == 0) m_sweep = {m_top_rank, 0, 0};
  while (moves != 0 && m_sweep.rank != 0) {
    const PagedVector<Series*>& peers = m_ranks[m_sweep.rank];
    if (m_sweep.place >= peers.size()) {
      m_sweep = {m_sweep.rank - 1, 0, 0};
      continue;
    }
    --moves;
    Series& series = *peers[m_sweep.place];
    if (m_sweep.block < series.BlockCount()) {
      Block*& block = (*series.m_blocks)[m_sweep.block++];
      block = m_events.Lower(block, block->Bytes());
      continue;
    }
    series.m_tail = m_events.Lower(series.m_tail, series.m_tail_capacity * sizeof(Event));
    if (series.m_blocks != nullptr) series.m_blocks = m_events.Lower(series.m_blocks, series.m_blocks->Bytes());
    m_sweep = {m_sweep.rank, m_sweep.place + 1, 0};
  }
  if (m_sweep.rank == 0) m_least_spare = m_events.SpareBytes();
}

void Store::EndLease() {
  *std::exchange(m_lease, std::make_shared<bool>(true)) = false;
  FreeLeasedBlocks();
}

void Store::FreeLeasedBlocks() {
  for (Block* block : std::exchange(m_leased_blocks, {})) m_events.GiveBack(block, block->Bytes());
  m_leased_bytes = 0;
}

}  // namespace statescope::detail
