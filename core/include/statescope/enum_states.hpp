// Current and Next record a state machine that is written as an enum and a switch. They replace the game's two state
// variables, and record each assignment with its source line. Both convert to the enum by themselves. Call Get() where
// C++ does not convert, as in printf or with `auto`.
#pragma once

#include <statescope/detail/named_states.hpp>
#include <statescope/machine.hpp>

namespace statescope {

template <class E>
class Next;

/// The current state, which is an enum or an integer. Enumerators from -16 to 255 are named automatically. Other values
/// show as numbers, unless you give the constructor a Namer.
///
/// To take the state of a const machine, write `m_state = other.m_state.Get()`. Without Get(), the assignment looks
/// like part of copying a whole object, and makes this machine a copy of the other.
template <class E>
class STATESCOPE_EMPTY_BASES Current : public Machine, public detail::EnumValue<E> {
 public:
  /// Returns the name of a value, or null to show it as an enumerator or a number.
  using Namer = const char* (*)(E);

#if STATESCOPE_ENABLED
  /// The type is the name without its last number, so "Door 1" and "Door 2" are both of type Door.
  Current(Text name, E initial, Namer namer = nullptr, Site site = {})
      : Machine(Type(), name), Value(initial), m_kind(detail::HashKind(name) + HashOfType(namer)), m_namer(namer) {
    Record(detail::RecordKind::Set, initial, {}, site);
  }
  Current(const Current& other) noexcept : Machine(other), Value(other), m_kind(other.m_kind), m_namer(other.m_namer) {
    detail::NoteCurrentCopied(&other, this);
    StandIfPutBack(other);
  }

  Current(Current&& other) noexcept
      : Machine(static_cast<Machine&&>(other)), Value(other.m_value), m_kind(other.m_kind), m_namer(other.m_namer) {
    detail::NoteCurrentCopied(&other, this);
  }
  Current& operator=(const Current& other) noexcept {
    if (this == &other) return *this;
    Machine::operator=(other);
    TakeValue(other);
    return *this;
  }

  Current& operator=(Current&& other) noexcept {
    Machine::operator=(static_cast<Machine&&>(other));
    TakeValue(other);
    return *this;
  }

  /// `a.state = b.state` takes only the value. Copying a whole object uses the const overload, which copies the
  /// machine.
  Current& operator=(Current& other) { return *this = detail::Assignment<E>(other.m_value, {"", 0}); }
  ~Current() { detail::NoteCurrentDestroyed(this); }
#else
  STATESCOPE_INLINE Current(Text /*name*/, E initial, Namer /*namer*/ = nullptr, Site /*site*/ = {}) : Value(initial) {}
#endif

  /// Records a change of state. Assigning the state that it already has records nothing.
  STATESCOPE_INLINE Current& operator=(detail::Assignment<E> assignment) {
    Set(assignment.value, {}, assignment.site);
    return *this;
  }
  /// An assignment with a reason.
  STATESCOPE_INLINE void Set(E value, [[maybe_unused]] Text reason = {}, [[maybe_unused]] Site site = {}) {
#if STATESCOPE_ENABLED
    if (STATESCOPE_RARELY(detail::g_signals.restoring.load(std::memory_order_relaxed) == detail::Restoring::Past)) {
      Restore(value, site);
    } else if (value != m_value) {
      Record(detail::RecordKind::Set, value, reason, site);
    } else if (STATESCOPE_RARELY(!detail::HandleOf(*this).IsReady())) {
      Wake();
    }
#endif
    m_value = value;
  }

#if STATESCOPE_ENABLED
  /// Whether the user has frozen this machine, in which case the game should skip its update. The overlay offers Freeze
  /// for a type once the game has called this for any machine of that type.
  bool IsFrozen() const { return detail::PollFreeze(detail::StampOf(*this), m_kind); }

  /// If the user has forced a state, this stores it in `state` and returns true, once. The game should then enter it.
  /// The overlay offers Force for a type once the game has called this for any machine of that type.
  bool TakeForced(E& state) {
    if (!detail::HandleOf(*this).IsReady()) Wake();
    const detail::ForcedState forced = detail::HandleOf(*this).TakeForced(m_kind);
    if (forced.site != 0) state = static_cast<E>(forced.number);
    return forced.site != 0;
  }
#else
  bool IsFrozen() const { return false; }
  bool TakeForced(E& /*state*/) { return false; }
#endif

 private:
  using Value = detail::EnumValue<E>;
  using Value::m_value;

#if STATESCOPE_ENABLED
  friend class Next<E>;

