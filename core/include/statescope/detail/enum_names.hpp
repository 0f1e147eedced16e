// Finds enumerators' names in the compiler's signature of a function that has them all as template arguments.
#pragma once

#include <cstdint>
#include <statescope/text.hpp>

namespace statescope::detail {

constexpr int kLowestEnumValue = -16;
constexpr int kHighestEnumValue = 255;

class STATESCOPE_API EnumNames {
 public:
  EnumNames(const char* signature, int lowest, int count) noexcept;
  Text operator[](std::int64_t value) const noexcept;

 private:
  Text m_names[kHighestEnumValue - kLowestEnumValue + 1];
};

#if defined(_MSC_VER) && !defined(__clang__)
// MSVC is known to spell out enumerators' names in the signature of a function template.
template <auto... Values>
const char* EnumList() {
  return STATESCOPE_SIGNATURE;
}
#else
// This is a class because Clang casts each value of a function template's pack again, and rejects those out of range.
template <auto... Values>
struct STATESCOPE_PER_MODULE EnumList {
  static const char* Signature() { return STATESCOPE_SIGNATURE; }
};
#endif

template <class E, int Lowest, int... Offsets>
STATESCOPE_PER_MODULE EnumNames ReadEnumNames(std::integer_sequence<int, Offsets...> /*offsets*/) {
  using Number = std::underlying_type_t<E>;
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 11)
  // Clang rejects a constant static_cast to a value outside a plain enum's range.
  return {EnumList<__builtin_bit_cast(E, static_cast<Number>(Lowest + Offsets))...>::Signature(), Lowest,
          sizeof...(Offsets)};
#elif defined(_MSC_VER)
  return {EnumList<static_cast<E>(static_cast<Number>(Lowest + Offsets))...>(), Lowest, sizeof...(Offsets)};
#else
  return {EnumList<static_cast<E>(static_cast<Number>(Lowest + Offsets))...>::Signature(), Lowest, sizeof...(Offsets)};
#endif
}

template <class E>
STATESCOPE_PER_MODULE const EnumNames& NamesOfEnum() {
  using Number = std::underlying_type_t<E>;
  constexpr int kLowest = std::is_signed_v<Number> ? kLowestEnumValue : 0;
  constexpr int kHighest = std::is_same_v<Number, bool>                      ? 1
                           : sizeof(Number) == 1 && std::is_signed_v<Number> ? 127
                                                                             : kHighestEnumValue;
  static const EnumNames names = ReadEnumNames<E, kLowest>(std::make_integer_sequence<int, kHighest - kLowest + 1>{});
  return names;
}

// Empty for a value with no name in the searched range.
template <class E>
STATESCOPE_PER_MODULE Text EnumName([[maybe_unused]] E value) {
  if constexpr (std::is_enum_v<E>) {
    return NamesOfEnum<E>()[static_cast<std::int64_t>(value)];
  } else {
    return {};
  }
}

}  // namespace statescope::detail
