// Observe records a state that lives in plain data, such as an ECS component. The game shows Statescope the state once
// in each frame, and its own objects hold nothing extra.
#pragma once

#include <statescope/detail/keyed.hpp>
#include <statescope/detail/named_states.hpp>
#include <statescope/machine.hpp>

namespace statescope {

namespace detail {

template <class Id>
std::uint64_t NumberOfId(const Id& id) {
  static_assert(!std::is_constructible_v<Text, const Id&> || std::is_same_v<Id, char*>,
                "an id is an integer, an enum or a pointer, and not text; SetName gives a name");
  if constexpr (std::is_convertible_v<const Id&, const volatile void*>) {
    return reinterpret_cast<std::uintptr_t>(static_cast<const volatile void*>(id));
  } else {
    return static_cast<std::uint64_t>(id);
  }
}

// This accepts any class template that has index(), so that the header need not include <variant>.
template <template <class...> class Variant, class... Alternatives>
STATESCOPE_PER_MODULE auto StateOfVariant(const Variant<Alternatives...>& state)
    -> decltype(state.index(), KeyedState()) {
  static const Text signatures[] = {TypeOf<Alternatives>::Signature()...};
  const auto index = static_cast<std::size_t>(state.index());
  const bool has_value = index < sizeof...(Alternatives);
  return {AddressOf(signatures), static_cast<std::int64_t>(index), has_value ? signatures[index] : "(valueless)",
          has_value};
}

template <class State>
KeyedState StateOfValue(const State& state) {
  if constexpr (std::is_same_v<State, bool>) {
    return {1, state, state ? "true" : "false"};
  } else if constexpr (std::is_enum_v<State> || std::is_integral_v<State>) {
    return {AddressOf(&TypeOf<State>::tag), static_cast<std::int64_t>(state), EnumName(state)};
  } else if constexpr (std::is_constructible_v<Text, const State&>) {
    const Text name(state);
    return {HashText(name), 0, name.size() != 0 ? name : "(unnamed)"};
  } else if constexpr (kIsAtomic<State>) {
    return StateOfValue(state.load(std::memory_order_relaxed));
  } else {
    static_assert(std::is_class_v<State>, "Observe takes an enum, an integer, text, a std::variant or an atomic");
    return StateOfVariant(state);
  }
}

template <class State>
struct STATESCOPE_PER_MODULE AlternativesOf {
  static StateFamily Family() { return {}; }
};
template <template <class...> class Variant, class... Alternatives>
struct STATESCOPE_PER_MODULE AlternativesOf<Variant<Alternatives...>> {
  static StateFamily Family() {
    static const Text signatures[] = {TypeOf<Alternatives>::Signature()...};
    return {nullptr, signatures, sizeof...(Alternatives)};
  }
};

// Lists every state of an enum or a variant. For other types the list is empty.
template <class State>
STATESCOPE_PER_MODULE StateFamily FamilyOf() {
  if constexpr (std::is_enum_v<State>) {
    return {&NamesOfEnum<State>()};
  } else if constexpr (std::is_constructible_v<Text, const State&>) {
    return {};
  } else if constexpr (kIsAtomic<State>) {
    return FamilyOf<decltype(std::declval<const State&>().load(std::memory_order_relaxed))>();
  } else {
    return AlternativesOf<State>::Family();
  }
}

}  // namespace detail

/// Refers to the machine with this type and id. The id is an integer, an enum or a pointer. The machine begins with the
/// first call that names it. An Observed does not own the machine, so make one wherever you need it.
class Observed {
 public:
#if STATESCOPE_ENABLED
  template <class Id>
  Observed(Text type, const Id& id) : m_keyed{detail::KindCalled(type), detail::NumberOfId(id)} {}

  /// These work as they do in <statescope/machine.hpp>.
  template <class Value>
  void Watch(Text name, const Value& value) const {
    m_keyed.Watch(name, detail::WatchedValue::Of(value));
  }
  void Note(Text text) const { m_keyed.Note(text); }
  void Note(Text text, const Link& other) const { m_keyed.NoteLink(text, detail::WatchedValue::OfLink(other)); }
  template <class X, class Y, class Height = float>
  void SetPosition(X x, Y y, Height height = 0) const {
    m_keyed.SetPosition(static_cast<float>(x), static_cast<float>(y), static_cast<float>(height));
  }
  void SetParent(const Machine& parent) const { m_keyed.SetParent(detail::StampOf(parent)); }
  void SetParent(const Observed& parent) const { m_keyed.SetParent(parent.m_keyed.CurrentStamp()); }

