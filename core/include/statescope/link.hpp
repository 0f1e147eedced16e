// A Link lets one machine's history refer to another machine, such as the archer who hit a guard.
#pragma once

#include <statescope/detail/handle.hpp>

namespace statescope {

class Machine;
class Observed;

/// Refers to a machine of any style, for Watch and Note. It stays safe to use after that machine has ended, so you can
/// keep one in a bullet. A Link that is made from a null pointer refers to nobody.
///
/// Watch and Note also take a machine directly. The exception is that Watch records a Current as its value, so wrap
/// that in a Link to refer to the machine.
class Link {
 public:
  Link() = default;
#if STATESCOPE_ENABLED
  inline Link(const Machine& machine);
  inline Link(const Machine* machine);
  STATESCOPE_API Link(const Observed& machine);

 private:
  friend struct detail::WatchedValue;

  detail::WatchedValue m_value{detail::ValueKind::Link, 0, {}};
#else
  Link(const Machine& /*machine*/) {}
  Link(const Machine* /*machine*/) {}
  Link(const Observed& /*machine*/) {}
#endif
};

#if STATESCOPE_ENABLED
inline detail::WatchedValue detail::WatchedValue::OfLink(const ::statescope::Link& link) { return link.m_value; }
#endif

}  // namespace statescope
