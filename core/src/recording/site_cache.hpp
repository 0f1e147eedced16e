// The writing side of the cache that Goto reads without a lock. Call these under the lock.
#pragma once

#include <climits>
#include <statescope/detail/record.hpp>

#include "storage/event.hpp"

namespace statescope::detail {

// Does nothing if the fingerprint is there already.
void CacheSite(std::uint64_t fingerprint, SiteId site);
void ClearSiteCache();

// The cache also keeps other small answers that must be found without the lock. Each question stands in for a source
// line, as a number that no line has. A new session empties the cache, and so works the answers out again.
enum class Question { TypeThatPolls = INT_MIN, KindOfName, GivenType, DeclaredType, DeclaredKind };
inline std::uint64_t FingerprintOf(Question question, std::uint64_t first, std::uint64_t second) {
  return Fingerprint(first, second, {nullptr, static_cast<int>(question)});
}

// Hashes a file name by its text and not by its address. C needs that, since it has no hook to tell us when a plug-in
// is unloaded and its addresses may be reused.
std::uint64_t HashFileName(const char* file);

}  // namespace statescope::detail
