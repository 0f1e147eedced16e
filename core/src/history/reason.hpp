// Why a machine asked for a state. A stored reason is either the game's own words, or the conditions that held just
// before the request, packed as ids and values. The game's thread only packs them. They are put into words here, when
// they are read, so read every stored reason through ReadReason.
#pragma once

#include <string>

#include "history/history.hpp"

namespace statescope::detail {

struct Reason {
  // "mood == Angry (Angry == Angry), while m_health < 10 (9 < 10) held", or either half alone.
  std::string Text() const;
  // The same, to end a sentence with: ": saw the player", or " while m_health < 10 (9 < 10) held".
  std::string Clause() const;

  std::string cause;  // The game's words, or the conditions on the line that asked.
  std::string held;   // Conditions on other lines. They held, which does not mean that they mattered.
};

// A text that is not packed, such as a note's, is returned whole as the cause.
Reason ReadReason(const History& history, TextId text);
// Whether two reasons are the same words, or the same conditions with any values.
bool IsSameReason(const History& history, TextId a, TextId b);

// The packed form is a mark, the site that asked, and then for each condition its id and both operands. Numbers take
// six bits to a byte, so that the whole is valid UTF-8 like every other stored text.
namespace packed_reason {

constexpr std::string_view kMark = "\x1F\x01";
constexpr std::size_t kLongestNumber = 11;
constexpr std::size_t kLongestOperandText = 64;
constexpr std::size_t kLongestCondition = 3 * kLongestNumber + 2 * (2 + kLongestOperandText);
constexpr unsigned kMoreFollows = 0x40;

inline bool IsPacked(std::string_view text) { return text.substr(0, kMark.size()) == kMark; }

// Each of these returns the end of what it wrote.
inline char* PutNumber(char* out, std::uint64_t number) {
  for (; number >= kMoreFollows; number /= kMoreFollows)
    *out++ = static_cast<char>(number % kMoreFollows | kMoreFollows);
  *out++ = static_cast<char>(number);
  return out;
}
inline char* PutBytes(char* out, std::string_view bytes) { return out + bytes.copy(out, bytes.size()); }
inline char* PutOperand(char* out, std::uint64_t bits, std::string_view text) {
  return PutBytes(PutNumber(PutNumber(out, bits), text.size()), text);
}

}  // namespace packed_reason

// Whether a later record's reason replaces the request's. If the request has one, only the game's own words do.
STATESCOPE_INLINE bool OverridesReason(std::string_view later, TextId earlier) {
  return !later.empty() && (earlier == 0 || !packed_reason::IsPacked(later));
}

}  // namespace statescope::detail
