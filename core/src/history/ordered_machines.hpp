#pragma once

#include <algorithm>
#include <map>

#include "history/machine_log.hpp"
#include "storage/paged_vector.hpp"

namespace statescope::detail {

// Machines in order of id, which is the order of creation. Removing one leaves a hole, and the holes are closed once
// they make up half of the list.
class OrderedMachines {
 public:
  static constexpr std::size_t kEvery = ~std::size_t{0};

  void Insert(MachineLog& machine) {
    ++m_size;
    const std::size_t place = PlaceFor(machine.id);
    if (place == m_entries.size()) return m_entries.push_back({machine.id, &machine});
    if (m_entries[place].id == machine.id) {
      m_entries[place].machine = &machine;
      return;
    }
    m_latecomers.emplace(machine.id, &machine);
    if (m_latecomers.size() > kSpare + m_entries.size() / 8) Tidy();
  }

  void Remove(const MachineLog& machine) {
    if (m_latecomers.erase(machine.id) == 0) m_entries[PlaceFor(machine.id)].machine = nullptr;
    if (m_entries.size() > 2 * --m_size + kSpare) Tidy();
  }

  MachineLog* Find(MachineId id) const {
    const std::size_t place = PlaceFor(id);
    if (place < m_entries.size() && m_entries[place].id == id) return m_entries[place].machine;
    const auto latecomer = m_latecomers.find(id);
    return latecomer != m_latecomers.end() ? latecomer->second : nullptr;
  }

  // `visit` may free the machine that it is given, but not insert or remove one.
  template <class Visit>
  void ForEach(Visit&& visit) const {
    ForSome(visit, 0, kEvery);
  }
  // As ForEach, for up to `count` machines with ids above `after`. Returns the last id visited, or 0 if they ran out.
  template <class Visit>
  MachineId ForSome(Visit&& visit, MachineId after, std::size_t count) const {
    auto latecomer = m_latecomers.upper_bound(after);
    for (std::size_t place = PlaceFor(after); place < m_entries.size();) {
      Entry entry = m_entries[place];
      if (place + kAhead < m_entries.size()) PrefetchWhole(m_entries[place + kAhead].machine);
      if (latecomer != m_latecomers.end() && latecomer->first < entry.id) {
        entry = {latecomer->first, latecomer->second};
        ++latecomer;
      } else {
        ++place;
      }
      if (entry.machine == nullptr || entry.id == after) continue;
      visit(*entry.machine);
      if (--count == 0) return entry.id;
    }
    return 0;
  }

  std::size_t size() const { return m_size; }
  // No machine in the list has a higher id than this.
  MachineId LastId() const { return m_entries.empty() ? 0 : m_entries.back().id; }

 private:
  static constexpr std::size_t kSpare = 16;
  static constexpr std::size_t kAhead = 16;  // A crowd does not fit in the cache, so a walk fetches this far ahead.

  struct Entry {
    MachineId id;
    MachineLog* machine;
  };

  void Tidy() {
    const auto has_left = [](const Entry& entry) { return entry.machine == nullptr; };
    m_entries.erase(std::remove_if(m_entries.begin(), m_entries.end(), has_left), m_entries.end());
    std::size_t unmoved = m_entries.size();
    m_entries.resize(m_size);
    auto place = m_entries.rbegin();
    for (auto latecomer = m_latecomers.rbegin(); latecomer != m_latecomers.rend(); ++latecomer) {
      while (unmoved != 0 && m_entries[unmoved - 1].id > latecomer->first) *place++ = m_entries[--unmoved];
      *place++ = {latecomer->first, latecomer->second};
    }
    m_latecomers.clear();
    if (m_entries.capacity() > 4 * (m_size + kSpare)) m_entries.shrink_to_fit();
  }

  // The index at which `id` is or belongs. Ids differ by at least one, so its distance from the first and last ids
  // narrows the search. If the ids have no gaps, nothing is left to search.
  std::size_t PlaceFor(MachineId id) const {
    const std::size_t count = m_entries.size();
    if (count == 0 || id > m_entries.back().id) return count;
    if (id <= m_entries.front().id) return 0;
    const auto at_most = [&](MachineId distance) {
      return static_cast<std::size_t>(std::min<MachineId>(distance, count - 1));
    };
    const Entry* const first = m_entries.data();
    return static_cast<std::size_t>(std::partition_point(first + (count - 1 - at_most(m_entries.back().id - id)),
                                                         first + at_most(id - first->id),
                                                         [&](const Entry& entry) { return entry.id < id; }) -
                                    first);
  }

  PagedVector<Entry> m_entries;
  // Machines that were inserted out of order. They wait here so that Tidy() can merge many into the list at once.
  std::map<MachineId, MachineLog*> m_latecomers;
  std::size_t m_size = 0;
};

// Visits, a few at a time, the machines that existed when the walk began. It skips any that are made later.
class MachineWalk {
 public:
  explicit MachineWalk(const OrderedMachines& machines) : m_last(machines.LastId()) {}

  // Visits up to `count` more machines, and returns whether the walk is finished.
  template <class Visit>
  bool Step(const OrderedMachines& machines, std::size_t count, Visit&& visit) {
    const auto visit_if_old = [&](const MachineLog& machine) {
      if (machine.id <= m_last) visit(machine);
    };
    m_visited = machines.ForSome(visit_if_old, m_visited, count);
    return m_visited == 0 || m_visited >= m_last;
  }

 private:
  MachineId m_last;
  MachineId m_visited = 0;
};

}  // namespace statescope::detail
