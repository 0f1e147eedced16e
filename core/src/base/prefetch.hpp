#pragma once

#include <statescope/detail/config.h>

namespace statescope::detail {

// Asks the processor to load that address, which need not be valid. GCC drops a call to a function that only
// prefetches, so this must be inlined, and so must a caller that does nothing else.
STATESCOPE_INLINE void Prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace statescope::detail
