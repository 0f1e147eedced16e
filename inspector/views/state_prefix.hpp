// Shortens the name of a state by the prefix that its type gives to nearly every state.
#pragma once

#include <string_view>

#include "history/names.hpp"

namespace statescope::detail {

// Returns "PATROL" for "S_PATROL" if most states of the type start with "S_". "NOT_READY" stays whole.
std::string_view WithoutCommonPrefix(const Names& names, StateId state, std::string_view label);

}  // namespace statescope::detail
