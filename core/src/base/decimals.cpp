// Converts real numbers to and from text. Where <charconv> handles only integers, as in libc++ before 20 and in GCC 10,
// the C library does the work, in a way that does not depend on its locale.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <type_traits>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

constexpr int kMostDecimalDigits = 17;

#ifdef __cpp_lib_to_chars

template <class... Arguments>
std::string ToChars(Arguments... arguments) {
  char text[32];
  return {text, std::to_chars(text, text + sizeof text, arguments...).ptr};
}

std::string PrintGeneral(double number, int digits) { return ToChars(number, std::chars_format::general, digits); }

template <class Real>
std::string PrintShortest(Real number) {
  return ToChars(number);
}

template <class Real>
std::optional<Real> ReadReal(std::string_view text) {
  Real number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

#else

std::string PrintWithPoint(const char* format, int precision, double number) {
  if (!std::isfinite(number))
    return std::string(std::signbit(number) ? "-" : "") + (std::isnan(number) ? "nan" : "inf");
  char printed[64];
  std::snprintf(printed, sizeof printed, format, precision, number);
  std::string text = printed;
  // The locale's decimal mark, which may take several bytes, is replaced with a point.
  const std::size_t mark = text.find_first_not_of("0123456789e+-");
  return mark == std::string::npos ? text : text.replace(mark, text.find_first_of(kDecimalDigits, mark) - mark, ".");
}

std::string PrintGeneral(double number, int digits) { return PrintWithPoint("%.*g", digits, number); }

bool TakeSign(std::string_view& text, std::string_view signs) {
  if (text.empty() || signs.find(text[0]) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view TakeFigures(std::string_view& text) {
  const std::string_view figures = text.substr(0, text.find_first_not_of(kDecimalDigits));
  text.remove_prefix(figures.size());
  return figures;
}

std::optional<long long> TakeExponent(std::string_view& text) {
  constexpr long long kBeyondAnyRange = 1'000'000'000;
  if (!TakeSign(text, "eE")) return 0;
  const bool is_negative = !TakeSign(text, "+") && TakeSign(text, "-");
  const std::string_view figures = TakeFigures(text);
  long long exponent = 0;
  for (const char figure : figures) exponent = std::min(exponent * 10 + (figure - '0'), kBeyondAnyRange);
  return figures.empty() ? std::nullopt : std::optional(is_negative ? -exponent : exponent);
}

template <class Real>
std::optional<Real> ReadReal(std::string_view text) {
  const Real sign = TakeSign(text, "-") ? -1 : 1;
  if (Trimmed(text) != text) return std::nullopt;
  if (SameName(text, "inf") || SameName(text, "infinity")) return sign * INFINITY;
  if (SameName(text, "nan")) return std::copysign(Real{NAN}, sign);

  std::string figures(TakeFigures(text));
  const std::string_view fraction = TakeSign(text, ".") ? TakeFigures(text) : "";
  figures += fraction;
  const std::optional<long long> exponent = TakeExponent(text);
  if (figures.empty() || !exponent || !text.empty()) return std::nullopt;
  // "12.5" is passed on as "125e-1", which has no decimal mark, and so reads the same in every locale.
  const std::string whole = figures + "e" + std::to_string(*exponent - static_cast<long long>(fraction.size()));
  const auto number = static_cast<Real>(std::is_same_v<Real, float> ? std::strtof(whole.c_str(), nullptr)
                                                                    : std::strtod(whole.c_str(), nullptr));
  const bool is_in_range =
      std::isfinite(number) && (number != 0 || figures.find_first_not_of('0') == std::string::npos);
  return is_in_range ? std::optional(sign * number) : std::nullopt;
}

template <class Real>
std::string PrintShortest(Real number) {
  if (!std::isfinite(number)) return PrintGeneral(number, 1);
  int places = 0;
  while (places + 1 < kMostDecimalDigits && ReadReal<Real>(PrintWithPoint("%.*e", places, number)) != number) ++places;
  const std::string scientific = PrintWithPoint("%.*e", places, number);
  const int exponent = std::atoi(scientific.c_str() + scientific.find('e') + 1);
  if (std::abs(exponent) > static_cast<int>(scientific.size())) return scientific;
  const std::string fixed = PrintWithPoint("%.*f", std::max(places - exponent, 0), number);
  return fixed.size() <= scientific.size() ? fixed : scientific;
}

#endif

}  // namespace

std::string Decimal(double number, int digits) { return PrintGeneral(number, std::min(digits, kMostDecimalDigits)); }
std::string ShortestDecimal(double number) { return PrintShortest(number); }
std::string ShortestDecimal(float number) { return PrintShortest(number); }
std::optional<double> ParseDecimal(std::string_view text) { return ReadReal<double>(text); }

}  // namespace statescope::detail
