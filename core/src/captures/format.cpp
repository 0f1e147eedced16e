#include "captures/format.hpp"

#include <array>

#include "base/bytes.hpp"

namespace statescope::detail {
namespace {

// Crc32 takes this many bytes in one step, and has a table for each.
constexpr std::size_t kStepBytes = 16;
constexpr auto kCrcTables = [] {
  std::array<std::array<std::uint32_t, 256>, kStepBytes> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = remainder >> 1 ^ ((remainder & 1) != 0 ? 0xEDB88320U : 0);
      table[byte] = remainder;
    }
  }
  return tables;
}();

}  // namespace

std::string FileHeader(Layout layout) {
  return ByteWriter().Raw(kMagic).Fixed(kFormatVersion, 4).Fixed(static_cast<std::uint32_t>(layout), 4).Bytes();
}

std::uint32_t Crc32(std::string_view bytes) {
  const auto& table = kCrcTables;
  std::uint32_t sum = ~0U;
  for (; bytes.size() >= kStepBytes; bytes.remove_prefix(kStepBytes)) {
    std::uint32_t words[kStepBytes / 4];
    std::memcpy(words, bytes.data(), sizeof words);
    const auto part = [&](std::uint32_t word, std::size_t last) {
      return table[last + 3][word & 0xFF] ^ table[last + 2][word >> 8 & 0xFF] ^ table[last + 1][word >> 16 & 0xFF] ^
             table[last][word >> 24];
    };
    sum = part(words[3], 0) ^ part(words[2], 4) ^ part(words[1], 8) ^ part(words[0] ^ sum, 12);
  }
  for (const char byte : bytes) sum = sum >> 8 ^ table[0][(sum ^ static_cast<std::uint8_t>(byte)) & 0xFF];
  return ~sum;
}

}  // namespace statescope::detail