  static detail::TypeQuery Type() { return detail::TypeOf<E>::Query(detail::Form::Observed); }

  static std::uint64_t HashOfType(Namer namer) {
    return detail::AddressOf(Type().tag) + detail::StateBytes::Of(namer).words[0] * 65599U;
  }

  detail::Lineage GetLineage() const { return {Type(), m_kind - HashOfType(m_namer)}; }

  void TakeValue(const Current& source) {
    m_value = source.m_value;
    m_kind = source.m_kind;
    m_namer = source.m_namer;
    StandIfPutBack(source);
  }

  void StandIfPutBack(const Current& source) {
    if (detail::HandleOf(*this).IsPutBack()) Stand(detail::StampOf(source));
  }

  STATESCOPE_COLD void Stand(detail::Stamp source) {
    const std::uint64_t fingerprint = detail::Fingerprint(m_kind, static_cast<std::uint64_t>(m_value), {nullptr, -4});
    detail::HandleOf(*this).Stand({LearnSite(fingerprint, m_value, detail::kNoLine, false)}, source);
  }

  STATESCOPE_COLD void Wake() {
    const detail::Lineage lineage = GetLineage();
    if (detail::HandleOf(*this).Claim(&lineage)) Stand(0);
  }

  // Returns false if this machine is not being recorded.
  STATESCOPE_COLD bool WakeForChange() {
    if (detail::HandleOf(*this).ClaimForChange(GetLineage())) Stand(0);
    return detail::HandleOf(*this).IsReady();
  }

  // While a past world is being restored, any assignment shows that this machine is part of that world. So it is
  // recorded even if the value does not change.
  STATESCOPE_COLD void Restore(E value, Site site) {
    detail::HandleOf(*this).Annotate(detail::RecordKind::Rejoin);
    Record(detail::RecordKind::Set, value, {}, site);
  }

  void Record(detail::RecordKind kind, E value, Text reason, Site site) {
    if (STATESCOPE_RARELY(!detail::HandleOf(*this).IsReady()) && !WakeForChange()) return;
    const std::uint64_t fingerprint = detail::Fingerprint(m_kind, static_cast<std::uint64_t>(value), site);
    if (!detail::HandleOf(*this).AddFromKnownSite(kind, fingerprint, reason))
      detail::HandleOf(*this).Add(kind, LearnSite(fingerprint, value, site), reason);
  }

  STATESCOPE_COLD std::uint32_t LearnSite(std::uint64_t fingerprint, E value, Site site, bool is_asked_for = true) {
    return detail::HandleOf(*this).LearnSite(fingerprint, site, [&] {
      // With a namer, the states are not declared in advance. It may give them other names, and it may not be safe to
      // call with a value that the game never uses.
      if constexpr (std::is_enum_v<E>) {
        if (m_namer == nullptr) detail::DeclareFamily(detail::StampOf(*this), {&detail::NamesOfEnum<E>()});
      }
      const Text given = m_namer != nullptr ? m_namer(value) : nullptr;
      detail::StateQuery query{
          given.size() != 0 ? given : detail::EnumName(value), {}, nullptr, static_cast<std::int64_t>(value)};
      query.is_asked_for = is_asked_for;
      return query;
    });
  }

  std::uint64_t m_kind;
  Namer m_namer;
#endif
};

/// The requested state. Declare it after its Current, in the same object.
template <class E>
class Next : public detail::EnumValue<E> {
 public:
  /// Starts with the value of `current`, which means that nothing is requested.
  STATESCOPE_INLINE explicit Next(Current<E>& current) : Value(current.Get()) {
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
      : Value(other),
        m_current(static_cast<Current<E>*>(detail::CurrentOfCopiedNext(other.m_current, &other, this))),
        m_none(other.m_none),
        m_has_none(other.m_has_none) {}
  Next& operator=(const Next& other) noexcept {
    if (this != &other) m_value = other.m_value;
    return *this;
  }
  /// `a.next = b.next` is recorded as a request. Copying a whole object uses the const overload, which records nothing.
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

 private:
  using Value = detail::EnumValue<E>;
  using Value::m_value;

#if STATESCOPE_ENABLED
  bool IsNone(E value) const { return m_has_none && value == m_none; }
  bool IsRequest(E value) const { return value != m_current->Get() && !IsNone(value); }

  Current<E>* m_current = nullptr;
  E m_none{};
  bool m_has_none = false;
#endif
};

}  // namespace statescope
