#pragma once

#include <statescope/detail/config.h>

namespace statescope {
namespace detail {
struct Here {};
}  // namespace detail

/// A place in the source. As a defaulted parameter, `Site site = {}`, it is the caller's file and line.
struct Site {
#if STATESCOPE_ENABLED
  constexpr Site(detail::Here /*tag*/ = {}, const char* caller_file = __builtin_FILE(),
                 int caller_line = __builtin_LINE())
      : file(caller_file), line(caller_line) {}
  /// `file_name` is known by its address, so its text must never change.
  constexpr Site(const char* file_name, int line_number) : file(file_name), line(line_number) {}
#else
  constexpr Site() = default;
  STATESCOPE_INLINE constexpr Site(const char* /*file_name*/, int /*line_number*/) {}
#endif

  const char* file = "";
  int line = 0;
};

}  // namespace statescope
