#include "captures/format.hpp"

#include <array>

#include "base/bytes.hpp"

namespace statescope::detail {
namespace {

// Eight tables let the sum take eight bytes at a step.
constexpr auto kCrcTables = [] {
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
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
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    word ^= sum;
    sum = table[7][word & 0xFF] ^ table[6][word >> 8 & 0xFF] ^ table[5][word >> 16 & 0xFF] ^
          table[4][word >> 24 & 0xFF] ^ table[3][word >> 32 & 0xFF] ^ table[2][word >> 40 & 0xFF] ^
          table[1][word >> 48 & 0xFF] ^ table[0][word >> 56];
  }
  for (const char byte : bytes) sum = sum >> 8 ^ table[0][(sum ^ static_cast<std::uint8_t>(byte)) & 0xFF];
  return ~sum;
}

}  // namespace statescope::detail
