// What Current and Next need in order to look like plain variables.
#pragma once

#include <statescope/site.hpp>
#include <type_traits>

namespace statescope::detail {

struct AnyEnumValue {};

template <class E>
class EnumValue : public AnyEnumValue {
 public:
  E Get() const { return m_value; }
  operator E() const { return m_value; }
  // A cast to an integer, which a scoped enum allows.
  template <class Integer, std::enable_if_t<std::is_integral_v<Integer> && !std::is_convertible_v<E, Integer>, int> = 0>
  explicit operator Integer() const {
    return static_cast<Integer>(m_value);
  }

 protected:
  explicit EnumValue(E value) : m_value(value) {}

  E m_value;
};

// Captures the caller's line. operator= cannot have a default argument, but the constructor of its parameter can.
template <class E>
struct Assignment {
  STATESCOPE_INLINE Assignment(E assigned, Site caller = {}) : value(assigned), site(caller) {}
  STATESCOPE_INLINE Assignment(const EnumValue<E>& assigned, Site caller = {}) : value(assigned.Get()), site(caller) {}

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
