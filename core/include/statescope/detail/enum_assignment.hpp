// What Current and Next need in order to look like plain variables.
#pragma once

#include <statescope/site.hpp>
#include <type_traits>

namespace statescope {
template <class E>
class Current;
template <class E>
class Next;
}  // namespace statescope

namespace statescope::detail {

template <class E, class Integer>
using IfCastsTo = std::enable_if_t<std::is_integral_v<Integer> && !std::is_convertible_v<E, Integer>, int>;

// operator= can have no defaulted parameter, but the conversion to its parameter can.
template <class E>
struct Assignment {
  STATESCOPE_INLINE Assignment(E assigned, Site caller = {}) : value(assigned), site(caller) {}
  STATESCOPE_INLINE Assignment(const Current<E>& assigned, Site caller = {}) : value(assigned.Get()), site(caller) {}
  STATESCOPE_INLINE Assignment(const Next<E>& assigned, Site caller = {}) : value(assigned.Get()), site(caller) {}

  E value;
  Site site;
};

// A copied Next finds its Current among the copies that this thread has just made. One that was copied alone finds
// none, and records nothing.
STATESCOPE_API void NoteCurrentCopied(const void* source, void* copy) noexcept;
STATESCOPE_API void NoteCurrentDestroyed(const void* current) noexcept;
STATESCOPE_API void* CurrentOfCopiedNext(const void* source_current, const void* source_next,
                                         const void* copied_next) noexcept;

}  // namespace statescope::detail
