// A handle is how a machine of any style records. A machine that is an object holds its own handle, and a table holds
// the handles of machines that are known by an id. Like everything in detail/, it is not public.
//
// This code is inlined into the game, so its usual path takes no lock and allocates nothing: it looks up the site in a
// cache, and puts 16 bytes in the thread's own chunk of the ring. Anything rarer is a call into the library.
//
// A handle is only a Stamp. Each record takes the stamp and advances its counter, which lets the indexer restore the
// order when a machine changes threads. A copy of a handle records nothing until it acts and claims a machine, so
// saving the game's world costs History nothing.
#pragma once

#include <statescope/detail/enum_names.hpp>
#include <statescope/detail/enum_value.hpp>
#include <statescope/detail/record.hpp>
#include <statescope/frame.hpp>

namespace statescope {
class Link;
}  // namespace statescope

namespace statescope::detail {

template <class T, class = void>
constexpr bool kIsAtomic = false;
template <class T>
inline constexpr bool kIsAtomic<T, std::void_t<decltype(std::declval<const T&>().load(std::memory_order_relaxed))>> =
    true;

struct WatchedValue {
  template <class Value>
  static WatchedValue Of(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return {ValueKind::Enum, static_cast<std::uint64_t>(value), EnumName(value)};
    } else if constexpr (std::is_integral_v<Value>) {
      constexpr ValueKind kKind = std::is_same_v<Value, bool> ? ValueKind::Boolean
                                  : std::is_signed_v<Value>   ? ValueKind::Signed
                                                              : ValueKind::Unsigned;
      return {kKind, static_cast<std::uint64_t>(value), {}};
    } else if constexpr (std::is_floating_point_v<Value>) {
      constexpr ValueKind kKind = std::is_same_v<Value, float> ? ValueKind::Float : ValueKind::Real;
      return {kKind, StateBytes::Of(static_cast<double>(value)).words[0], {}};
    } else if constexpr (std::is_constructible_v<Text, const Value&>) {
      return {ValueKind::Text, 0, Text(value)};
    } else if constexpr (kIsAtomic<Value>) {
      return Of(value.load(std::memory_order_relaxed));
    } else if constexpr (std::is_base_of_v<AnyEnumValue, Value>) {
      return Of(value.Get());
    } else {
      static_assert(std::is_convertible_v<const Value&, ::statescope::Link>,
                    "Watch takes a number, a bool, an enum, text or another machine");
      return OfLink(value);
    }
  }
  // For a link, `bits` is the other machine's key, and `text` is shown if History does not know that machine.
  static inline WatchedValue OfLink(const ::statescope::Link& link);

  ValueKind kind;
  std::uint64_t bits;
  Text text;
};

// Puts a record that has no text in this thread's chunk of the ring.
STATESCOPE_INLINE void Write(Stamp stamp, std::uint64_t payload) noexcept {
  Chunk* const chunk = ThreadChunk();
  const std::uint32_t used = chunk->used.load(std::memory_order_relaxed);
  if (STATESCOPE_RARELY(used >= chunk->Limit())) return WriteWithText(stamp, payload, {});
  chunk->records[used] = {stamp, payload};
  chunk->used.store(used + 1, std::memory_order_release);
}

struct Handle {
  static constexpr std::uint32_t kPeriod = 256;

  // Whether the handle may record at once. If not, the caller must first claim a machine and report its state.
  STATESCOPE_INLINE bool IsReady() const { return FlagsOf(stamp) == 0; }

  // Returns the stamp for one record. The handle must be ready.
  STATESCOPE_INLINE Stamp NextStamp() {
    const Stamp taken = stamp;
    stamp = taken + kStampStep;
    return taken;
  }

  STATESCOPE_INLINE void Add(RecordKind kind, std::uint32_t argument = 0, Text text = {}) {
    if (text.size() == 0) return Write(NextStamp(), Payload(kind, argument));
    WriteWithText(NextStamp(), Payload(kind, argument), text);
  }

