#pragma once

#include <vector>

#include "history/machine_log.hpp"

namespace statescope::detail {

// A hash table threaded through the machines themselves. Numbers that follow each other get buckets that do, so
// indexing a crowd walks memory in order.
template <MachineLog* MachineLog::*Next, std::uint64_t (*NumberOf)(const MachineLog&)>
class MachineIndex {
 public:
  MachineLog* Find(std::uint64_t number) const {
    MachineLog* machine = m_buckets[BucketOf(number)];
    while (machine != nullptr && NumberOf(*machine) != number) machine = machine->*Next;
    return machine;
  }

  // Three steps, each some time before the next, bring in what indexing a record of this machine will touch.
  STATESCOPE_INLINE void PrefetchBucket(std::uint64_t number) const { Prefetch(&m_buckets[BucketOf(number)]); }
  STATESCOPE_INLINE void PrefetchMachine(std::uint64_t number) const {
    if (const MachineLog* const machine = m_buckets[BucketOf(number)]) {
      Prefetch(machine);
      Prefetch(&machine->id - 1);
    }
  }
  STATESCOPE_INLINE void PrefetchVisits(std::uint64_t number) const {
    if (const MachineLog* const machine = m_buckets[BucketOf(number)]) machine->visits.PrefetchNextSlot();
  }

  void Insert(MachineLog& machine) {
    if (++m_size > m_buckets.size()) Rehash(m_bits + 1);
    Link(machine);
  }

  void Remove(const MachineLog& machine) {
    MachineLog** link = &m_buckets[BucketOf(NumberOf(machine))];
    while (*link != &machine) link = &((*link)->*Next);
    *link = machine.*Next;
    if (--m_size < m_buckets.size() / 8 && m_bits > kFewestBits) Rehash(m_bits - 1);
  }

  // `visit` may free the machine that it is given, but not insert or remove one.
  template <class Visit>
  void VisitBuckets(std::size_t first, std::size_t count, Visit&& visit) const {
    for (std::size_t bucket = first; bucket < first + count; ++bucket) {
      for (MachineLog* machine = m_buckets[bucket & (m_buckets.size() - 1)]; machine != nullptr;) {
        visit(*std::exchange(machine, machine->*Next));
      }
    }
  }
  template <class Visit>
  void ForEach(Visit&& visit) const {
    VisitBuckets(0, m_buckets.size(), visit);
  }

  std::size_t size() const { return m_size; }
  std::size_t BucketCount() const { return m_buckets.size(); }

 private:
  static constexpr int kFewestBits = 3;

  std::size_t BucketOf(std::uint64_t number) const {
    return static_cast<std::size_t>(number + (number >> m_bits) + (number >> 32)) & m_mask;
  }
  void Link(MachineLog& machine) { machine.*Next = std::exchange(m_buckets[BucketOf(NumberOf(machine))], &machine); }

  void Rehash(int bits) {
    m_bits = bits;
    m_mask = (std::size_t{1} << bits) - 1;
    for (MachineLog* machine : std::exchange(m_buckets, std::vector<MachineLog*>(m_mask + 1))) {
      while (machine != nullptr) Link(*std::exchange(machine, machine->*Next));
    }
  }

  int m_bits = kFewestBits;
  std::size_t m_mask = (1U << kFewestBits) - 1;
  std::vector<MachineLog*> m_buckets = std::vector<MachineLog*>(m_mask + 1);
  std::size_t m_size = 0;
};

}  // namespace statescope::detail
