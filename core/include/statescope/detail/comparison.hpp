// Takes `a < b` apart. In `Splitter() << Promoter() + a < b` the comparison is one of ours, and so sees both sides.
// Any other expression only has to compile here: its type says that it must be evaluated as it was written.
#pragma once

#include <statescope/detail/handle.hpp>

// Warnings are turned off here, since the game's own copy of the expression already gets any that it deserves.
#if defined(__GNUC__) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#elif defined(_MSC_VER)
#pragma warning(push, 0)
#endif

namespace statescope::detail {

// Operands that are not objects are taken by value: a bit-field, or a constant with no definition, has no address.
template <class T>
constexpr bool kIsObject = std::is_class_v<std::remove_reference_t<T>> || std::is_union_v<std::remove_reference_t<T>>;
template <class T>
constexpr bool IsNumber() {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return sizeof(T) <= sizeof(std::uint64_t);
  } else {
    return std::is_floating_point_v<T>;
  }
}
template <class T>
constexpr bool kIsWideInteger = std::is_integral_v<T> && sizeof(T) >= sizeof(int);

struct Anything {
  template <class T, std::enable_if_t<!kIsObject<T>, int> = 0>
  Anything(T /*value*/) {}
  template <class T, std::enable_if_t<kIsObject<T>, int> = 0>
  Anything(const T& /*value*/) {}
};

// NOLINTBEGIN(bugprone-macro-parentheses, misc-unconventional-assign-operator,
// readability-convert-member-functions-to-static)
#define STATESCOPE_DETAIL_ABSORB(op) \
  Unsplit operator op(Anything /*right*/) const { return {}; }
#define STATESCOPE_DETAIL_ABSORB_BOTH(op) STATESCOPE_DETAIL_ABSORB(op) STATESCOPE_DETAIL_ABSORB(op## =)

// Stands for an expression that is never evaluated, and so takes every operator.
struct Unsplit {
  STATESCOPE_DETAIL_ABSORB_BOTH(<<)
  STATESCOPE_DETAIL_ABSORB_BOTH(>>)
  STATESCOPE_DETAIL_ABSORB_BOTH(<)
  STATESCOPE_DETAIL_ABSORB_BOTH(>)
  STATESCOPE_DETAIL_ABSORB_BOTH(=)
  STATESCOPE_DETAIL_ABSORB_BOTH(&)
  STATESCOPE_DETAIL_ABSORB_BOTH(^)
  STATESCOPE_DETAIL_ABSORB_BOTH(|)
  STATESCOPE_DETAIL_ABSORB(!=)
  STATESCOPE_DETAIL_ABSORB(+=)
  STATESCOPE_DETAIL_ABSORB(-=)
  STATESCOPE_DETAIL_ABSORB(*=)
  STATESCOPE_DETAIL_ABSORB(/=)
  STATESCOPE_DETAIL_ABSORB(%=)
#ifdef __cpp_impl_three_way_comparison
  STATESCOPE_DETAIL_ABSORB(<=>)
#endif
  explicit operator bool() const { return false; }
};

template <class Left, class Right, Comparison kComparison>
struct Compared : Unsplit {
  using Unsplit::operator=;

  Left left;
  Right right;
  bool holds;
};

// What an operand is compared and shown as: a number, a C string, a reference to text, or Unsplit.
template <class T>
STATESCOPE_INLINE decltype(auto) Operand(const T& value) {
  if constexpr (IsNumber<T>() || std::is_same_v<T, const char*> || std::is_same_v<T, char*>) {
    return T(value);
  } else if constexpr (std::is_base_of_v<AnyEnumValue, T>) {
    return value.Get();
  } else if constexpr (kIsAtomic<T>) {
    if constexpr (IsNumber<decltype(value.load())>()) {
      return value.load();
    } else {
      return Unsplit();
    }
  } else if constexpr (kIsObject<T> && std::is_convertible_v<const T&, Text>) {
    return value;
  } else {
    return Unsplit();
  }
}
template <class T>
using OperandOf = decltype(Operand(std::declval<const T&>()));

// Two C strings are compared as addresses, which may not be safe to read.
template <class Left, class Right>
constexpr bool kCanBeShown = (IsNumber<Left>() && IsNumber<Right>()) ||
                             (std::is_reference_v<Left> && (std::is_reference_v<Right> || std::is_pointer_v<Right>)) ||
                             (std::is_pointer_v<Left> && std::is_reference_v<Right>);

