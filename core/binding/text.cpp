// Text on its way from and to C#.
#include <algorithm>

#include "binding.hpp"

namespace statescope::detail::binding {
namespace {

bool IsSurrogate(char32_t unit) { return (unit & 0xF800) == 0xD800; }
bool IsPair(char32_t first, char32_t second) { return (first & 0xFC00) == 0xD800 && (second & 0xFC00) == 0xDC00; }

// Converts UTF-16 to UTF-8, stopping before the first character that does not fit. Returns the number of bytes written.
std::size_t Encode(Chars chars, std::int32_t count, char* out, std::size_t room) {
  std::size_t size = 0;
  for (std::int32_t i = 0; i < count && size < room; ++i) {
    char32_t code = chars[i];
    if (code < 0x80) {
      out[size++] = static_cast<char>(code);
      continue;
    }
    if (i + 1 < count && IsPair(code, chars[i + 1])) {
      code = 0x10000 + ((code & 0x3FF) << 10 | (chars[++i] & 0x3FF));
    } else if (IsSurrogate(code)) {
      code = 0xFFFD;
    }
    const unsigned trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    if (size + trailing >= room) break;
    out[size++] = static_cast<char>(0xFF80U >> trailing | code >> 6 * trailing);
    for (unsigned left = trailing; left-- != 0;) out[size++] = static_cast<char>(0x80 | (code >> 6 * left & 0x3F));
  }
  return size;
}

}  // namespace

ShortText::ShortText(Chars chars, std::int32_t count) {
  m_size = Encode(chars, count, m_bytes, kMaxTextBytes);
  m_bytes[m_size] = 0;
}

std::string WholeText(Chars chars, std::int32_t count) {
  constexpr std::size_t kMostBytesPerUnit = 3;
  std::string text(static_cast<std::size_t>(std::max(count, 0)) * kMostBytesPerUnit, '\0');
  text.resize(Encode(chars, count, text.data(), text.size()));
  return text;
}

Reply ReplyWith(const ByteWriter& writer) {
  const auto size = static_cast<std::uint32_t>(writer.Bytes().size());
  char* const reply = new char[sizeof size + size];
  std::memcpy(reply, &size, sizeof size);
  writer.Bytes().copy(reply + sizeof size, size);
  return reply;
}

STATESCOPE_BINDING void statescope_detail_free(Reply reply) { delete[] static_cast<char*>(reply); }

}  // namespace statescope::detail::binding
