#include "console/terminal.hpp"

#ifdef _WIN32
#include "base/os_windows.hpp"
#else
#include <unistd.h>
#endif

#include <iostream>

namespace statescope::detail::terminal {
namespace {

std::optional<std::string> ReadFromStream() {
  std::string line;
  if (std::getline(std::cin, line)) return line;
  return std::nullopt;
}

}  // namespace

#ifdef _WIN32
// The C runtime's isatty would take NUL for a terminal.
bool HasPerson() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) != 0;
}

// This uses the Windows API, since the C runtime reads a console in a code page and takes Ctrl-C for the end of input.
std::optional<std::string> ReadLine() {
  if (!HasPerson()) return ReadFromStream();
  constexpr wchar_t kControlZ = 26;
  std::wstring line;
  while (line.empty() || line.back() != L'\n') {
    wchar_t letter = 0;
    DWORD count = 0;
    SetLastError(ERROR_SUCCESS);
    if (ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), &letter, 1, &count, nullptr) && count == 1) {
      line += letter;
    } else if (GetLastError() != ERROR_OPERATION_ABORTED) {
      return std::nullopt;
    }
  }
  if (line[0] == kControlZ) return std::nullopt;
  return os::Utf8(line.substr(0, line.find_first_of(L"\r\n")));
}
#else
bool HasPerson() { return isatty(STDIN_FILENO) != 0; }

std::optional<std::string> ReadLine() { return ReadFromStream(); }
#endif

}  // namespace statescope::detail::terminal
