#include "base/value_text.hpp"

#include "base/bytes.hpp"
#include "base/strings.hpp"

namespace statescope::detail {
namespace {

std::string OperandText(const ValueView& value, int digits) {
  if (IsReal(value.kind)) return Decimal(value.Number(), digits);
  return value.kind == ValueKind::Text ? "\"" + std::string(value.text) + "\"" : ValueText(value);
}

}  // namespace

std::string ValueText(const ValueView& value) {
  if (IsReal(value.kind)) return Decimal(value.Number(), value.kind == ValueKind::Float ? 6 : 10);
  if (value.kind == ValueKind::Boolean) return value.bits != 0 ? "true" : "false";
  if (value.kind == ValueKind::Unsigned) return std::to_string(value.bits);
  const bool is_number = value.kind == ValueKind::Signed || (value.kind == ValueKind::Enum && value.text.empty());
  return is_number ? std::to_string(static_cast<std::int64_t>(value.bits)) : std::string(value.text);
}

std::pair<std::string, std::string> OperandTexts(const ValueView& left, const ValueView& right) {
  constexpr int kMostDigits = 17;
  int digits = 6;
  while (digits < kMostDigits && left.Number() != right.Number() &&
         OperandText(left, digits) == OperandText(right, digits))
    ++digits;
  return {OperandText(left, digits), OperandText(right, digits)};
}

std::string ComparisonText(const ValueView& left, Comparison comparison, const ValueView& right) {
  constexpr const char* kSigns[] = {" ", " < ", " <= ", " > ", " >= ", " == ", " != "};
  const auto [left_text, right_text] = OperandTexts(left, right);
  return left_text + kSigns[static_cast<std::size_t>(comparison)] + right_text;
}

}  // namespace statescope::detail
