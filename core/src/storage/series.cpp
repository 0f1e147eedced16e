#include "storage/series.hpp"

#include <algorithm>

namespace statescope::detail {

Moment Series::MomentAt(std::size_t index) const {
  const std::size_t block = (index + m_skipped) / Block::kMostEvents;
  const std::size_t place = (index + m_skipped) % Block::kMostEvents;
  return block == BlockCount() ? m_tail[place].at : BlockAt(block).MomentAt(place);
}

std::size_t Series::CountUntil(Moment moment, std::size_t low, std::size_t high) const {
  // Most questions are about the recent past, and the tail answers those without touching a block.
  const std::size_t packed = std::max<std::size_t>(BlockCount() * Block::kMostEvents, m_skipped) - m_skipped;
  if (low < packed && packed < high && m_tail[0].at <= moment) low = packed + 1;
  while (low < high) {
    const std::size_t middle = low + (high - low) / 2;
    if (MomentAt(middle) <= moment) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

std::pair<std::size_t, std::size_t> Series::AlikeAround(std::size_t index) const {
  const std::size_t block = (index + m_skipped) / Block::kMostEvents;
  if (block == BlockCount() || !BlockAt(block).IsAlikeIn(Event::kKindBits | Event::kSiteBits)) return {index, index};
  const std::size_t end = (block + 1) * Block::kMostEvents - m_skipped;
  return {end - std::min(end, Block::kMostEvents), end - 1};
}

}  // namespace statescope::detail
