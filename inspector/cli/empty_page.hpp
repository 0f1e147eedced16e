// The viewer as a web page with no capture in it. inspector/web builds it, and an export only fills it.
#pragma once

#include <string>

namespace statescope::detail {

// The page's text on either side of the place for a capture.
struct EmptyPage {
  std::string before;
  std::string after;
};

// Looks for the page beside this program, then where CMake installs it, then among the checkout's packages. If there is
// no page of this version, it throws with advice on how to get one.
EmptyPage ReadEmptyPage();

}  // namespace statescope::detail
