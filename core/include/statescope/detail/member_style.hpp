// States that are member functions of an owner.
#pragma once

#include <statescope/detail/member_target.hpp>
#include <statescope/detail/named_states.hpp>
#include <statescope/machine.hpp>

namespace statescope::detail {

template <class T, class... Args>
class MemberStyle;

template <class T, class... Args>
class MemberState {
 public:
  using Pointer = void (T::*)(bool, Args...);

  constexpr MemberState() = default;
  constexpr MemberState(Pointer pointer) : m_pointer(pointer) {}
#if STATESCOPE_ENABLED
  constexpr MemberState(Pointer pointer, StateTag tag, const char* name)
      : m_pointer(pointer), m_tag(tag), m_suits_whole_type(true), m_name(name) {}
#else
  constexpr MemberState(Pointer pointer, StateTag tag) : m_pointer(pointer), m_tag(tag) {}
#endif

  // A base class's state, for a manager of the derived class.
  template <class Base, std::enable_if_t<std::is_convertible_v<void (Base::*)(bool, Args...), Pointer>, int> = 0>
  constexpr MemberState(const MemberState<Base, Args...>& state)
      : m_pointer(CastTarget<Pointer>(state.m_pointer)), m_tag(state.m_tag) {
#if STATESCOPE_ENABLED
    m_suits_whole_type = state.m_suits_whole_type;
    m_name = ListedSource<T, Base>::Name(state.m_name);
#endif
  }

  // A derived class's state. Explicit, or `?:` and `==` between the two classes' states would be ambiguous.
  template <class Derived, std::enable_if_t<!std::is_convertible_v<void (Derived::*)(bool, Args...), Pointer> &&
                                                std::is_convertible_v<Derived*, T*>,
                                            int> = 0>
  constexpr explicit MemberState(void (Derived::*pointer)(bool, Args...)) : m_pointer(CastTarget<Pointer>(pointer)) {}
  template <class Derived, std::enable_if_t<!std::is_convertible_v<void (Derived::*)(bool, Args...), Pointer> &&
                                                std::is_convertible_v<Derived*, T*>,
                                            int> = 0>
  constexpr explicit MemberState(const MemberState<Derived, Args...>& state)
      : m_pointer(CastTarget<Pointer>(state.m_pointer)), m_tag(state.m_tag) {
#if STATESCOPE_ENABLED
    m_name = ListedSource<T, Derived>::Name(state.m_name);
#endif
  }

  /// The plain member pointer. It is null for a derived class's state that, under Microsoft's ABI, none can hold.
  constexpr Pointer Get() const {
    if constexpr (kHasRoomForOffset<Pointer>) {
      return m_pointer;
    } else {
      return m_pointer.shift == 0 ? m_pointer.pointer : nullptr;
    }
  }
  constexpr explicit operator bool() const { return static_cast<bool>(m_pointer); }
  friend constexpr bool operator==(const MemberState& a, const MemberState& b) {
    return a.m_pointer == b.m_pointer && TagsAgree(a.m_tag, b.m_tag);
  }
  friend constexpr bool operator!=(const MemberState& a, const MemberState& b) { return !(a == b); }

 private:
  template <class, class...>
  friend class MemberState;
  friend class MemberStyle<T, Args...>;

  MemberTarget<Pointer> m_pointer = nullptr;
  StateTag m_tag = 0;
#if STATESCOPE_ENABLED
  bool m_suits_whole_type = false;
  const char* m_name = nullptr;
#endif
};

// Finds what a state takes. The first form also picks among overloads of the state's name.
template <class T>
struct StateOf {
  template <class... Name>
  static constexpr MemberState<T> Named(void (T::*pointer)(bool), int /*preferred*/, Name... name) {
    return {pointer, name...};
  }
  template <class Class, class Arg, class... Args, class... Name>
  static constexpr MemberState<T, Arg, Args...> Named(void (Class::*pointer)(bool, Arg, Args...), long /*otherwise*/,
                                                      Name... name) {
    return {pointer, name...};
  }
};

// The Style of a manager whose states are member functions. It holds the pointer to the owner.
template <class T, class... Args>
class MemberStyle {
 public:
  using State = MemberState<T, Args...>;
  using Pointer = typename State::Pointer;
  using Target = MemberTarget<Pointer>;
  template <class Other>
  using IfDerived =
      std::enable_if_t<std::is_constructible_v<State, const Other&> && !std::is_convertible_v<const Other&, State>,
                       int>;

