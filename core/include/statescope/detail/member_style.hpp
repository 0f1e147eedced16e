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
  constexpr MemberState(Pointer pointer, const char* name) : m_pointer(pointer), m_name(name) {}
#endif
  // A base class's state, for a manager of the derived class.
  template <class Base, std::enable_if_t<std::is_convertible_v<void (Base::*)(bool), Pointer>, int> = 0>
  constexpr MemberState(const MemberState<Base>& state) : m_pointer(state.m_pointer) {
#if STATESCOPE_ENABLED
    m_name = state.m_name;
#endif
  }

  /// The plain member pointer.
  constexpr Pointer Get() const { return m_pointer; }
  constexpr explicit operator bool() const { return m_pointer != nullptr; }
  friend constexpr bool operator==(const MemberState& a, const MemberState& b) { return a.m_pointer == b.m_pointer; }
  friend constexpr bool operator!=(const MemberState& a, const MemberState& b) { return !(a == b); }

 private:
  template <class>
  friend class MemberState;
  friend class MemberStyle<T>;

  Pointer m_pointer = nullptr;
#if STATESCOPE_ENABLED
  const char* m_name = nullptr;
#endif
};

// Holds the owner. Where the manager lies inside its owner, a copy points at the owner that it lies inside.
template <class T>
class MemberStyle {
 public:
  using State = MemberState<T>;
  using Target = typename State::Pointer;

  explicit MemberStyle(T* owner) : m_owner(owner) {}
  MemberStyle(const MemberStyle& other) noexcept : m_owner(other.OwnerOfCopyAt(this)) {}
  MemberStyle& operator=(const MemberStyle& other) noexcept {
    if (this != &other && !(IsInsideOwner() && other.IsInsideOwner())) m_owner = other.OwnerOfCopyAt(this);
    return *this;
  }
  ~MemberStyle() = default;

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
  std::uintptr_t OffsetInOwner() const { return AddressOf(this) - AddressOf(m_owner); }
  bool IsInsideOwner() const { return OffsetInOwner() < sizeof(T); }
  T* OwnerOfCopyAt(MemberStyle* copy) const {
    // Through an integer, since the owner lies outside the object that `copy` points at.
    return IsInsideOwner() ? reinterpret_cast<T*>(static_cast<std::uintptr_t>(AddressOf(copy) - OffsetInOwner()))
                           : m_owner;
  }

  T* m_owner;
};

}  // namespace statescope::detail
