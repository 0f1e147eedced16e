#include "base/strings.hpp"

#include <algorithm>
#include <cstdio>

namespace statescope::detail {
namespace {

bool IsContinuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

char Lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }
bool SameLetter(char a, char b) { return Lower(a) == Lower(b); }

// The length of the character that `text` starts with, or 0 if that is not UTF-8.
std::size_t CharacterLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  std::uint32_t code = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if (!IsContinuation(text[i])) return 0;
    code = code << 6 | (static_cast<unsigned char>(text[i]) & 0x3FU);
  }
  constexpr std::uint32_t kLowest[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= kLowest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

// Like CharacterLength, but also 0 for a control character.
std::size_t PrintableLength(std::string_view text) {
  const std::size_t length = CharacterLength(text);
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  const bool is_control =
      length == 1 ? byte(0) < 0x20 || byte(0) == 0x7F : length == 2 && byte(0) == 0xC2 && byte(1) < 0xA0;
  return is_control ? 0 : length;
}

}  // namespace

std::string_view CutLong(std::string_view text, std::size_t longest) {
  std::size_t size = longest;
  while (size > 0 && size + 3 > longest && IsContinuation(text[size])) --size;
  return text.substr(0, size);
}

bool IsUtf8(std::string_view text) {
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    length = CharacterLength(text);
    if (length == 0) return false;
  }
  return true;
}

std::string Printable(std::string_view text) {
  if (IsPlain(text)) return std::string(text);
  std::string shown;
  std::size_t clean = 0;
  while (clean < text.size()) {
    if (const std::size_t length = PrintableLength(text.substr(clean))) {
      clean += length;
      continue;
    }
    const auto byte = static_cast<unsigned char>(text[clean]);
    char escape[5];
    std::snprintf(escape, sizeof escape, "\\x%02X", byte);
    shown.append(text.substr(0, clean)).append(byte == '\n' ? "\\n" : byte == '\t' ? "\\t" : escape);
    text.remove_prefix(clean + 1);
    clean = 0;
  }
  return shown.append(text);
}

std::string_view Trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

bool SameName(std::string_view a, std::string_view b) {
  a = Trimmed(a);
  b = Trimmed(b);
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), SameLetter);
}

bool Mentions(std::string_view text, std::string_view part) {
  return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), SameLetter) != text.end();
}

std::string_view Stem(std::string_view name) {
  const std::string_view unnumbered = name.substr(0, name.find_last_not_of(kDecimalDigits) + 1);
  if (unnumbered.size() == name.size()) return name;
  const std::string_view stem = unnumbered.substr(0, unnumbered.find_last_not_of(" _-#") + 1);
  return stem.empty() ? name : stem;
}

std::string RunName(std::string_view state) {
  std::string name(Stem(state));
  for (std::size_t bar = name.find('_'); bar != std::string::npos; bar = name.find('_', bar + 1)) {
    const std::size_t end = name.find_first_not_of(kDecimalDigits, bar + 1);
    if (end != std::string::npos && end > bar + 1 && name[end] == '_') name.erase(bar, end - bar);
  }
  return name;
}

std::string_view BaseName(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

std::string Grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::string Counted(std::uint64_t number, std::string_view noun) {
  return Grouped(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

}  // namespace statescope::detail