  // The stamp for a record that does not depend on the machine's state. It is 0, which records nothing, if there is
  // none.
  STATESCOPE_INLINE Stamp NoteStamp() { return STATESCOPE_RARELY(!IsReady()) ? NoteStampOfCopy() : NextStamp(); }
  void Annotate(RecordKind kind, std::uint32_t argument = 0, Text text = {}) {
    WriteWithText(NoteStamp(), Payload(kind, argument), text);
  }

  // Records from a site that is in the cache. Otherwise it records nothing and returns false; use LearnSite then.
  STATESCOPE_INLINE bool AddFromKnownSite(RecordKind kind, std::uint64_t fingerprint, Text reason) {
    const std::uint64_t site = g_site_cache[SiteCacheSlot(fingerprint)].load(std::memory_order_acquire) ^ fingerprint;
    if (STATESCOPE_RARELY(site > kLastSite)) return false;
    Add(kind, static_cast<std::uint32_t>(site), reason);
    return true;
  }

  template <class Describe>
  std::uint32_t LearnSite(std::uint64_t fingerprint, Site site, Describe describe) const {
    const std::uint32_t known = FindSite(fingerprint);
    return known != 0 ? known : DefineSite(stamp, fingerprint, describe(), site);
  }

  void Watch(Text name, const WatchedValue& value) {
    WriteValue(NoteStamp(), name, value.kind, value.bits, value.text);
  }
  // `hears_of_update`: the machine will say when its next Update begins.
  STATESCOPE_API void NoteLink(Text text, const WatchedValue& link, bool hears_of_update) noexcept;
  STATESCOPE_API void SetName(Text name, Text type) noexcept;
  void SetParent(Stamp parent) { WriteParent(NoteStamp(), parent); }
  void SetPosition(float x, float y, float height) { WritePosition(NoteStamp(), x, y, height); }

  // The value of the global pulse at which this machine's present period began. A machine reports that it runs once in
  // each period. The key offsets the periods, so that machines do not all report in one frame.
  STATESCOPE_INLINE std::uint16_t Beat() const {
    const std::uint32_t pulse = g_signals.pulse.load(std::memory_order_relaxed);
    return static_cast<std::uint16_t>(pulse - (pulse + static_cast<std::uint32_t>(stamp)) % kPeriod);
  }
  // An entry also shows that the machine runs, so it starts a new period, and a busy machine never sends a pulse. The
  // key shortens that period, to spread out machines that entered together.
  STATESCOPE_INLINE std::uint16_t BeatOfEntry() const {
    return static_cast<std::uint16_t>(g_signals.pulse.load(std::memory_order_relaxed) -
                                      static_cast<std::uint32_t>(stamp) % (kPeriod / 2));
  }
  STATESCOPE_INLINE static bool IsOver(std::uint16_t beat) {
    return static_cast<std::uint16_t>(g_signals.pulse.load(std::memory_order_relaxed) - beat) >= kPeriod;
  }

  // Gives a copy a machine to hold, as it first acts. Returns true if the caller must now call Stand().
  STATESCOPE_API bool Claim(const Lineage* lineage) noexcept;
  // As Claim(), before a change of state. It also gives a new machine to an object that was moved from.
  STATESCOPE_API bool ClaimForChange(const Lineage& lineage) noexcept;
  // After a copy or an assignment: whether the caller must call Stand(), because a saved world is being put back.
  STATESCOPE_INLINE bool IsPutBack() const {
    return STATESCOPE_RARELY(FlagsOf(stamp) == kUnplaced ||
                             g_signals.restoring.load(std::memory_order_relaxed) != Restoring::Nothing) &&
           (stamp & kCopy) != 0;
  }
  // Reports the object's state and request. `source` is the stamp that it was just copied from, or 0.
  STATESCOPE_API void Stand(Stance stance, Stamp source) noexcept;
  STATESCOPE_API Stamp NoteStampOfCopy() noexcept;

  ForcedState TakeForced(std::uint64_t kind) {
    const ForcedState forced = PollForce(stamp, kind);
    if (forced.site != 0) Annotate(RecordKind::Force, forced.site);
    return forced;
  }

  Stamp stamp = 0;
};

}  // namespace statescope::detail
