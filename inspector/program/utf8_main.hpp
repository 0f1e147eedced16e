#pragma once

namespace statescope::detail {

// Calls `run` as main, with its arguments and its terminal in UTF-8. Windows would otherwise use a code page, which
// loses the characters that it lacks.
int RunInUtf8(int (*run)(int, char**), int argc, char** argv);

}  // namespace statescope::detail
