// The console's input, which is a person's terminal or a script.
#pragma once

#include <optional>
#include <string>

namespace statescope::detail::terminal {

// The key that ends the input.
#ifdef _WIN32
constexpr const char* kEndKey = "Ctrl-Z";
#else
constexpr const char* kEndKey = "Ctrl-D";
#endif

bool HasPerson();
// Waits for a line, and returns it in UTF-8. Returns nothing at the end of input. Ctrl-C does not end the input.
std::optional<std::string> ReadLine();

}  // namespace statescope::detail::terminal
