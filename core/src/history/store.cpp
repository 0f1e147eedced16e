#include "history/store.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace statescope::detail {
namespace {

constexpr std::uint32_t kLongSeries = 32;

// Short series grow fast, to save reallocations; long ones slowly, to waste little of the budget.
constexpr auto kCapacities = [] {
  std::array<std::uint32_t, 80> capacities{0, 4};
  for (std::size_t i = 2; i < capacities.size(); ++i) {
    const std::uint32_t last = capacities[i - 1];
    capacities[i] = last + (last < kLongSeries ? last : last / 4);
  }
  return capacities;
}();

// With the allocator's header and the entry in its class's list.
std::size_t Cost(std::size_t size_class) {
  return size_class == 0 ? 0 : kCapacities[size_class] * sizeof(Event) + (size_class > 1 ? 32 : 16);
}

}  // namespace

bool Store::MakeRoom(Series& series) {
  constexpr std::uint32_t kMostDroppedAtOnce = 16;  // Several, so that most pushes find room.
  const bool was_refused = series.m_size_class + std::size_t{1} >= m_top_class &&
                           series.m_size_class >= m_full_from_class && Bytes() >= m_full_at;
  if (!was_refused && Grow(series)) return true;
  if (series.empty()) return false;
  DropOldest(series, std::min(1 + series.m_size / 32, kMostDroppedAtOnce));
  return true;
}

bool Store::Grow(Series& series) {
  static_assert(kCapacities.size() == kSizeClasses);
  const std::size_t next = series.m_size_class + std::size_t{1};
  // While memory is plentiful, a long series skips two classes, and so doubles too.
  const bool may_skip = series.m_size >= kLongSeries && next + 2 < kSizeClasses;
  const std::size_t wanted = may_skip && Bytes() + Cost(next + 2) <= m_budget / 2 ? next + 2 : next;
  if (wanted < kSizeClasses) {
    const std::size_t extra = Cost(wanted) - Cost(series.m_size_class);
    while (Bytes() + extra > m_budget && m_top_class > wanted) ShrinkLongest();
    if ((wanted == 1 || Bytes() + extra <= m_budget) && Resize(series, wanted)) return true;
  }
  if (!series.empty()) {
    m_full_from_class = series.m_size_class;
    m_full_at = Bytes();
  }
  return false;
}

STATESCOPE_INLINE void Store::DropOldest(Series& series, std::uint32_t count) {
  if (series.m_holds_text) {
    for (std::uint32_t i = 0; i < count; ++i) texts.Release(series[i].Text());
  }
  SetLost(series, series.Lost() + count, series[count - 1].Where());
  series.m_head = static_cast<std::uint32_t>(series.Slot(count));
  series.m_size -= count;
}

bool Store::Resize(Series& series, std::size_t size_class) {
  const std::uint32_t capacity = kCapacities[size_class];
  if (series.m_size > capacity) DropOldest(series, series.m_size - capacity);
  // In place, so that a long series never needs its memory twice.
  std::rotate(series.m_events, series.m_events + series.m_head, series.m_events + series.m_capacity);
  series.m_head = 0;
  if (capacity == 0) {
    std::free(std::exchange(series.m_events, nullptr));
  } else if (void* const resized = std::realloc(series.m_events, capacity * sizeof(Event))) {
    series.m_events = static_cast<Event*>(resized);
  } else if (capacity > series.m_capacity) {
    return false;
  }

  if (series.m_size_class > 1) {
    std::vector<Series*>& peers = m_by_class[series.m_size_class];
    peers.back()->m_place_in_class = series.m_place_in_class;
    peers[series.m_place_in_class] = peers.back();
    peers.pop_back();
    if (peers.capacity() > 4 * peers.size() + 64) peers.shrink_to_fit();
  }
  if (size_class > 1) {
    series.m_place_in_class = static_cast<std::uint32_t>(m_by_class[size_class].size());
    m_by_class[size_class].push_back(&series);
  }
  m_top_class = std::max(m_top_class, size_class);
  while (m_top_class > 1 && m_by_class[m_top_class].empty()) --m_top_class;

  m_bytes += Cost(size_class) - Cost(series.m_size_class);
  series.m_size_class = size_class & 0x7F;
  series.m_capacity = capacity;
  return true;
}

void Store::DropFrom(Series& series, Moment moment) {
  while (!series.empty() && series.back().at >= moment) {
    const Event dropped = Pop(series);
    if (series.m_holds_text) texts.Release(dropped.Text());
  }
}

void Store::Clear(Series& series) {
  if (series.m_holds_text) {
    for (std::size_t i = 0; i < series.size(); ++i) texts.Release(series[i].Text());
  }
  series.m_size = 0;
  series.m_head = 0;
  Resize(series, 0);
}

void Store::Merge(Series& target, Series& source) {
  std::vector<Event> newest_first;
  while (!source.empty()) {
    const bool target_is_newer = !target.empty() && target.back().at > source.back().at;
    newest_first.push_back(Pop(target_is_newer ? target : source));
  }
  std::for_each(newest_first.rbegin(), newest_first.rend(), [&](Event event) { Push(target, event); });
}

bool Store::Trim() {
  while (Bytes() > m_budget && m_top_class > 1) ShrinkLongest();
  return Bytes() <= m_budget;
}

TextId Store::KeepText(std::string_view text) {
  if (const TextId known = texts.Find(text)) return texts.Retain(known);
  // Live machines alone may fill the budget, and their reasons should still show.
  const bool has_room = Trim() || texts.Bytes() < m_budget / 16;
  return texts.Intern(has_room ? text : "(text dropped: over the memory budget)");
}

}  // namespace statescope::detail
