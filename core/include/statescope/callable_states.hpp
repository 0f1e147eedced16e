// StateManager<> runs states that are free functions or lambdas, for code that has no class to own them.
#pragma once

#include <statescope/detail/callable_style.hpp>
#include <statescope/state_manager.hpp>

/// Makes a state from a function, or from a copy of a lambda variable, and records its name.
#define STATESCOPE_CALLABLE(Name) (::statescope::detail::CallableState(#Name, Name))

namespace statescope {

/// A StateManager whose states are any `void(bool)` callables. To name a lambda, write `State{"S_IDLE", lambda}`. A
/// lambda with captures is copied to the heap at each Goto. Keep it in a State variable to copy it only once.
template <>
class StateManager<void> : public detail::Manager<detail::CallableStyle> {
 public:
  /// The type is the name without its last number, so "Door 1" and "Door 2" are both of type Door.
  STATESCOPE_INLINE explicit StateManager(Text name = "Machine") : Manager(name, name) {}
};

}  // namespace statescope