  explicit MemberStyle(T* owner) : m_owner(owner) {}

  // Whether the manager lies inside its owner, judging by the size of T alone.
  bool LiesInOwner() const { return AddressOf(this) - AddressOf(m_owner) < sizeof(T); }
  // Call when the manager was copied along with its owner. The new owner is at the same offset as the old one was.
  void FollowOwner(const MemberStyle& source) {
    // The arithmetic uses integers, since the owner lies outside the object that `this` points at.
    m_owner = reinterpret_cast<T*>(
        static_cast<std::uintptr_t>(AddressOf(this) - AddressOf(&source) + AddressOf(source.m_owner)));
  }
  const void* Owner() const { return m_owner; }

  STATESCOPE_INLINE static StateTag TagOf(const State& state) { return state.m_tag; }
  STATESCOPE_INLINE static Target TargetOf(const State& state) { return state.m_pointer; }
  STATESCOPE_INLINE void Call(Target target, bool first, Args... args) const {
    if constexpr (kHasRoomForOffset<Pointer>) {
      (m_owner->*target)(first, std::forward<Args>(args)...);
    } else {
      T* const shifted = reinterpret_cast<T*>(reinterpret_cast<std::intptr_t>(m_owner) + target.shift);
      (shifted->*target.pointer)(first, std::forward<Args>(args)...);
    }
  }

#if STATESCOPE_ENABLED
  static TypeQuery Type() {
    return {Form::Members, TypeOf<T>::Signature(), &TypeOf<Pointer>::tag,
            sizeof...(Args) != 0 ? TypeOf<Pointer>::Signature() : nullptr};
  }
  STATESCOPE_INLINE static StateLabel LabelOf(const State& state) { return {state.m_name, state.m_suits_whole_type}; }
  STATESCOPE_INLINE static std::uint64_t Fingerprint(const State& state, Site site) {
    const StateBytes bytes = StateBytes::Of(state.m_pointer);
    // The name takes part because a linker may fold two states into one address.
    const std::uint64_t identity = bytes.words[0] + (bytes.words[1] + bytes.words[2] * 65599U) * 0xE7037ED1A0B428DBU +
                                   AddressOf(state.m_name) * 0x8EBC6AF09C88C6E3U;
    return detail::Fingerprint(AddressOf(&TypeOf<Pointer>::tag), identity, site);
  }
  StateQuery Describe(Target target, StateLabel label) const {
    return {label.name, target ? StateBytes::Of(target) : StateBytes{}, m_owner, 0, label.suits_whole_type};
  }
  static Lineage GetLineage() { return {Type()}; }

  // These two are for a state that the manager already holds. It has kept only the tag, and not the name.
  static std::uint64_t FingerprintOfHeld(Target target, StateTag tag) {
    State state;
    state.m_pointer = target;
    return Fingerprint(state, {nullptr, -4 - tag});
  }
  StateQuery DescribeHeld(Target target, StateTag tag) const {
    StateQuery query = Describe(target, {});
    query.is_asked_for = false;
    query.tag = tag;
    return query;
  }

  static Target FromBytes(const StateBytes& bytes) {
    Target target = nullptr;
    std::memcpy(static_cast<void*>(&target), bytes.words, sizeof target);
    return target;
  }
#endif

 private:
  T* m_owner;
};

}  // namespace statescope::detail
