// The writing side of the cache that Goto reads without a lock. Call these under the lock.
#pragma once

#include "storage/event.hpp"

namespace statescope::detail {

void CacheSite(std::uint64_t fingerprint, SiteId site);
void ClearSiteCache();

// Hashes a file name by its text and not by its address. C needs that, since it has no hook to tell us when a plug-in
// is unloaded and its addresses may be reused.
std::uint64_t HashFileName(const char* file);

}  // namespace statescope::detail
