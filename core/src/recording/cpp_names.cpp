#include "recording/cpp_names.hpp"

#include <statescope/detail/enum_names.hpp>
#include <vector>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

constexpr auto kNone = std::string_view::npos;

// MSVC quotes names as `anonymous namespace'.
int Nesting(char letter) {
  if (std::string_view("<({[`").find(letter) != kNone) return 1;
  return std::string_view(">)}]'").find(letter) != kNone ? -1 : 0;
}

// Returns the text up to the first character of `ends` that is outside all brackets, or up to an unmatched closing
// bracket.
std::string_view Balanced(std::string_view text, std::string_view ends) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += Nesting(text[i]);
    if (depth < 0 || (depth == 0 && ends.find(text[i]) != kNone)) return text.substr(0, i);
  }
  return text;
}

std::string_view After(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  return at != kNone ? text.substr(at + marker.size()) : std::string_view();
}

}  // namespace

std::string_view TypeInSignature(std::string_view signature) {
  std::string_view type = After(signature, "T = ");
  if (type.empty()) type = After(signature, "TypeOf<");
  for (const std::string_view keyword : {"class ", "struct ", "enum "}) {
    if (type.substr(0, keyword.size()) == keyword) type.remove_prefix(keyword.size());
  }
  return Trimmed(Balanced(type, ";"));
}

bool IsLocalType(std::string_view type) { return type.find_first_of("({`") != kNone; }

std::string Unqualified(std::string_view name) {
  std::string result;
  std::vector<std::size_t> starts{0};  // Where the name being read starts, at each depth of brackets.
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name.substr(i, 2) == "::") {
      result.resize(starts.back());
      ++i;
      continue;
    }
    result += name[i];
    if (Nesting(name[i]) > 0) starts.push_back(result.size());
    if (Nesting(name[i]) < 0 && starts.size() > 1) starts.pop_back();
    if (name[i] == ',' || (name[i] == ' ' && i > 0 && name[i - 1] == ',')) starts.back() = result.size();
  }
  return result;
}

std::string StateInSymbol(std::string_view symbol) {
  if (symbol.empty() || symbol.find("__cxa_") == 0) return {};
  if (symbol.find('(') == kNone) return std::string(symbol);  // It has C linkage.
  std::size_t parameters = symbol.size() - 1;
  for (int depth = Nesting(symbol.back()); depth < 0 && parameters > 0;) depth += Nesting(symbol[--parameters]);
  if (const std::string_view start = symbol.substr(parameters, 6); start != "(bool)" && start != "(bool,") return {};
  const std::string name = Unqualified(symbol.substr(0, parameters));
  if (name == "_FUN" || name == "__invoke") return {};  // A lambda.
  return name.find("void ") == 0 ? name.substr(5) : name;
}

EnumNames::EnumNames(const char* signature, int lowest, int count) noexcept {
  // GCC lists the values as "Values = {A, B}", Clang as "Values = <A, B>", and MSVC in the function's name.
  std::string_view list = After(signature, "Values = ");
  if (list.empty()) list = After(signature, "EnumList");
  for (int value = lowest; value < lowest + count && !list.empty(); ++value) {
    list.remove_prefix(1);
    const std::string_view item = Balanced(list, ",");
    list.remove_prefix(item.size());
    // A value with no name is spelt as a cast or a number.
    const std::string_view name = item.substr(item.find_last_of(":) ") + 1);
    if (!name.empty() && name.find_first_of("-'0123456789") != 0)
      m_names[value - kLowestEnumValue] = {name.data(), name.size()};
  }
}

Text EnumNames::operator[](std::int64_t value) const noexcept {
  return value >= kLowestEnumValue && value <= kHighestEnumValue ? m_names[value - kLowestEnumValue] : Text();
}

}  // namespace statescope::detail
