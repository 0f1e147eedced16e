#include "console/words.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "base/strings.hpp"
#include "views/quoted_words.hpp"

namespace statescope::detail {
namespace {

// Counts the letters that must be added, dropped, changed or swapped with the next to turn `a` into `b`, ignoring case.
std::size_t EditDistance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) == std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  std::vector<std::size_t> edits((a.size() + 1) * (b.size() + 1));
  const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& { return edits[i * (b.size() + 1) + j]; };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      at(i, j) = i == 0 || j == 0
                     ? i + j
                     : std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
    }
  }
  return edits.back();
}

}  // namespace

std::vector<std::string> SplitWords(std::string_view line) {
  if (Trimmed(line).substr(0, 1) == "#") return {};
  QuotedWords split = SplitQuotedWords(line, QuotesOpen::AtWordStart);
  if (split.has_open_quote) throw std::runtime_error("a quote is not closed");
  return std::move(split.words);
}

std::string AsWord(const std::string& name) {
  if (!name.empty() && name.find_first_of(" \t\"'") == std::string::npos) return name;
  const char quote = name.find('"') == std::string::npos ? '"' : '\'';
  return quote + name + quote;
}

Nearest FindNearest(std::string_view typed, const std::set<std::string>& names) {
  constexpr std::size_t kLongestCompared = 100;
  constexpr std::size_t kMostListed = 8;
  typed = typed.substr(0, kLongestCompared);
  const std::string* best = nullptr;
  std::size_t best_distance = 0;
  for (const std::string& name : names) {
    // A part of a name, as CHASE for S_CHASE, counts as a near miss.
    const std::size_t distance = std::min(EditDistance(typed, std::string_view(name).substr(0, kLongestCompared)),
                                          typed.size() > 2 && Mentions(name, typed) ? 2 : kLongestCompared);
    if (best != nullptr && distance >= best_distance) continue;
    best = &name;
    best_distance = distance;
  }
  if (best == nullptr) return {};
  if (best_distance <= std::max<std::size_t>(2, typed.size() / 4))
    return {"; did you mean " + AsWord(*best) + "?", true};
  std::string advice = "; the nearest is " + AsWord(*best);
  if (names.size() == 1 || names.size() > kMostListed) return {advice};
  for (const std::string& name : names) advice += (&name == &*names.begin() ? ", of " : ", ") + AsWord(name);
  return {advice};
}

}  // namespace statescope::detail
