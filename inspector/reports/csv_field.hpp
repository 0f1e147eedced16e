#pragma once

#include <string>

#include "base/strings.hpp"

namespace statescope::detail {

inline std::string CsvField(std::string_view text) {
  std::string field = Printable(text);
  // A spreadsheet runs a cell that starts like a formula, quoted or not. An apostrophe makes it text.
  const std::string_view content = Trimmed(field);
  const bool is_negative_number =
      content.size() > 1 && content[0] == '-' && content.find_first_not_of("0123456789", 1) == std::string_view::npos;
  if (content.find_first_of("=+-@") == 0 && !is_negative_number) field.insert(0, "'");
  if (field.find_first_of(",;\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char letter : field) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + "\"";
}

}  // namespace statescope::detail
