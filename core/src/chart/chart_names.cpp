#include "chart/chart_names.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

// Returns the lower case of a letter that takes two bytes in UTF-8. The result takes two bytes as well.
unsigned SmallLetterOf(unsigned code) {
  const auto within = [code](unsigned first, unsigned last) { return code >= first && code <= last; };
  if ((within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F)) return code + 0x20;
  if (within(0x400, 0x40F)) return code + 0x50;
  if (within(0x100, 0x12F) || within(0x132, 0x137) || within(0x14A, 0x177) || within(0x48A, 0x4BF)) return code | 1;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + code % 2;
  constexpr std::pair<unsigned, unsigned> kIrregular[] = {{0x178, 0xFF},  {0x386, 0x3AC}, {0x388, 0x3AD},
                                                          {0x389, 0x3AE}, {0x38A, 0x3AF}, {0x38C, 0x3CC},
                                                          {0x38E, 0x3CD}, {0x38F, 0x3CE}, {0x3C2, 0x3C3}};
  for (const auto& [capital, lower] : kIrregular) {
    if (code == capital) return lower;
  }
  return code;
}

std::string WithoutAny(std::string_view key, std::string_view unwanted) {
  std::string rest;
  for (const char letter : key) {
    if (unwanted.find(letter) == std::string_view::npos) rest += letter;
  }
  return rest;
}

// Whether `bare` is `whole` without a prefix, as "patrol" is for both "s_patrol" and "statepatrol".
bool LacksPrefixOf(std::string_view bare, std::string_view whole) {
  if (bare.empty() || whole.size() <= bare.size() || whole.substr(whole.size() - bare.size()) != bare) return false;
  const std::string_view prefix = whole.substr(0, whole.size() - bare.size());
  return prefix.back() == '_' || prefix == "state";
}

// Whether at most `slips` typing mistakes turn one text into the other. Each adds, drops or changes a byte, or swaps
// two neighbours.
bool IsWithinSlips(std::string_view a, std::string_view b, std::size_t slips) {
  const auto same = static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty()) return a.size() + b.size() <= slips;
  if (slips == 0) return false;
  const bool is_swap = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return IsWithinSlips(a.substr(1), b.substr(1), slips - 1) || IsWithinSlips(a.substr(1), b, slips - 1) ||
         IsWithinSlips(a, b.substr(1), slips - 1) || (is_swap && IsWithinSlips(a.substr(2), b.substr(2), slips - 1));
}

}  // namespace

std::string ChartKey(std::string_view name) {
  constexpr unsigned kNoBreakSpace = 0xA0;
  constexpr std::string_view kWideSpace = "\xE3\x80\x80";
  // An export spells control characters as escapes, and must match the names that it came from.
  const std::string text = Printable(name);
  std::string key;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte >= 0xC2 && byte < 0xE0) {
      const unsigned code = SmallLetterOf((byte & 0x1FU) << 6 | (static_cast<unsigned char>(text[++i]) & 0x3FU));
      if (code != kNoBreakSpace)
        key.append({static_cast<char>(0xC0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))});
    } else if (byte == 0xE3 && text.compare(i, kWideSpace.size(), kWideSpace) == 0) {
      i += kWideSpace.size() - 1;
    } else if (byte != ' ') {
      key += static_cast<char>(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
    }
  }
  return key;
}

std::vector<std::string> KeysOfPhrases(std::string_view title, std::size_t words_in_phrase) {
  constexpr std::size_t kMostWords = 8;
  constexpr std::string_view kBreaks = " \t`*\"'()[],.:;!?/-";
  std::vector<std::string> words;
  while (!title.empty() && words.size() < kMostWords) {
    const std::size_t end = std::min(title.find_first_of(kBreaks), title.size());
    if (end != 0 && title.substr(end, 2) != "::") words.push_back(ChartKey(title.substr(0, end)));
    title.remove_prefix(std::min(end + 1, title.size()));
  }
  std::vector<std::string> keys;
  for (std::size_t first = 0; first + words_in_phrase <= words.size(); ++first) {
    std::string& key = keys.emplace_back();
    for (std::size_t i = 0; i < words_in_phrase; ++i) key += words[first + i];
  }
  return keys;
}

bool IsNearMiss(std::string_view a, std::string_view b) {
  constexpr std::size_t kShortest = 3;
  constexpr std::size_t kLongEnoughForTwoSlips = 8;
  if (LacksPrefixOf(a, b) || LacksPrefixOf(b, a) || WithoutAny(a, "_-") == WithoutAny(b, "_-")) return true;
  const std::size_t length = std::min(a.size(), b.size());
  const auto same = static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  const std::size_t shared_words = a.substr(0, same).rfind('_') + 1;
  // Names that differ only in a short last word or in digits, as WALK_L and WALK_R or ATTACK1 and ATTACK2 do, are
  // different states and not typos.
  return length - shared_words >= kShortest && IsWithinSlips(a, b, length >= kLongEnoughForTwoSlips ? 2 : 1) &&
         WithoutAny(a, kDecimalDigits) != WithoutAny(b, kDecimalDigits);
}

}  // namespace statescope::detail