  /// Shows the machine as `name`, in place of its type and id. If you give a `type`, the machine is listed under it,
  /// but the game's own calls must go on using the original type.
  void SetName(Text name, Text type = {}) const { m_keyed.SetName(name, type); }

  /// Whether the user has frozen this machine, in which case the game should skip its update. The overlay offers Freeze
  /// for a type once the game has called this for any machine of that type.
  bool IsFrozen() const { return m_keyed.IsFrozen(); }

  /// If the user has forced a state, this stores it in `state` and returns true, once. The game should then enter it.
  /// The overlay offers Force for a type once the game has called this for any machine of that type.
  ///
  /// `state` is an enum, an integer, an atomic or a std::string. For a bit-field, pass a variable and copy from it. For
  /// a std::variant, pass an integer, which gets the index of the alternative.
  template <class State>
  bool TakeForced(State& state) const {
    const detail::ForcedState forced = m_keyed.TakeForced();
    if (forced.site == 0) return false;
    if constexpr (detail::kIsAtomic<State>) {
      state = static_cast<decltype(state.load())>(forced.number);
    } else if constexpr (std::is_class_v<State>) {
      static_assert(std::is_constructible_v<State, const char*, std::size_t>,
                    "for a std::variant, take the index of its alternative as an integer");
      state = State(forced.name.data(), forced.name.size());
    } else {
      state = static_cast<State>(forced.number);
    }
    return true;
  }

 private:
  friend class Machine;
  friend class Link;
  friend bool SkipCondition(const Observed& /*machine*/, std::uint64_t /*place*/, std::uint64_t /*values*/) {
    return false;
  }
  friend void AddCondition(const Observed& machine, const detail::ConditionQuery& condition) {
    machine.m_keyed.Check(condition);
  }
  template <class Id, class State>
  friend Observed Observe(Text type, const Id& id, const State& state);
  template <class Id>
  friend void EndObserved(Text type, const Id& id);

  explicit Observed(detail::Keyed keyed) : m_keyed(keyed) {}

  detail::Keyed m_keyed;
#else
  template <class Id>
  STATESCOPE_INLINE Observed(Text /*type*/, const Id& /*id*/) {}
  template <class Value>
  STATESCOPE_INLINE void Watch(Text /*name*/, const Value& /*value*/) const {}
  STATESCOPE_INLINE void Note(Text /*text*/) const {}
  STATESCOPE_INLINE void Note(Text /*text*/, const Link& /*other*/) const {}
  template <class X, class Y, class Height = float>
  STATESCOPE_INLINE void SetPosition(X /*x*/, Y /*y*/, Height /*height*/ = 0) const {}
  void SetParent(const Machine& /*parent*/) const {}
  void SetParent(const Observed& /*parent*/) const {}
  STATESCOPE_INLINE void SetName(Text /*name*/, Text /*type*/ = {}) const {}
  bool IsFrozen() const { return false; }
  template <class State>
  bool TakeForced(State& /*state*/) const {
    return false;
  }
#endif
};

/// Call this in every frame. If the state has changed, the change is recorded and marked as sampled, since states
/// between two calls are missed. The state is an enum, an integer, text, a std::variant or an atomic. Enumerators from
/// -16 to 255 and a variant's alternatives are named automatically.
template <class Id, class State>
STATESCOPE_INLINE Observed Observe(Text type, const Id& id, [[maybe_unused]] const State& state) {
#if STATESCOPE_ENABLED
  const Observed machine(detail::Keyed{detail::KindWithFamily(type, &detail::FamilyOf<State>), detail::NumberOfId(id)});
  machine.m_keyed.Poll(detail::StateOfValue(state));
  return machine;
#else
  return {type, id};
#endif
}

/// Ends the machine. If the same id is used again, it starts a new machine.
template <class Id>
STATESCOPE_INLINE void EndObserved([[maybe_unused]] Text type, [[maybe_unused]] const Id& id) {
#if STATESCOPE_ENABLED
  Observed(type, id).m_keyed.End();
#endif
}

}  // namespace statescope
