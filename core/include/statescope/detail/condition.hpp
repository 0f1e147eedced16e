// Records conditions. If one is false with the same values as last time, it only notes in a table that it was reached.
#pragma once

#include <statescope/detail/comparison.hpp>

namespace statescope::detail {

struct ConditionQuery {
  Text text;
  Site site;
  std::uint64_t place = 0;   // A hash of the text, the site and the kinds of the operands.
  std::uint64_t values = 0;  // A hash of the operands.
  bool holds = false;
  Comparison comparison = Comparison::Absent;
  WatchedValue left{};
  WatchedValue right{};
};
STATESCOPE_API void RecordCondition(Handle& handle, const ConditionQuery& condition) noexcept;

// Each condition of each machine has a slot, which holds its Digest() plus the frame that last reached it.
constexpr std::size_t kReachSlots = std::size_t{1} << 17;
STATESCOPE_API extern std::atomic<std::uint64_t> g_reached[kReachSlots];
constexpr std::size_t ReachSlot(MachineKey key, std::uint64_t place) {
  return static_cast<std::size_t>((FirstStamp(key) + (place >> 40)) % kReachSlots);
}
constexpr std::uint64_t Digest(MachineKey key, std::uint64_t place, std::uint64_t values) {
  return place + (FirstStamp(key) << 24) + values;
}

// Whether this thread keeps a true condition, as the reason for a request that may follow.
#ifdef _WIN32
STATESCOPE_API bool HoldsReasons() noexcept;
#else
STATESCOPE_API extern __thread bool t_holds_reasons;
STATESCOPE_INLINE bool HoldsReasons() noexcept { return t_holds_reasons; }
#endif
// Forgets the true conditions that were kept as reasons. Call it when a state of that handle's machine returns.
STATESCOPE_API void DropReasons(std::uint64_t handle) noexcept;
STATESCOPE_INLINE void EndStateCall(std::uint64_t handle) {
  if (STATESCOPE_RARELY(g_signals.has_conditions.load(std::memory_order_relaxed)) && HoldsReasons())
    DropReasons(handle);
}

// The fast path: notes that an unchanged condition was reached. Returns false if the caller must use RecordCondition.
STATESCOPE_INLINE bool ReachAgain(Stamp stamp, std::uint64_t place, std::uint64_t values) {
  // The key keeps the stamp's flags here, so that a copy is never taken for the machine that it was copied from.
  const MachineKey key{stamp % kStampStep};
  std::atomic<std::uint64_t>& reached = g_reached[ReachSlot(key, place)];
  const std::uint64_t now = Digest(key, place, values) + g_signals.frame.load(std::memory_order_relaxed);
  if (STATESCOPE_RARELY(now - reached.load(std::memory_order_relaxed) > 1 || HoldsReasons())) return false;
  reached.store(now, std::memory_order_relaxed);
  return true;
}

STATESCOPE_INLINE std::uint64_t PlaceOf(const char* text, Site site, std::uint64_t kinds) {
  return (AddressOf(text) + (AddressOf(site.file) << 16) +
          (static_cast<std::uint64_t>(site.line) + (kinds << 24)) * 0xA0761D6478BD642FU) *
         0x9E3779B97F4A7C15U;
}

template <class T>
STATESCOPE_INLINE std::uint64_t BitsOf(const T& operand) {
  if constexpr (std::is_floating_point_v<T>) {
    return StateBytes::Of(static_cast<double>(operand)).words[0];
  } else if constexpr (IsNumber<T>()) {
    return static_cast<std::uint64_t>(operand);
  } else {
    return HashText(operand);
  }
}
constexpr std::uint64_t HashOperands(std::uint64_t left, std::uint64_t right) {
  return left * 0xD6E8FEB86659FD93U + (right << 32 | right >> 32) * 0xC2B2AE3D27D4EB4FU;
}

// Goes into the hash of a place, since a template may compare different types on the same line.
template <class T>
constexpr std::uint64_t kSortOf =
    (std::is_floating_point_v<T> ? 1 : 0) + (std::is_signed_v<T> ? 2 : 0) + (std::is_enum_v<T> ? 4 : 0) +
    (IsNumber<T>() ? 8 : 0) + (std::is_same_v<T, bool> || std::is_same_v<T, float> ? 16 : 0);

// Each style has its own SkipCondition and AddCondition, which argument-dependent look-up finds.
template <class Style, class Left, class Right>
STATESCOPE_OUT_OF_LINE void AddComparison(const Style& machine, const char* text, Site site, Comparison comparison,
                                          bool holds, Left left, Right right) {
  AddCondition(machine,
               ConditionQuery{text, site, PlaceOf(text, site, 1 + (kSortOf<Left> << 5) + (kSortOf<Right> << 10)),
                              HashOperands(BitsOf(left), BitsOf(right)), holds, comparison, WatchedValue::Of(left),
                              WatchedValue::Of(right)});
}

template <class Style>
STATESCOPE_OUT_OF_LINE void AddWhole(const Style& machine, const char* text, Site site, bool holds) {
  AddCondition(machine, ConditionQuery{text, site, PlaceOf(text, site, 0), 0, holds});
}

template <class Style, class Left, class Right, Comparison kComparison>
STATESCOPE_INLINE bool WhenSplit(const Style& machine, const char* text, Site site,
                                 const Compared<Left, Right, kComparison>& split) {
  const std::uint64_t place = PlaceOf(text, site, 1 + (kSortOf<Left> << 5) + (kSortOf<Right> << 10));
  if (split.holds || !SkipCondition(machine, place, HashOperands(BitsOf(split.left), BitsOf(split.right))))
    AddComparison<Style, Left, Right>(machine, text, site, kComparison, split.holds, split.left, split.right);
  return split.holds;
}
// This overload is never called. It only lets an expression that cannot be split compile.
template <class Style>
bool WhenSplit(const Style& /*machine*/, const char* /*text*/, Site /*site*/, Anything /*other*/) {
  return false;
}

template <class Style>
STATESCOPE_INLINE bool WhenWhole(const Style& machine, const char* text, Site site, bool holds) {
  if (holds || !SkipCondition(machine, PlaceOf(text, site, 0), 0)) AddWhole(machine, text, site, holds);
  return holds;
}

}  // namespace statescope::detail
