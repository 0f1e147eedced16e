// States as member functions, `void S_IDLE(bool first)`. This header goes into every game file, so it stays light.
#pragma once

#include <statescope/detail/manager.hpp>
#include <statescope/detail/member_style.hpp>

/// The state `Owner::Name` together with its name, which survives stripping. It is a constant expression.
#if STATESCOPE_ENABLED
#define STATESCOPE_STATE(Owner, Name) (::statescope::detail::MemberState<Owner>(&Owner::Name, #Name))
#else
#define STATESCOPE_STATE(Owner, Name) (::statescope::detail::MemberState<Owner>(&Owner::Name))
#endif

namespace statescope {

/// Runs one state of `T` at a time. As a member of `T`, it follows its owner through copies and moves.
///
///   Goto(state, reason)     asks for a state at the next Update(); the last call wins, and nullptr cancels
///   GotoNow(state, reason)  enters a state at once
///   Update()                enters the requested state with `first` true, or calls the current one with false
///   Is(state), HasNext()    whether that state is current; whether a request waits
///   FramesInState()         0 on entry, and one more with each later Update()
///   TimeInState()           seconds of Time() since entry
///   State                   a state as a value, to store, compare and choose with ?:
///
/// The reason is optional, and a Site may follow it. Machine adds Watch, Note and SetParent.
template <class T = void>
class StateManager : public detail::Manager<detail::MemberStyle<T>> {
 public:
  /// With no name, the machine is named after `T`.
  STATESCOPE_INLINE StateManager(T* owner, Text name = {}) : detail::Manager<detail::MemberStyle<T>>(owner, name) {}
};

/// The manager with no owner class, in <statescope/callable_states.hpp>.
template <>
class StateManager<void>;

}  // namespace statescope
