// What people type at the console.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace statescope::detail {

// Split at spaces, except inside single or double quotes. A line that starts with # is a comment. Throws for a quote
// that is never closed.
std::vector<std::string> SplitWords(std::string_view line);
// Quotes the name if need be, so that SplitWords gives it back as one word.
std::string AsWord(const std::string& name);

struct Nearest {
  // "; did you mean S_CHASE?", or a few of the names where none is close.
  std::string advice;
  bool is_close = false;
};
Nearest FindNearest(std::string_view typed, const std::set<std::string>& names);

}  // namespace statescope::detail
