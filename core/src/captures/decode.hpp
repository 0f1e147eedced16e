#pragma once

#include <string>

#include "history/history.hpp"

namespace statescope::detail {

struct Decoded {
  bool usable = false;
  std::string fault;                      // Why it stopped before the end. Empty for a whole file.
  std::vector<std::string_view> records;  // Yet to be indexed. They lie in the caller's bytes.
};

// Fills an empty History from the sections of a capture, as far as they are sound.
Decoded DecodeHistory(std::string_view sections, History& history);

}  // namespace statescope::detail
