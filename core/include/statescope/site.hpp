// A Site is a file and a line in the game's source. It is how each transition knows which line asked for it.
#pragma once

#include <statescope/detail/config.h>

namespace statescope {
namespace detail {
struct Here {};
}  // namespace detail

/// Give a function the parameter `Site site = {}`, and it receives its caller's file and line. A helper that changes
/// state can pass that on, so that the history shows the caller's line and not the helper's.
struct Site {
#if STATESCOPE_ENABLED
  constexpr Site(detail::Here /*tag*/ = {}, const char* caller_file = __builtin_FILE(),
                 int caller_line = __builtin_LINE())
      : file(caller_file), line(caller_line) {}
  /// Statescope recognises `file_name` by its address, so the text there must never change. A literal is safe.
  constexpr Site(const char* file_name, int line_number) : file(file_name), line(line_number) {}
#else
  constexpr Site() = default;
  STATESCOPE_INLINE constexpr Site(const char* /*file_name*/, int /*line_number*/) {}
#endif

  const char* file = "";
  int line = 0;
};

}  // namespace statescope
