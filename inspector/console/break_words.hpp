// Parses the arguments of the console's `break` command.
#pragma once

#include "commands/breakpoint.hpp"

namespace statescope::detail {

constexpr const char* kOtherBreakForms =
    "break MACHINE STATE under N, or over N, stops at a stay shorter or longer than N frames.\n"
    "break MACHINE when \"CONDITION\" stops when that wrapped condition changes.\n";

// Takes two to four words. Throws if they do not describe a breakpoint.
Breakpoint BreakpointIn(const std::vector<std::string>& words);

}  // namespace statescope::detail
