// Enum and switch: stand-ins for the two variables, which record each assignment with its line.
#pragma once

#include <statescope/detail/enum_assignment.hpp>
#include <statescope/machine.hpp>

namespace statescope {

/// The current state, an enum or an integer. Enumerators from -16 to 255 are named without a table.
template <class E>
class Current : public Machine {
 public:
  /// Names a value, or returns null to show it as an enumerator or a number.
  using Namer = const char* (*)(E);

#if STATESCOPE_ENABLED
  /// Machines whose names differ only in a trailing number are of one type.
  Current(Text name, E initial, Namer namer = nullptr, Site site = {})
      : Machine(Type(), name),
        m_kind(detail::HashKind(name) + detail::AddressOf(Type().tag) +
               detail::StateBytes::Of(namer).words[0] * 65599U),
        m_namer(namer),
        m_value(initial) {
    Record(detail::RecordKind::Set, initial, {}, site);
  }
  Current(const Current& other) noexcept
      : Machine(other), m_kind(other.m_kind), m_namer(other.m_namer), m_value(other.m_value) {
    detail::NoteCurrentCopied(&other, this);
  }
  Current(Current&& other) noexcept
      : Machine(static_cast<Machine&&>(other)), m_kind(other.m_kind), m_namer(other.m_namer), m_value(other.m_value) {
    detail::NoteCurrentCopied(&other, this);
  }
  Current& operator=(const Current&) = default;
  Current& operator=(Current&&) noexcept = default;
  /// `a.state = b.state` takes the value alone; copying a whole owner takes the machine.
  Current& operator=(Current& other) { return *this = detail::Assignment<E>(other.m_value, {"", 0}); }
  ~Current() { detail::NoteCurrentDestroyed(this); }
#else
  STATESCOPE_INLINE Current(Text /*name*/, E initial, Namer /*namer*/ = nullptr, Site /*site*/ = {})
      : m_value(initial) {}
#endif

  /// Records an entry if the value differs.
  STATESCOPE_INLINE Current& operator=(detail::Assignment<E> assignment) {
    Set(assignment.value, {}, assignment.site);
    return *this;
  }
  /// An assignment with a reason.
  STATESCOPE_INLINE void Set(E value, [[maybe_unused]] Text reason = {}, [[maybe_unused]] Site site = {}) {
#if STATESCOPE_ENABLED
    if (value != m_value) Record(detail::RecordKind::Set, value, reason, site);
#endif
    m_value = value;
  }

  /// The plain value, for varargs.
  E Get() const { return m_value; }
  operator E() const { return m_value; }
  /// A cast to an integer, which a scoped enum allows.
  template <class Integer, detail::IfCastsTo<E, Integer> = 0>
  explicit operator Integer() const {
    return static_cast<Integer>(m_value);
  }

 private:
#if STATESCOPE_ENABLED
  friend class Next<E>;

  static detail::TypeQuery Type() { return detail::TypeOf<E>::Query(detail::Form::Observed); }

  void Record(detail::RecordKind kind, E value, Text reason, Site site) {
    const std::uint64_t fingerprint = detail::Fingerprint(m_kind, static_cast<std::uint64_t>(value), site);
    if (!detail::Recording::AddFromKnownSite(*this, kind, fingerprint, reason))
      detail::Recording::Add(*this, kind, LearnSite(fingerprint, value, site), reason);
  }

  STATESCOPE_COLD std::uint32_t LearnSite(std::uint64_t fingerprint, E value, Site site) {
    return detail::Recording::LearnSite(*this, Type(), fingerprint, site, [&] {
      const Text given = m_namer != nullptr ? m_namer(value) : nullptr;
      return detail::StateQuery{
          given.size() != 0 ? given : detail::EnumName(value), {}, nullptr, static_cast<std::int64_t>(value)};
    });
  }

  std::uint64_t m_kind;
  Namer m_namer;
#endif
  E m_value;
};

/// The requested state. Declare it after its Current, in the same object.
template <class E>
class Next {
 public:
  /// Starts equal to `current`, so with nothing requested.
  STATESCOPE_INLINE explicit Next(Current<E>& current) : m_value(current.Get()) {
#if STATESCOPE_ENABLED
    m_current = &current;
#endif
  }
  /// Starts with a request for `initial`.
  STATESCOPE_INLINE Next(Current<E>& current, E initial, Site site = {}) : Next(current) { Set(initial, {}, site); }
  /// For games that reset the variable after use: assigning `none` asks for nothing.
  STATESCOPE_INLINE Next(Current<E>& current, E initial, [[maybe_unused]] E none, Site site = {}) : Next(current) {
#if STATESCOPE_ENABLED
    m_none = none;
    m_has_none = true;
#endif
    Set(initial, {}, site);
  }

#if STATESCOPE_ENABLED
  Next(const Next& other) noexcept
      : m_current(static_cast<Current<E>*>(detail::CurrentOfCopiedNext(other.m_current, &other, this))),
        m_none(other.m_none),
        m_has_none(other.m_has_none),
        m_value(other.m_value) {}
  Next& operator=(const Next& other) noexcept {
    if (this != &other) m_value = other.m_value;
    return *this;
  }
  /// `a.next = b.next` is a request; copying a whole owner is not.
  Next& operator=(Next& other) { return *this = detail::Assignment<E>(other.m_value, {"", 0}); }
  ~Next() = default;
#endif

  /// Records a request, unless the value is the current state.
  STATESCOPE_INLINE Next& operator=(detail::Assignment<E> assignment) {
    Set(assignment.value, {}, assignment.site);
    return *this;
  }
  /// An assignment with a reason.
  STATESCOPE_INLINE void Set(E value, [[maybe_unused]] Text reason = {}, [[maybe_unused]] Site site = {}) {
#if STATESCOPE_ENABLED
    if (m_current != nullptr && (IsRequest(value) || IsRequest(m_value))) {
      m_current->Record(IsNone(value) ? detail::RecordKind::Cancel : detail::RecordKind::Propose, value, reason, site);
    }
#endif
    m_value = value;
  }

  /// The plain value, for varargs.
  E Get() const { return m_value; }
  operator E() const { return m_value; }
  /// A cast to an integer, which a scoped enum allows.
  template <class Integer, detail::IfCastsTo<E, Integer> = 0>
  explicit operator Integer() const {
    return static_cast<Integer>(m_value);
  }

 private:
#if STATESCOPE_ENABLED
  bool IsNone(E value) const { return m_has_none && value == m_none; }
  bool IsRequest(E value) const { return value != m_current->Get() && !IsNone(value); }

  Current<E>* m_current = nullptr;
  E m_none{};
  bool m_has_none = false;
#endif
  E m_value;
};

}  // namespace statescope
