#pragma once

#include <functional>
#include <ostream>
#include <string>

namespace statescope::detail {

// Writes to standard output for "" and "-". A file is replaced whole or not at all, and a capture is never overwritten.
// Throws if it fails.
void WriteOutput(const std::string& path, const std::function<void(std::ostream&)>& write);

}  // namespace statescope::detail
