// Writes and reads the integers and strings of captures, messages and the tails of records. Like the ring, this assumes
// a little-endian CPU.
#pragma once

#include <statescope/detail/config.h>

#include <cstdint>
#include <cstring>
#include <limits>
#include <string>
#include <string_view>

namespace statescope::detail {

template <class To, class From>
To BitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// How many bits the number takes. It is 0 for 0.
inline unsigned BitWidth(std::uint64_t number) {
#ifdef __GNUC__
  return 63U - static_cast<unsigned>(__builtin_clzll(number | 1)) + (number != 0 ? 1 : 0);
#else
  unsigned width = 0;
  for (; number != 0; number >>= 1) ++width;
  return width;
#endif
}

constexpr std::size_t kLongestNumber = 10;

// Writes a number with seven bits to a byte, lowest first. Returns the position after the last byte.
inline char* PutNumber(char* out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *out++ = static_cast<char>(number | 0x80);
  *out++ = static_cast<char>(number);
  return out;
}

class ByteWriter {
 public:
  template <class Integer>
  ByteWriter& Number(Integer number) {
    if (static_cast<std::uint64_t>(number) < 0x80) return Fixed(static_cast<std::uint64_t>(number), 1);
    char bytes[kLongestNumber];
    m_bytes.append(bytes, static_cast<std::size_t>(PutNumber(bytes, static_cast<std::uint64_t>(number)) - bytes));
    return *this;
  }
  ByteWriter& Fixed(std::uint64_t number, int width) {
    for (int i = 0; i < width; ++i) m_bytes.push_back(static_cast<char>(number >> (8 * i)));
    return *this;
  }
  ByteWriter& Real(double number) { return Fixed(BitCast<std::uint64_t>(number), 8); }
  ByteWriter& String(std::string_view text) { return Number(text.size()).Raw(text); }
  ByteWriter& Raw(std::string_view bytes) {
    m_bytes.append(bytes);
    return *this;
  }

  const std::string& Bytes() const { return m_bytes; }
  void Clear() { m_bytes.clear(); }

 private:
  std::string m_bytes;
};

// Reads bytes that cannot be trusted. A read that is past the end or out of range marks the reader as failed, and every
// later read gives zero, so a caller needs to check Failed() only once.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : m_rest(bytes) {}

  template <class Integer = std::uint64_t>
  Integer Number(std::uint64_t highest = std::numeric_limits<Integer>::max()) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !m_rest.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(m_rest.front());
      m_rest.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte >= 0x80) continue;
      if (number <= highest) return static_cast<Integer>(number);
      break;
    }
    Fail();
    return {};
  }
  template <class Enum>
  Enum Choice(Enum last) {
    return Number<Enum>(static_cast<std::uint64_t>(last));
  }
  STATESCOPE_INLINE std::uint64_t Fixed(std::size_t width) {
    std::uint64_t number = 0;
    if (const std::string_view bytes = Raw(width); !bytes.empty()) std::memcpy(&number, bytes.data(), width);
    return number;
  }
  double Real() { return BitCast<double>(Fixed(8)); }
  std::string_view String(std::size_t longest) { return Raw(Number(longest)); }
  STATESCOPE_INLINE std::string_view Raw(std::uint64_t size) {
    if (STATESCOPE_RARELY(size > m_rest.size())) {
      Fail();
      return {};
    }
    const std::string_view bytes(m_rest.data(), static_cast<std::size_t>(size));
    m_rest.remove_prefix(bytes.size());
    return bytes;
  }

  void Fail() {
    m_failed = true;
    m_rest = {};
  }
  bool Failed() const { return m_failed; }
  std::string_view Rest() const { return m_rest; }
  bool AtEnd() const { return m_rest.empty(); }

 private:
  std::string_view m_rest;
  bool m_failed = false;
};

}  // namespace statescope::detail
