// STATESCOPE_WHEN records the condition of an `if`, so that the overlay can say why a machine has not changed state.
// The header of every style includes this one.
#pragma once

#include <statescope/detail/config.h>

#if STATESCOPE_ENABLED
#include <statescope/detail/condition.hpp>

/// Evaluates the condition once, records the result for `machine`, and returns it. The machine may be of any style. The
/// shipping build keeps only the condition itself.
///
///   if (STATESCOPE_WHEN(m_sm, m_health < 10)) return m_sm.Goto(STATE(S_FLEE));
///
/// For a comparison of numbers, enums or text, both sides are recorded too. They are not recorded if the comparison is
/// in brackets, or compares a signed number with an unsigned variable. A char shows as a number.
///
/// A true condition becomes the reason of a request on the same source line, unless that gives its own reason. For a
/// request on another line, the story, Why and History say only that the condition held, and Transition::reason, the
/// graph and exports leave it out. In both cases the condition must be from the same call of the state, with no false
/// condition since. In styles with no manager, it must be from the same frame.
///
/// - A machine keeps 256 conditions. A side that is text keeps 255 bytes, or 64 in a reason.
/// - Conditions use the memory that transitions leave free, and up to a sixteenth of the budget more, so they never
///   push out a transition. When that is full, their oldest values are dropped, but the closest of the current stay is
///   kept.
/// - In a large running game, a condition may take 16 frames to show as not reached. It is exact while paused.
#define STATESCOPE_WHEN(machine, ...) \
  STATESCOPE_DETAIL_QUIET(STATESCOPE_DETAIL_WHEN_FOR(__VA_ARGS__)(machine, #__VA_ARGS__, __VA_ARGS__))

// NOLINTBEGIN(bugprone-macro-parentheses)
#define STATESCOPE_DETAIL_EXPAND(...) __VA_ARGS__
#define STATESCOPE_DETAIL_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
// A condition with a comma in it is not split into sides. The part before the comma may be void, and no operator
// accepts that.
#define STATESCOPE_DETAIL_WHEN_FOR(...) STATESCOPE_DETAIL_WHEN_OF(STATESCOPE_DETAIL_WHOLE, __VA_ARGS__)
#define STATESCOPE_DETAIL_WHEN_OF(w, ...) \
  STATESCOPE_DETAIL_EXPAND(STATESCOPE_DETAIL_NINTH(__VA_ARGS__, w, w, w, w, w, w, w, STATESCOPE_DETAIL_EITHER, w))

#define STATESCOPE_DETAIL_WHOLE(machine, text, ...) \
  ::statescope::detail::WhenWhole(machine, text, {__FILE__, __LINE__}, (__VA_ARGS__) ? true : false)
#define STATESCOPE_DETAIL_EITHER(machine, text, ...)                                                                \
  (::statescope::detail::Splits(                                                                                    \
       true ? nullptr : ::statescope::detail::TypeOfSplit(STATESCOPE_DETAIL_SPLIT(__VA_ARGS__)), text)              \
       ? ::statescope::detail::WhenSplit(machine, text, {__FILE__, __LINE__}, STATESCOPE_DETAIL_SPLIT(__VA_ARGS__)) \
       : STATESCOPE_DETAIL_WHOLE(machine, text, __VA_ARGS__))

#define STATESCOPE_DETAIL_SPLIT(...) \
  (::statescope::detail::Splitter() STATESCOPE_DETAIL_TAKE ::statescope::detail::Promoter() + __VA_ARGS__)
#ifdef __clang__
// Inside a template, Clang would warn about the split form of `flags & MASK` before it knows the types.
#define STATESCOPE_DETAIL_QUIET(...)                                                     \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wparentheses\"") \
      __VA_ARGS__ _Pragma("clang diagnostic pop")
#else
#define STATESCOPE_DETAIL_QUIET(...) __VA_ARGS__
#endif
// NOLINTEND(bugprone-macro-parentheses)

#else
#define STATESCOPE_WHEN(machine, ...) (static_cast<void>(machine), (__VA_ARGS__) ? true : false)
#endif
