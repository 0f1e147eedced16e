// StateManager runs states that are written as member functions, such as `void S_IDLE(bool first)`, and records every
// change. Most of a game's files include this header, so it includes little itself.
#pragma once

#include <statescope/detail/manager.hpp>
#include <statescope/detail/member_style.hpp>

/// The state `Owner::Name` together with its name, which then shows even in a stripped program. It is a constant
/// expression.
///
/// A plain `&Owner::Name` works too. On Linux it is named from the program's symbols, and -rdynamic is not needed. With
/// no symbols, states are called "State 1", "State 2" and so on, in order of first use. If the linker has merged
/// identical functions, the name lists them all and says that it is ambiguous. Is() can tell two such states apart only
/// where this macro named both.
#if STATESCOPE_ENABLED
#define STATESCOPE_STATE(Owner, Name)                                                        \
  (::statescope::detail::StateOf<Owner>::Named(&Owner::Name, 0, STATESCOPE_DETAIL_TAG(Name), \
                                               STATESCOPE_DETAIL_LISTED(#Name, Owner)))
#else
#define STATESCOPE_STATE(Owner, Name) \
  (::statescope::detail::StateOf<Owner>::Named(&Owner::Name, 0, STATESCOPE_DETAIL_TAG(Name)))
#endif
// The tag is worked out at compile time, so that the name's text does not reach the shipping build.
#define STATESCOPE_DETAIL_TAG(...) \
  (::std::integral_constant<::statescope::detail::StateTag, ::statescope::detail::TagOfName(#__VA_ARGS__)>::value)

namespace statescope {

/// Runs one state of `T` at a time. Make it a member of `T`, or of a class derived from `T`. When that object is copied
/// or moved, the new manager runs its states on the new object.
///
///   Goto(state, reason)     Asks for a state at the next Update(). The last call wins, and nullptr cancels.
///   GotoNow(state, reason)  Enters a state at once.
///   Update()                Enters the requested state with `first` true, or calls the current one with false.
///   Is(state)               Whether that is the current state.
///   HasNext()               Whether a request is waiting.
///   FramesInState()         0 on entry, and one more with each later Update().
///   TimeInState()           The seconds of Time() since entry.
///   State                   The type of a state, which you can store, compare and choose with ?:.
///
/// The reason is optional, and a Site may follow it. Watch, Note, SetName, SetPosition and SetParent come from Machine.
///
/// - Going to the current state enters it again, with `first` true.
/// - A state may delete its owner, throw, longjmp, wait on a fiber, or call Update().
/// - When GotoNow calls nest 100 deep, the last one acts as Goto and a problem is reported. GotoNow also acts as Goto
///   while the game is paused or the machine is frozen, except for a machine's first state and in a rewind's restore
///   hook.
/// - Goto, GotoNow and Is take a state of a derived class with no cast, unless the base is virtual. The object must be
///   of that class. To store such a state, write State(...) around it. With Microsoft's ABI, a derived class that has
///   virtual bases needs its own manager or /vmg, and does not compile otherwise.
/// - Running a derived class's state on another object would corrupt it. So the overlay's Force offers only the states
///   that STATESCOPE_STATE has named in `T` or its bases, and those that the history shows this machine, or the one it
///   was copied from, asking for.
template <class T = void>
class StateManager : public detail::Manager<detail::MemberStyle<T>> {
 public:
  /// With no name, the machine is named after `T`.
  STATESCOPE_INLINE StateManager(T* owner, Text name = {}) : Base(owner, name) {}
  template <class Derived,
            std::enable_if_t<!std::is_same_v<Derived, T> && std::is_convertible_v<Derived*, T*>, int> = 0>
  STATESCOPE_INLINE StateManager(Derived* owner, Text name = {}) : Base(static_cast<T*>(owner), name) {
    this->NoteWholeOwner(owner, sizeof(Derived));
  }

  /// Copying the manager alone, as in `auto saved = guard.m_sm` or by passing it by value, gives a manager whose states
  /// still run on `guard`.
  template <class Same, std::enable_if_t<std::is_same_v<Same, StateManager>, int> = 0>
  StateManager(Same& other) noexcept : Base(other, typename Base::KeepsOwner{}) {}
  /// These run when the whole owner is copied or moved, and give a manager whose states run on the new owner.
  explicit StateManager(StateManager& other) noexcept : StateManager(static_cast<const StateManager&>(other)) {}
  StateManager(const StateManager&) = default;
  StateManager(StateManager&&) noexcept = default;
  StateManager& operator=(const StateManager&) = default;
  StateManager& operator=(StateManager&&) noexcept = default;
  ~StateManager() = default;

 private:
  using Base = detail::Manager<detail::MemberStyle<T>>;
};

/// A StateManager for states that take more arguments, such as `void S_RUN(bool first, float dt)`. You pass those to
/// the two calls that run a state: `Update(dt)` and `GotoNow(state, dt, reason)`.
template <class T, class... Args>
class StateManagerWith : public detail::Manager<detail::MemberStyle<T, Args...>, Args...> {
 public:
  STATESCOPE_INLINE StateManagerWith(T* owner, Text name = {}) : Base(owner, name) {}
  template <class Derived,
            std::enable_if_t<!std::is_same_v<Derived, T> && std::is_convertible_v<Derived*, T*>, int> = 0>
  STATESCOPE_INLINE StateManagerWith(Derived* owner, Text name = {}) : Base(static_cast<T*>(owner), name) {
    this->NoteWholeOwner(owner, sizeof(Derived));
  }

  template <class Same, std::enable_if_t<std::is_same_v<Same, StateManagerWith>, int> = 0>
  StateManagerWith(Same& other) noexcept : Base(other, typename Base::KeepsOwner{}) {}
  explicit StateManagerWith(StateManagerWith& other) noexcept
      : StateManagerWith(static_cast<const StateManagerWith&>(other)) {}
  StateManagerWith(const StateManagerWith&) = default;
  StateManagerWith(StateManagerWith&&) noexcept = default;
  StateManagerWith& operator=(const StateManagerWith&) = default;
  StateManagerWith& operator=(StateManagerWith&&) noexcept = default;
  ~StateManagerWith() = default;

 private:
  using Base = detail::Manager<detail::MemberStyle<T, Args...>, Args...>;
};

/// The manager for free functions and lambdas is defined in <statescope/callable_states.hpp>.
template <>
class StateManager<void>;

}  // namespace statescope
