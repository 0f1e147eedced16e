#include "views/quoted_words.hpp"

#include <utility>

namespace statescope::detail {

QuotedWords SplitQuotedWords(std::string_view line, QuotesOpen quotes_open) {
  constexpr std::string_view kWhiteSpace = " \t\n\v\f\r";
  const bool quotes_part_of_word = quotes_open == QuotesOpen::Anywhere;
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char letter : line) {
    if (quote == 0 && kWhiteSpace.find(letter) != std::string_view::npos) {
      in_word = false;
      continue;
    }
    const bool starts_word = !std::exchange(in_word, true);
    if (starts_word) words.emplace_back();
    if (quote != 0 && letter == quote) {
      quote = 0;
      in_word = quotes_part_of_word;
    } else if (quote == 0 && (letter == '"' || letter == '\'') && (starts_word || quotes_part_of_word)) {
      quote = letter;
    } else {
      words.back() += letter;
    }
  }
  return {std::move(words), quote != 0};
}

}  // namespace statescope::detail
