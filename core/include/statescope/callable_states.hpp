// States as free functions and lambdas, with no owner class.
#pragma once

#include <statescope/detail/callable_style.hpp>
#include <statescope/state_manager.hpp>

/// The function, or a copy of the lambda variable, called `Name`, together with its name.
#define STATESCOPE_CALLABLE(Name) (::statescope::detail::CallableState(#Name, Name))

namespace statescope {

/// StateManager over any `void(bool)` callable. A lambda gets its name from `State{"S_IDLE", lambda}`.
template <>
class StateManager<void> : public detail::Manager<detail::CallableStyle> {
 public:
  /// Machines whose names differ only in a trailing number are of one type.
  STATESCOPE_INLINE explicit StateManager(Text name = "Machine") : Manager(name, name) {}
};

}  // namespace statescope
