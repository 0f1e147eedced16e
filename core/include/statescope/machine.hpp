#pragma once

#include <statescope/detail/enum_names.hpp>
#include <statescope/detail/enum_value.hpp>
#include <statescope/detail/record.hpp>

namespace statescope {

#if STATESCOPE_ENABLED

/// What every style of state machine can do. One thread uses a machine at a time.
/// A move keeps its identity. A copy is a new machine, which continues the source's history if the source is
/// destroyed within that frame.
class Machine {
 public:
  /// Pushes a number, bool, enum or text. It is stored when it differs from the last value of that name.
  template <class Value>
  void Watch(Text name, const Value& value) {
    using detail::ValueKind;
    if constexpr (std::is_enum_v<Value>) {
      detail::WriteValue(NextStamp(), name, ValueKind::Enum, static_cast<std::uint64_t>(value),
                         detail::EnumName(value));
    } else if constexpr (std::is_integral_v<Value>) {
      constexpr ValueKind kKind = std::is_same_v<Value, bool> ? ValueKind::Boolean
                                  : std::is_signed_v<Value>   ? ValueKind::Signed
                                                              : ValueKind::Unsigned;
      detail::WriteValue(NextStamp(), name, kKind, static_cast<std::uint64_t>(value), {});
    } else if constexpr (std::is_floating_point_v<Value>) {
      constexpr ValueKind kKind = std::is_same_v<Value, float> ? ValueKind::Float : ValueKind::Real;
      detail::WriteValue(NextStamp(), name, kKind, detail::StateBytes::Of(static_cast<double>(value)).words[0], {});
    } else if constexpr (std::is_constructible_v<Text, const Value&>) {
      detail::WriteValue(NextStamp(), name, ValueKind::Text, 0, Text(value));
    } else {
      static_assert(std::is_base_of_v<detail::AnyEnumValue, Value>, "Watch takes a number, a bool, an enum or text");
      Watch(name, value.Get());
    }
  }

  /// Puts a line of text in this machine's history.
  void Note(Text text) { detail::WriteWithText(NextStamp(), detail::Payload(detail::RecordKind::Note), text); }

  /// Shows this machine under `parent`.
  void SetParent(const Machine& parent) { detail::WriteParent(NextStamp(), parent.m_stamp); }

 protected:
  Machine(const detail::TypeQuery& type, Text name) : m_stamp(detail::CreateMachine(type, name)) {}
  Machine(const Machine& other) noexcept : m_stamp(detail::CopyMachine(other.m_stamp)) {}
  Machine(Machine&& other) noexcept : m_stamp(other.m_stamp) { other.m_stamp |= detail::kMovedFrom; }
  Machine& operator=(const Machine& other) noexcept {
    if (this != &other) detail::EndMachine(std::exchange(m_stamp, detail::CopyMachine(other.m_stamp)));
    return *this;
  }
  Machine& operator=(Machine&& other) noexcept {
    if (this == &other) return *this;
    detail::EndMachine(std::exchange(m_stamp, other.m_stamp));
    other.m_stamp |= detail::kMovedFrom;
    return *this;
  }
  ~Machine() { detail::EndMachine(m_stamp); }

 private:
  friend struct detail::Recording;

  STATESCOPE_INLINE detail::Stamp NextStamp() {
    const detail::Stamp stamp = m_stamp;
    m_stamp = stamp + detail::kStampStep;
    return stamp;
  }

  detail::Stamp m_stamp;
};

namespace detail {

// How the state styles record, kept out of Machine's public face.
struct Recording {
  static Stamp StampOf(const Machine& machine) { return machine.m_stamp; }

  STATESCOPE_INLINE static void Add(Machine& machine, RecordKind kind, std::uint32_t site = 0, Text reason = {}) {
    if (reason.size() == 0) return Write(machine.NextStamp(), Payload(kind, site));
    WriteWithText(machine.NextStamp(), Payload(kind, site), reason);
  }

  // False, with nothing recorded, where the caller must use LearnSite.
  STATESCOPE_INLINE static bool AddFromKnownSite(Machine& machine, RecordKind kind, std::uint64_t fingerprint,
                                                 Text reason) {
    const std::uint64_t site = g_site_cache[SiteCacheSlot(fingerprint)].load(std::memory_order_acquire) ^ fingerprint;
    if (STATESCOPE_RARELY(site > kLastSite) || STATESCOPE_RARELY(machine.m_stamp & kMovedFrom)) return false;
    Add(machine, kind, static_cast<std::uint32_t>(site), reason);
    return true;
  }

  template <class Describe>
  static std::uint32_t LearnSite(Machine& machine, const TypeQuery& type, std::uint64_t fingerprint, Site site,
                                 Describe describe) {
    if (machine.m_stamp & kMovedFrom) machine.m_stamp = ReviveMachine(machine.m_stamp, type);
    const std::uint32_t known = FindSite(fingerprint);
    return known != 0 ? known : DefineSite(machine.m_stamp, fingerprint, describe(), site);
  }
};

}  // namespace detail

#else

class Machine {
 public:
  template <class Value>
  STATESCOPE_INLINE void Watch(Text /*name*/, const Value& /*value*/) {}
  STATESCOPE_INLINE void Note(Text /*text*/) {}
  STATESCOPE_INLINE void SetParent(const Machine& /*parent*/) {}

 protected:
  Machine() = default;
};

#endif

}  // namespace statescope
