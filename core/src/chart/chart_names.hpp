// Matches the names in a chart with those in the game's code, which are often spelt a little differently.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace statescope::detail {

// Two names match if their keys are equal. A key has no spaces, and no capitals of Latin, Greek or Cyrillic.
std::string ChartKey(std::string_view name);

// Returns the key of every phrase of that many words, among the first few words of a title. A namespace, such as `game`
// in game::Door, does not count as a word.
std::vector<std::string> KeysOfPhrases(std::string_view title, std::size_t words_in_phrase);

// Whether one key looks like a typo for the other: a letter or two is off, or it lacks a prefix such as "s_".
bool IsNearMiss(std::string_view a, std::string_view b);

}  // namespace statescope::detail
