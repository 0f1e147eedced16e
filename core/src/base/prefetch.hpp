#pragma once

#include <statescope/detail/config.h>

#include <cstddef>

namespace statescope::detail {

// Asks the processor to load that address, which need not be valid. GCC drops a call to a function that only
// prefetches, so this must be inlined, and so must a caller that does nothing else.
STATESCOPE_INLINE void Prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

template <class Object>
STATESCOPE_INLINE void PrefetchWhole(const Object* object) {
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t offset = 0; object != nullptr && offset < sizeof(Object); offset += kCacheLine)
    Prefetch(reinterpret_cast<const char*>(object) + offset);
}

}  // namespace statescope::detail
