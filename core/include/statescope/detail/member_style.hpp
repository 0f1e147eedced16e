// States that are member functions of an owner.
#pragma once

#include <statescope/machine.hpp>

namespace statescope::detail {

template <class T>
class MemberStyle;

template <class T>
class MemberState {
 public:
  using Pointer = void (T::*)(bool);

  constexpr MemberState() = default;
  constexpr MemberState(Pointer pointer) : m_pointer(pointer) {}
#if STATESCOPE_ENABLED
  constexpr MemberState(Pointer pointer, StateTag tag, const char* name)
      : m_pointer(pointer), m_tag(tag), m_name(name) {}
#else
  constexpr MemberState(Pointer pointer, StateTag tag) : m_pointer(pointer), m_tag(tag) {}
#endif
  // A base class's state, for a manager of the derived class.
  template <class Base, std::enable_if_t<std::is_convertible_v<void (Base::*)(bool), Pointer>, int> = 0>
  constexpr MemberState(const MemberState<Base>& state) : m_pointer(state.m_pointer), m_tag(state.m_tag) {
#if STATESCOPE_ENABLED
    m_name = state.m_name;
#endif
  }

  /// The plain member pointer.
  constexpr Pointer Get() const { return m_pointer; }
  constexpr explicit operator bool() const { return m_pointer != nullptr; }
  friend constexpr bool operator==(const MemberState& a, const MemberState& b) {
    return a.m_pointer == b.m_pointer && TagsAgree(a.m_tag, b.m_tag);
  }
  friend constexpr bool operator!=(const MemberState& a, const MemberState& b) { return !(a == b); }

 private:
  template <class>
  friend class MemberState;
  friend class MemberStyle<T>;

  Pointer m_pointer = nullptr;
  StateTag m_tag = 0;
#if STATESCOPE_ENABLED
  const char* m_name = nullptr;
#endif
};

// Holds the owner.
template <class T>
class MemberStyle {
 public:
  using State = MemberState<T>;
  using Target = typename State::Pointer;

  explicit MemberStyle(T* owner) : m_owner(owner) {}

  // Whether the manager that this is part of lies inside its owner, where its class alone says so.
  bool LiesInOwner() const { return AddressOf(this) - AddressOf(m_owner) < sizeof(T); }
  // After a copy that was part of a copy of the owner: that copy is the owner now.
  void FollowOwner(const MemberStyle& source) {
    // Through an integer, since the owner lies outside the object that `this` points at.
    m_owner = reinterpret_cast<T*>(
        static_cast<std::uintptr_t>(AddressOf(this) - AddressOf(&source) + AddressOf(source.m_owner)));
  }
  const void* Owner() const { return m_owner; }

  STATESCOPE_INLINE static StateTag TagOf(const State& state) { return state.m_tag; }
  STATESCOPE_INLINE static Target TargetOf(const State& state) { return state.m_pointer; }
  STATESCOPE_INLINE void Call(Target target, bool first) const { (m_owner->*target)(first); }

#if STATESCOPE_ENABLED
  static TypeQuery Type() { return TypeOf<T>::Query(Form::Members); }
  STATESCOPE_INLINE static const char* NameOf(const State& state) { return state.m_name; }
  STATESCOPE_INLINE static std::uint64_t Fingerprint(const State& state, Site site) {
    const StateBytes bytes = StateBytes::Of(state.m_pointer);
    // The name takes part because a linker may fold two states into one address.
    const std::uint64_t identity = bytes.words[0] + (bytes.words[1] + bytes.words[2] * 65599U) * 0xE7037ED1A0B428DBU +
                                   AddressOf(state.m_name) * 0x8EBC6AF09C88C6E3U;
    return detail::Fingerprint(AddressOf(&TypeOf<T>::tag), identity, site);
  }
  StateQuery Describe(Target target, Text name) const {
    return {name, target ? StateBytes::Of(target) : StateBytes{}, m_owner};
  }
  static Target FromBytes(const StateBytes& bytes) {
    Target target = nullptr;
    std::memcpy(&target, bytes.words, sizeof target);
    return target;
  }
#endif

 private:
  T* m_owner;
};

}  // namespace statescope::detail
