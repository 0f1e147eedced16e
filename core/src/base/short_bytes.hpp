// Copies and compares short texts inline. Most reasons fit in one or two machine words, and for those a call to memcpy
// or memcmp costs more than the work.
#pragma once

#include <statescope/detail/config.h>

#include <cstdint>
#include <cstring>
#include <string_view>

namespace statescope::detail {

namespace short_bytes {

// From 8 to 32 bytes are covered by two or four words, which may overlap.
constexpr std::size_t kWord = sizeof(std::uint64_t);
constexpr bool IsShort(std::size_t size) { return size >= kWord && size <= 4 * kWord; }

STATESCOPE_INLINE std::uint64_t WordAt(const char* bytes) {
  std::uint64_t word;
  std::memcpy(&word, bytes, kWord);
  return word;
}
// The first word and the last word of that many bytes, from `skipped` bytes inside each end.
STATESCOPE_INLINE void CopyEnds(char* to, const char* from, std::size_t size, std::size_t skipped) {
  std::memcpy(to + skipped, from + skipped, kWord);
  std::memcpy(to + size - kWord - skipped, from + size - kWord - skipped, kWord);
}
STATESCOPE_INLINE bool HaveSameEnds(const char* a, const char* b, std::size_t size, std::size_t skipped) {
  const std::size_t last = size - kWord - skipped;
  return ((WordAt(a + skipped) ^ WordAt(b + skipped)) | (WordAt(a + last) ^ WordAt(b + last))) == 0;
}

}  // namespace short_bytes

STATESCOPE_INLINE void CopyBytes(char* to, std::string_view from) {
  using namespace short_bytes;
  if (IsShort(from.size())) {
    CopyEnds(to, from.data(), from.size(), 0);
    if (from.size() > 2 * kWord) CopyEnds(to, from.data(), from.size(), kWord);
  } else if (!from.empty()) {
    std::memcpy(to, from.data(), from.size());
  }
}

STATESCOPE_INLINE bool SameBytes(std::string_view a, std::string_view b) {
  using namespace short_bytes;
  if (a.size() != b.size()) return false;
  if (!IsShort(a.size())) return a == b;
  return HaveSameEnds(a.data(), b.data(), a.size(), 0) &&
         (a.size() <= 2 * kWord || HaveSameEnds(a.data(), b.data(), a.size(), kWord));
}

}  // namespace statescope::detail
