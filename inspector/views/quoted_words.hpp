// Splits a line that the user typed into words, for the console and for the editor's command line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace statescope::detail {

enum class QuotesOpen {
  AtWordStart,  // A name may have an apostrophe in it, as in Guard's.
  Anywhere,     // A shell's user may quote a part of a word, as in --file="a b".
};

struct QuotedWords {
  std::vector<std::string> words;
  bool has_open_quote = false;  // The last word then runs to the end of the line.
};

// Splits at white space, except inside single or double quotes. A backslash escapes nothing, since paths on Windows are
// full of them.
QuotedWords SplitQuotedWords(std::string_view line, QuotesOpen quotes_open);

}  // namespace statescope::detail
