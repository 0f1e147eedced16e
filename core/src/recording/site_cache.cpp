#include "recording/site_cache.hpp"

#include <functional>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

std::size_t g_cached = 0;

}  // namespace

std::atomic<std::uint64_t> g_site_cache[kSiteCacheSize];

std::uint32_t FindSite(std::uint64_t fingerprint) noexcept {
  for (std::size_t slot = SiteCacheSlot(fingerprint);; slot = (slot + 1) % kSiteCacheSize) {
    const std::uint64_t entry = g_site_cache[slot].load(std::memory_order_acquire);
    if (entry == 0) return 0;
    if ((entry ^ fingerprint) <= kLastSite) return static_cast<SiteId>(entry ^ fingerprint);
  }
}

void CacheSite(std::uint64_t fingerprint, SiteId site) {
  if (FindSite(fingerprint) != 0) return;
  if (g_cached == kSiteCacheSize / 4 * 3) ClearSiteCache();
  std::size_t slot = SiteCacheSlot(fingerprint);
  while (g_site_cache[slot].load(std::memory_order_relaxed) != 0) slot = (slot + 1) % kSiteCacheSize;
  g_site_cache[slot].store(fingerprint ^ site, std::memory_order_release);
  ++g_cached;
}

void ClearSiteCache() {
  if (std::exchange(g_cached, 0) == 0) return;
  for (std::atomic<std::uint64_t>& entry : g_site_cache) entry.store(0, std::memory_order_relaxed);
}

std::uint64_t HashText(Text text) noexcept { return std::hash<std::string_view>()(View(text)); }

std::uint64_t HashFileName(const char* file) {
  struct Known {
    std::uint64_t hash;
    char name[248];
  };
  constexpr int kBits = 3;
  thread_local Known known_files[1 << kBits];
  if (file == nullptr || *file == '\0') return 0;
  Known& known = known_files[AddressOf(file) * 0x9E3779B97F4A7C15U >> (64 - kBits)];
  if (std::strcmp(known.name, file) == 0) return known.hash;
  const Text name(file);
  if (name.size() >= sizeof known.name) return HashText(name);
  std::memcpy(known.name, file, name.size() + 1);
  return known.hash = HashText(name);
}

std::uint64_t HashKind(Text name) noexcept { return HashText(Stem(View(name))); }

}  // namespace statescope::detail
