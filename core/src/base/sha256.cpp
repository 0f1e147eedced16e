#include "base/sha256.hpp"

#include <array>
#include <cmath>
#include <cstdint>

namespace statescope::detail {
namespace {

constexpr std::size_t kBlockBytes = 64;
using HashWords = std::array<std::uint32_t, 8>;

// The standard defines its constants as the first 32 bits of the fractions of the primes' square and cube roots.
struct Constants {
  Constants() {
    const auto fraction = [](double root) {
      return static_cast<std::uint32_t>(std::ldexp(root - std::floor(root), 32));
    };
    std::size_t found = 0;
    for (int number = 2; found < rounds.size(); ++number) {
      int divisor = 2;
      while (number % divisor != 0) ++divisor;
      if (divisor != number) continue;
      if (found < start.size()) start[found] = fraction(std::sqrt(number));
      rounds[found++] = fraction(std::cbrt(number));
    }
  }

  HashWords start{};
  std::array<std::uint32_t, 64> rounds{};
};

std::uint32_t Rotated(std::uint32_t word, int bits) { return word >> bits | word << (32 - bits); }

void Absorb(std::string_view block, const Constants& constants, HashWords& digest) {
  std::array<std::uint32_t, 64> schedule{};
  for (std::size_t i = 0; i < kBlockBytes; ++i)
    schedule[i / 4] = schedule[i / 4] << 8 | static_cast<std::uint8_t>(block[i]);
  for (std::size_t i = 16; i < schedule.size(); ++i) {
    const std::uint32_t far = schedule[i - 15];
    const std::uint32_t near = schedule[i - 2];
    schedule[i] = schedule[i - 16] + (Rotated(far, 7) ^ Rotated(far, 18) ^ far >> 3) + schedule[i - 7] +
                  (Rotated(near, 17) ^ Rotated(near, 19) ^ near >> 10);
  }
  HashWords work = digest;
  for (std::size_t i = 0; i < schedule.size(); ++i) {
    const auto [a, b, c, d, e, f, g, h] = work;
    const std::uint32_t first = h + (Rotated(e, 6) ^ Rotated(e, 11) ^ Rotated(e, 25)) + ((e & f) ^ (~e & g)) +
                                constants.rounds[i] + schedule[i];
    const std::uint32_t second = (Rotated(a, 2) ^ Rotated(a, 13) ^ Rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    work = {first + second, a, b, c, d + first, e, f, g};
  }
  for (std::size_t i = 0; i < digest.size(); ++i) digest[i] += work[i];
}

void AppendBigEndian(std::string& bytes, std::uint64_t number, int width) {
  while (width-- > 0) bytes += static_cast<char>(number >> (8 * width));
}

}  // namespace

std::string Sha256(std::string_view bytes) {
  static const Constants constants;
  std::string padded = std::string(bytes) + '\x80';
  while (padded.size() % kBlockBytes != kBlockBytes - 8) padded += '\0';
  AppendBigEndian(padded, std::uint64_t{bytes.size()} * 8, 8);

  HashWords digest = constants.start;
  for (std::string_view rest = padded; !rest.empty(); rest.remove_prefix(kBlockBytes)) Absorb(rest, constants, digest);
  std::string result;
  for (const std::uint32_t word : digest) AppendBigEndian(result, word, 4);
  return result;
}

std::string HmacSha256(std::string_view key, std::string_view message) {
  std::string block = key.size() > kBlockBytes ? Sha256(key) : std::string(key);
  block.resize(kBlockBytes);
  const auto masked = [&](char mask) {
    std::string bytes = block;
    for (char& byte : bytes) byte = static_cast<char>(byte ^ mask);
    return bytes;
  };
  return Sha256(masked(0x5C) + Sha256(masked(0x36).append(message)));
}

bool IsSameSecret(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  volatile int difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) difference = difference | (a[i] ^ b[i]);
  return difference == 0;
}

}  // namespace statescope::detail