#define STATESCOPE_DETAIL_COMPARE(op, name)                                                                         \
  template <class Right, class Same = Left, std::enable_if_t<kCanBeShown<Same, OperandOf<Right>>, int> = 0,         \
            class = decltype(bool{std::declval<Same>() op std::declval<OperandOf<Right>>()})>                       \
  STATESCOPE_INLINE Compared<Left, OperandOf<Right>, Comparison::name> name(const Right& value) const {             \
    OperandOf<Right> right = Operand(value);                                                                        \
    return {{}, left, right, left op right};                                                                        \
  }                                                                                                                 \
  template <class Right, std::enable_if_t<!kIsObject<Right>, int> = 0, class Self = LeftSide>                       \
  STATESCOPE_INLINE auto operator op(Right right) const->decltype(std::declval<const Self&>().name(right)) {        \
    return name(right);                                                                                             \
  }                                                                                                                 \
  template <class Right, std::enable_if_t<kIsObject<Right>, int> = 0, class Self = LeftSide>                        \
  STATESCOPE_INLINE auto operator op(const Right& right) const->decltype(std::declval<const Self&>().name(right)) { \
    return name(right);                                                                                             \
  }                                                                                                                 \
  using Unsplit::operator op;

template <class Left>
struct LeftSide : Unsplit {
  STATESCOPE_DETAIL_COMPARE(<, Less)
  STATESCOPE_DETAIL_COMPARE(<=, AtMost)
  STATESCOPE_DETAIL_COMPARE(>, Greater)
  STATESCOPE_DETAIL_COMPARE(>=, AtLeast)
  STATESCOPE_DETAIL_COMPARE(==, Equal)
  STATESCOPE_DETAIL_COMPARE(!=, Unequal)
  using Unsplit::operator=;

  Left left;
};

#undef STATESCOPE_DETAIL_COMPARE
#undef STATESCOPE_DETAIL_ABSORB_BOTH
#undef STATESCOPE_DETAIL_ABSORB

// GCC and Clang each warn about a different one of these operators when a comparison follows it.
#ifdef __clang__
#define STATESCOPE_DETAIL_TAKE <=
#else
#define STATESCOPE_DETAIL_TAKE <<
#endif

struct Splitter {
  template <class T, std::enable_if_t<!kIsObject<T>, int> = 0>
  STATESCOPE_INLINE LeftSide<OperandOf<T>> operator STATESCOPE_DETAIL_TAKE(T left) const {
    return {{}, Operand(left)};
  }
  template <class T, std::enable_if_t<kIsObject<T>, int> = 0>
  STATESCOPE_INLINE LeftSide<OperandOf<T>> operator STATESCOPE_DETAIL_TAKE(const T& left) const {
    return {{}, Operand(left)};
  }
};

// A narrow unsigned bit-field compares as an int, but only a built-in operator knows that it is narrow. So wide
// unsigned types are added to 0 by the built-in +, which promotes such a field. All other types pass through unchanged.
struct Promoter {
  STATESCOPE_INLINE constexpr operator unsigned char() const { return 0; }

  template <class T, std::enable_if_t<!kIsObject<T> && !(kIsWideInteger<T> && std::is_unsigned_v<T>), int> = 0>
  STATESCOPE_INLINE T operator+(T value) && {
    return value;
  }
  template <class T, std::enable_if_t<kIsObject<T>, int> = 0>
  STATESCOPE_INLINE T&& operator+(T&& value) && {
    return static_cast<T&&>(value);
  }
};
// NOLINTEND(bugprone-macro-parentheses, misc-unconventional-assign-operator,
// readability-convert-member-functions-to-static)

// These carry a type out of an expression that is not evaluated. decltype cannot, if a lambda is in it.
template <class Left, class Right, Comparison kComparison>
const Compared<Left, Right, kComparison>* TypeOfSplit(const Compared<Left, Right, kComparison>& split) {
  return &split;
}
inline const Unsplit* TypeOfSplit(Anything /*other*/) { return nullptr; }

// Other bit-fields cannot be promoted first. Where that could change the result, the comparison is not split.
template <class Left, class Right, Comparison kComparison, std::size_t kSize>
STATESCOPE_INLINE constexpr bool Splits(const Compared<Left, Right, kComparison>* /*type*/, const char (&text)[kSize]) {
  if constexpr (!kIsWideInteger<Right> || std::is_floating_point_v<Left>) {
    return true;
  } else if constexpr (std::is_signed_v<Right>) {
    return sizeof(Right) == sizeof(int) || !(kIsWideInteger<Left> && std::is_unsigned_v<Left>) ||
           sizeof(Left) >= sizeof(Right);
  } else {
    const bool is_call = kSize > 3 && text[kSize - 3] == '(' && text[kSize - 2] == ')';
    return std::is_unsigned_v<Left> || (is_call && sizeof(Left) <= sizeof(Right));
  }
}
STATESCOPE_INLINE constexpr bool Splits(const Unsplit* /*type*/, const char* /*text*/) { return false; }

}  // namespace statescope::detail

#if defined(_MSC_VER) && !defined(__GNUC__)
#pragma warning(pop)
#endif
