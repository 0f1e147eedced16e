#pragma once

#include "overlay/breakpoint_form.hpp"
#include "overlay/throttle.hpp"

namespace statescope::detail {

class BreakpointsPanel {
 public:
  void Draw(Subject& subject);

 private:
  const std::string& NameWarningFor(const History& history, const Breakpoint& breakpoint);

  BreakpointForm m_form;
  std::map<std::string, std::string> m_name_warnings;  // Keyed by Breakpoint::ToLine().
  Throttle m_throttle;
};

// Whether the user, and not the game's code, has set a breakpoint with this condition.
bool HasBreakpoint(const Subject& subject, const Breakpoint& condition);
void ToggleBreakpoint(Subject& subject, Breakpoint condition);

}  // namespace statescope::detail
