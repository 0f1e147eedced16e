// A fixed table with all that is known of copies that have not acted. For each machine it holds the latest copy, and
// the heir, which is the copy that keeps the machine alive after its object is gone. Making a copy, or destroying one
// that is not an heir, therefore needs no lock and no allocation.
//
// Machines whose keys collide share a slot. The one that loses it is then taken to have no copy, so it ends with its
// object, and comes back when its copy acts.
#pragma once

#include <atomic>
#include <statescope/detail/record.hpp>

namespace statescope::detail {

class CopySlot {
 public:
  static CopySlot& Of(Stamp stamp) { return s_slots[stamp % kCount]; }
  // Call this when a frame begins, or a world begins to be put back. Copies from before then are no longer "fresh".
  static void BeginPeriod() { s_period.store(s_period.load(kRelaxed) + 1, kRelaxed); }

  void NoteCopy(Stamp copy) {
    m_latest.store(copy, kRelaxed);
    m_period.store(s_period.load(kRelaxed), kRelaxed);
  }

  // Call this when that copy has acted or is gone.
  void ForgetCopy(Stamp copy) {
    if (m_latest.load(kRelaxed) == copy) m_latest.store(FirstStamp(KeyOf(copy)), kRelaxed);
  }

  // The latest copy of that key, if it is fresh and is still there. Otherwise 0.
  Stamp FreshCopy(MachineKey key) const {
    const Stamp latest = m_latest.load(kRelaxed);
    return FlagsOf(latest) == kCopy && KeyOf(latest) == key && m_period.load(kRelaxed) == s_period.load(kRelaxed)
               ? latest
               : 0;
  }

  bool WasCopied(MachineKey key) const { return KeyOf(m_latest.load(kRelaxed)) == key; }

  // A placeholder heir, for a copy that was moved into the world without our seeing which one it was. The first copy of
  // that key to be copied again is taken to be the real heir.
  static Stamp AnyCopyOf(MachineKey key) { return FirstStamp(key) | kCopy; }

  // The copy that stands for a machine which no object holds.
  Stamp Heir() const { return m_heir.load(kRelaxed); }
  void SetHeir(Stamp copy) { m_heir.store(copy, kRelaxed); }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr std::size_t kCount = std::size_t{1} << 17;

  static CopySlot s_slots[kCount];
  static std::atomic<std::uint32_t> s_period;

  std::atomic<Stamp> m_latest;
  std::atomic<Stamp> m_heir;
  std::atomic<std::uint32_t> m_period;
};

}  // namespace statescope::detail
