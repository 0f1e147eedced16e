#pragma once

#include <vector>

#include "base/prefetch.hpp"
#include "history/machine_log.hpp"
#include "storage/paged_vector.hpp"

namespace statescope::detail {

// Finds live machines by key, in a hash table whose chains run through the machines themselves. Consecutive keys get
// consecutive buckets, so indexing many machines walks memory in order.
class MachineIndex {
 public:
  // A copy of what a look-up needs, which a loop can keep in registers. It is valid until the next Insert or Remove.
  struct Table {
    std::size_t BucketOf(std::uint64_t number) const {
      return static_cast<std::size_t>(number + (number >> bits)) & mask;
    }

    STATESCOPE_INLINE MachineLog* Find(std::uint64_t number) const {
      MachineLog* machine = buckets[BucketOf(number)];
      while (machine != nullptr && STATESCOPE_RARELY(NumberOf(*machine) != number)) machine = machine->next_by_key;
      return machine;
    }

    // Prefetches the bucket for the record 24 slots ahead, the machine for the one 12 ahead, and the end of its visits
    // for the one 6 ahead. A slot that holds text only wastes a prefetch.
    STATESCOPE_INLINE void PrefetchAhead(const RingSlot* slot, const RingSlot* end) const {
      constexpr std::ptrdiff_t kLead = 12;
      if (end - slot <= 2 * kLead) return;
      Prefetch(buckets + BucketOf(slot[2 * kLead].stamp % kStampStep));
      if (const MachineLog* const machine = buckets[BucketOf(slot[kLead].stamp % kStampStep)]) {
        Prefetch(machine);
        Prefetch(&machine->visits);
      }
      if (const MachineLog* const machine = buckets[BucketOf(slot[kLead / 2].stamp % kStampStep)])
        Prefetch(machine->visits.NextPlace());
    }

    MachineLog* const* buckets;
    std::size_t mask;
    int bits;
  };

  Table AsTable() const { return {m_buckets.data(), m_mask, m_bits}; }
  MachineLog* Find(std::uint64_t number) const { return AsTable().Find(number); }

  void Insert(MachineLog& machine) {
    if (++m_size > m_buckets.size()) Rehash(m_bits + 1);
    Link(machine);
  }

  void Remove(const MachineLog& machine) {
    MachineLog** link = &m_buckets[BucketOf(NumberOf(machine))];
    while (*link != &machine) link = &(*link)->next_by_key;
    *link = machine.next_by_key;
    if (--m_size < m_buckets.size() / 8 && m_bits > kFewestBits) Rehash(m_bits - 1);
  }

 private:
  static constexpr int kFewestBits = 3;

  static std::uint64_t NumberOf(const MachineLog& machine) { return FirstStamp(machine.status.key); }
  std::size_t BucketOf(std::uint64_t number) const { return AsTable().BucketOf(number); }
  void Link(MachineLog& machine) {
    machine.next_by_key = std::exchange(m_buckets[BucketOf(NumberOf(machine))], &machine);
  }

  void Rehash(int bits) {
    m_bits = bits;
    m_mask = (std::size_t{1} << bits) - 1;
    for (MachineLog* machine : std::exchange(m_buckets, PagedVector<MachineLog*>(m_mask + 1))) {
      while (machine != nullptr) Link(*std::exchange(machine, machine->next_by_key));
    }
  }

  int m_bits = kFewestBits;
  std::size_t m_mask = (1U << kFewestBits) - 1;
  PagedVector<MachineLog*> m_buckets = PagedVector<MachineLog*>(m_mask + 1);
  std::size_t m_size = 0;
};

}  // namespace statescope::detail
