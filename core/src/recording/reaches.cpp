#include "recording/reaches.hpp"

#include <statescope/detail/condition.hpp>

namespace statescope::detail {

std::atomic<std::uint64_t> g_reached[kReachSlots];

namespace reaches {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr std::size_t kGroupSlots = 64;
constexpr std::size_t kGroups = kReachSlots / kGroupSlots;

// Says which machine and condition a slot of g_reached is for. It is kept apart, since the inline fast path never reads
// it.
struct Slot {
  std::atomic<std::uint64_t> owner;  // Has the machine's key in its low bits, and the condition above that.
  std::atomic<std::uint64_t> digest;
};
Slot g_slots[kReachSlots];
std::atomic<std::uint64_t> g_occupied[kGroups];
// g_in_span counts the occupied slots in each span of groups. A sweep skips empty spans, so that a few conditions do
// not cost a walk of the whole table in every frame.
constexpr std::size_t kSpanGroups = 16;
std::atomic<std::uint32_t> g_in_span[kGroups / kSpanGroups];
std::size_t g_next_group = 0;

std::uint64_t BitOf(std::size_t slot) { return std::uint64_t{1} << slot % kGroupSlots; }
std::uint64_t LastFrame(std::size_t slot) {
  return g_reached[slot].load(kRelaxed) - g_slots[slot].digest.load(kRelaxed);
}

void Set(std::size_t slot, std::uint64_t digest, std::uint64_t frame) {
  g_slots[slot].digest.store(digest, kRelaxed);
  g_reached[slot].store(digest + frame, kRelaxed);
}

// Returns how many occupied slots it looked at.
std::size_t SweepGroup(std::size_t group, std::uint64_t frame, const Report& report) {
  std::size_t count = 0;
  std::size_t slot = group * kGroupSlots;
  for (std::uint64_t bits = g_occupied[group].load(std::memory_order_acquire); bits != 0; bits >>= 1, ++slot) {
    if ((bits & 1) == 0) continue;
    ++count;
    const std::uint64_t last_frame = LastFrame(slot);
    if (last_frame >= frame && last_frame <= kLastFrame) continue;
    g_occupied[group].fetch_and(~BitOf(slot), kRelaxed);
    g_in_span[group / kSpanGroups].fetch_sub(1, kRelaxed);
    g_reached[slot].store(0, kRelaxed);
    const std::uint64_t owner = g_slots[slot].owner.exchange(0, std::memory_order_acq_rel);
    report(KeyOf(owner), static_cast<ConditionId>(owner / kStampStep), last_frame);
  }
  return count;
}

}  // namespace

News Reach(MachineKey key, ConditionId condition, std::uint64_t place, std::uint64_t digest) {
  // The probes are far apart, since machines that were made together fill long runs of slots.
  constexpr std::size_t kProbes = 4;
  constexpr std::size_t kStride = kReachSlots / kProbes + 1;
  const std::uint64_t owner = FirstStamp(key) + condition * kStampStep;
  const std::uint64_t frame = g_signals.frame.load(kRelaxed);
  for (std::size_t i = 0; i < kProbes; ++i) {
    const std::size_t slot = (ReachSlot(key, place) + i * kStride) % kReachSlots;
    if (g_slots[slot].owner.load(kRelaxed) != owner) continue;
    const std::uint64_t last_frame = LastFrame(slot);
    const News news{false, g_slots[slot].digest.load(kRelaxed) != digest, frame - std::min(frame, last_frame)};
    Set(slot, digest, frame);
    return news;
  }
  for (std::size_t i = 0; i < kProbes; ++i) {
    const std::size_t slot = (ReachSlot(key, place) + i * kStride) % kReachSlots;
    std::uint64_t nobody = 0;
    if (g_slots[slot].owner.load(kRelaxed) != 0 || !g_slots[slot].owner.compare_exchange_strong(nobody, owner))
      continue;
    Set(slot, digest, frame);
    g_in_span[slot / kGroupSlots / kSpanGroups].fetch_add(1, kRelaxed);
    g_occupied[slot / kGroupSlots].fetch_or(BitOf(slot), std::memory_order_release);
    return {};
  }
  return {true};
}

void Sweep(std::uint64_t frame, const Report& report) {
  if (!g_signals.has_conditions.load(kRelaxed)) return;
  for (std::size_t group = 0; group < kGroups; ++group) SweepGroup(group, frame, report);
}

void SweepSome(std::uint64_t frame, const Report& report) {
  constexpr std::size_t kFewest = 128;
  if (!g_signals.has_conditions.load(kRelaxed)) return;
  const std::size_t start = g_next_group;
  std::size_t passed = 0;
  for (std::size_t count = 0; passed < kGroups && (passed < kGroups / 16 || count < kFewest);) {
    const std::size_t group = (start + passed) % kGroups;
    passed += g_in_span[group / kSpanGroups].load(kRelaxed) != 0 ? 1 : kSpanGroups - group % kSpanGroups;
    if (g_occupied[group].load(kRelaxed) != 0) count += SweepGroup(group, frame, report);
  }
  g_next_group = (start + passed) % kGroups;
}

}  // namespace reaches
}  // namespace statescope::detail
