// Cuts, compares and shows the text that users give us, which may be long and may not be valid UTF-8.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <statescope/text.hpp>
#include <string>
#include <string_view>

namespace statescope::detail {

constexpr std::size_t kMaxTextBytes = 1000;
constexpr std::string_view kDecimalDigits = "0123456789";

// These cut a text to at most `longest` bytes, and never in the middle of a UTF-8 character.
std::string_view CutLong(std::string_view text, std::size_t longest);
inline std::string_view Cut(std::string_view text, std::size_t longest = kMaxTextBytes) {
  return text.size() <= longest ? text : CutLong(text, longest);
}
inline std::string_view Whole(Text text) { return {text.size() != 0 ? text.data() : "", text.size()}; }
inline std::string_view View(Text text) { return Cut(Whole(text)); }

bool IsUtf8(std::string_view text);

// Whether the text is all printable ASCII, which Printable() leaves as it is.
inline bool IsPlain(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char letter) { return letter >= ' ' && letter <= '~'; });
}
// Returns valid UTF-8 on one line. Control characters and stray bytes become escapes such as \n and \x1B.
std::string Printable(std::string_view text);

// Names are compared as people type them: ASCII case and surrounding spaces do not count.
bool SameName(std::string_view a, std::string_view b);
bool Mentions(std::string_view text, std::string_view part);
std::string_view Trimmed(std::string_view text);

// "Guard" for "Guard 12", "Guard_12" and "Guard #12".
std::string_view Stem(std::string_view name);
// "RUN" for "RUN2", and "frame_jump" for "frame_16_jump_1".
std::string RunName(std::string_view state);
// "guard.cpp" for a path with either kind of slash.
std::string_view BaseName(std::string_view path);

// "12,480"
std::string Grouped(std::uint64_t number);
// "1 frame", "12,480 frames"
std::string Counted(std::uint64_t number, std::string_view noun);

// The functions below use a decimal point, whatever the game's locale is. Decimal prints as "%g" does, with up to 17
// digits.
std::string Decimal(double number, int digits = 6);
// Prints the fewest digits that read back as the same number.
std::string ShortestDecimal(double number);
std::string ShortestDecimal(float number);
// Parses as std::from_chars does. Returns nothing unless the whole text is one number that is within range.
std::optional<double> ParseDecimal(std::string_view text);

// Writes a line to the game's log, or else to standard error. It is for misuse that cannot be reported by a return
// value. It may be called with any lock held.
void Warn(std::string_view message);

}  // namespace statescope::detail
