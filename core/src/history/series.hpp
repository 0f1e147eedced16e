#pragma once

#include <cstddef>

#include "history/event.hpp"

namespace statescope::detail {

// Events in order of time, in a ring that the Store grows and shrinks. The Store keeps its address.
class Series {
 public:
  explicit Series(bool holds_text = true) : m_lost(0), m_size_class(0), m_holds_text(holds_text), m_last_lost_site(0) {}
  Series(const Series&) = delete;
  Series& operator=(const Series&) = delete;
  ~Series() = default;

  std::size_t size() const { return m_size; }
  bool empty() const { return m_size == 0; }
  const Event& operator[](std::size_t index) const { return m_events[Slot(index)]; }
  const Event& back() const { return (*this)[m_size - 1]; }

  // How many events are not later than `moment`.
  std::size_t CountUntil(Moment moment) const {
    return empty() || back().at <= moment ? m_size : CountUntil(moment, 0, m_size);
  }
  // The same, where the answer is known to lie from `low` to `high`.
  std::size_t CountUntil(Moment moment, std::size_t low, std::size_t high) const {
    while (low < high) {
      const std::size_t middle = low + (high - low) / 2;
      if ((*this)[middle].at <= moment) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
  std::size_t CountBefore(Moment moment) const { return moment == 0 ? 0 : CountUntil(moment - 1); }

  bool HoldsText() const { return m_holds_text; }
  // Events dropped from the front to stay in the budget.
  std::uint64_t Lost() const { return m_lost; }
  // The site of the event before `index`, even if that one was dropped.
  SiteId SiteBefore(std::size_t index) const {
    return index > 0 ? (*this)[index - 1].Where() : static_cast<SiteId>(m_last_lost_site);
  }

 private:
  friend class Shelves;
  friend class Store;

  std::size_t Slot(std::size_t index) const {
    const std::size_t slot = m_head + index;
    return slot < m_capacity ? slot : slot - m_capacity;
  }

  Event* m_events = nullptr;
  std::uint32_t m_head = 0;
  std::uint32_t m_size = 0;
  std::uint32_t m_capacity = 0;
  std::uint32_t m_place_in_class = 0;
  std::uint64_t m_lost : 40;
  std::uint64_t m_size_class : 7;
  std::uint64_t m_holds_text : 1;
  std::uint64_t m_last_lost_site : 16;
};

}  // namespace statescope::detail
