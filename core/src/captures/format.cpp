#include "captures/format.hpp"

#include <array>

#include "base/bytes.hpp"

namespace statescope::detail {
namespace {

// Four tables let the sum take four bytes at a step.
constexpr auto kCrcTables = [] {
  std::array<std::array<std::uint32_t, 256>, 4> tables{};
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
  std::uint32_t sum = ~0U;
  const auto byte = [&](std::size_t i) { return (sum >> (8 * i) ^ static_cast<std::uint8_t>(bytes[i])) & 0xFF; };
  for (; bytes.size() >= 4; bytes.remove_prefix(4)) {
    sum = kCrcTables[3][byte(0)] ^ kCrcTables[2][byte(1)] ^ kCrcTables[1][byte(2)] ^ kCrcTables[0][byte(3)];
  }
  for (; !bytes.empty(); bytes.remove_prefix(1)) sum = sum >> 8 ^ kCrcTables[0][byte(0)];
  return ~sum;
}

}  // namespace statescope::detail
