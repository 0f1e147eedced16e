// Watched values and the operands of conditions, as people read them.
#pragma once

#include <statescope/detail/record.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "base/bytes.hpp"

namespace statescope::detail {

constexpr bool IsReal(ValueKind kind) { return kind == ValueKind::Real || kind == ValueKind::Float; }
constexpr bool HasText(ValueKind kind) {
  return kind == ValueKind::Enum || kind == ValueKind::Text || kind == ValueKind::Link;
}

struct ValueView {
  // Returns 0 for a text or a link.
  double Number() const;

  ValueKind kind = ValueKind::Real;
  std::uint64_t bits = 0;
  std::string_view text{};
};

inline double ValueView::Number() const {
  if (IsReal(kind)) return BitCast<double>(bits);
  if (kind == ValueKind::Text || kind == ValueKind::Link) return 0;
  const bool is_signed = kind == ValueKind::Signed || kind == ValueKind::Enum;
  return is_signed ? static_cast<double>(static_cast<std::int64_t>(bits)) : static_cast<double>(bits);
}

std::string ValueText(const ValueView& value);
// Returns both sides of a comparison. Text is quoted, and numbers get enough digits to show that they differ.
std::pair<std::string, std::string> OperandTexts(const ValueView& left, const ValueView& right);
// Returns them with the sign between, as in "12 < 10".
std::string ComparisonText(const ValueView& left, Comparison comparison, const ValueView& right);

}  // namespace statescope::detail
