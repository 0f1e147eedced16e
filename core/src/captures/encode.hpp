#pragma once

#include <string>

#include "history/history.hpp"

namespace statescope::detail {

// All of History, as the sections of a capture.
std::string EncodeHistory(const History& history);

}  // namespace statescope::detail
