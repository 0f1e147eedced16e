#pragma once

#include "reading/open.hpp"

namespace statescope::detail {

// Reads a file, or standard input for "-". Warns if only a part could be read, and throws if none could. If `bytes` is
// given, it receives a file that reads back as the same capture.
Capture ReadInput(const std::string& path, std::string* bytes = nullptr);

}  // namespace statescope::detail
