// How a manager holds a member function, so that a derived class's state runs with the right `this`.
//
// A manager of Actor may be given a state of Boss, and calls it on an Actor*. Where Actor does not lie at the start of
// Boss, the pointer must carry an offset. Most ABIs have room for one in every member pointer. Microsoft's has none if
// Actor has only single inheritance, and a cast silently drops it, so there the manager keeps the offset itself.
#pragma once

#include <statescope/detail/record.hpp>

namespace statescope::detail {

// A member pointer that is only an address, with the bytes to add to `this` before the call.
template <class Pointer>
struct ShiftedMember {
  constexpr ShiftedMember(Pointer bare = nullptr, std::intptr_t bytes = 0) : pointer(bare), shift(bytes) {}

  constexpr explicit operator bool() const { return pointer != nullptr; }
  constexpr bool operator==(const ShiftedMember& other) const {
    return pointer == other.pointer && shift == other.shift;
  }

  Pointer pointer;
  std::intptr_t shift;
};

template <class Pointer>
constexpr bool kHasRoomForOffset = sizeof(Pointer) > sizeof(void*);
template <class Pointer>
using MemberTarget = std::conditional_t<kHasRoomForOffset<Pointer>, Pointer, ShiftedMember<Pointer>>;

// In Microsoft's ABI, the offset is an int that follows the address.
template <class Pointer>
int OffsetIn(Pointer pointer) {
  int offset = 0;
  std::memcpy(&offset, reinterpret_cast<const char*>(&pointer) + sizeof(void*), sizeof offset);
  return offset;
}
template <class Pointer>
Pointer WithOffset(Pointer pointer, int offset) {
  std::memcpy(reinterpret_cast<char*>(&pointer) + sizeof(void*), &offset, sizeof offset);
  return pointer;
}

// Converts a member pointer to one of a base class or a derived class, and keeps its offset.
template <class To, class From>
constexpr MemberTarget<To> CastTarget(From from) {
  constexpr bool kLosesOffset = kHasRoomForOffset<From> && !kHasRoomForOffset<To>;
  static_assert(kValueBytes<From> <= kValueBytes<To> || kValueBytes<From> == sizeof(void*) + sizeof(int),
                "With Microsoft's ABI, a base class's manager cannot run a state of a class that has virtual bases. "
                "Give the derived class a manager of its own, or compile with /vmg.");
  if constexpr (kLosesOffset) {
    if (from == nullptr) return {};
    To bare = nullptr;
    std::memcpy(&bare, &from, sizeof bare);
    // Converting back adds the base's place in the derived class.
    const From at_base = bare;
    return {bare, OffsetIn(from) - OffsetIn(at_base)};
  } else {
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshift-negative-value"  // For ARM, GCC warns of its own code for this cast.
#endif
    return static_cast<To>(from);
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
  }
}

template <class To, class From>
constexpr MemberTarget<To> CastTarget(ShiftedMember<From> from) {
  const To to = static_cast<To>(from.pointer);
  if constexpr (kHasRoomForOffset<To>) {
    return from.shift == 0 ? to : WithOffset(to, OffsetIn(to) + static_cast<int>(from.shift));
  } else {
    return {to, from.shift};
  }
}

}  // namespace statescope::detail
