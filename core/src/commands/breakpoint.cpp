#include "commands/breakpoint.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "base/erase_if.hpp"
#include "base/strings.hpp"

namespace statescope::detail {
namespace {

constexpr std::array<std::string_view, 11> kKindWords = {"enter",   "leave",  "edge",  "problem", "above",    "below",
                                                         "changes", "equals", "under", "over",    "condition"};
static_assert(kKindWords.size() == static_cast<std::size_t>(Breakpoint::kLastKind) + 1);

// Writes as %XX each character that would break a line of an ini file: the '|' between fields, control characters,
// ImGui's '#', and '%' itself.
std::string Escaped(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string escaped;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= ' ' && letter != '|' && letter != '%' && letter != '#') {
      escaped += letter;
    } else {
      escaped += {'%', kDigits[byte / 16], kDigits[byte % 16]};
    }
  }
  return escaped;
}

template <class Number, class... Base>
bool Parse(std::string_view text, Number& number, Base... base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size();
}

std::vector<std::string> Fields(std::string_view line) {
  std::vector<std::string> fields(1);
  for (std::size_t i = 0; i < line.size(); ++i) {
    unsigned char byte = 0;
    if (line[i] == '|') {
      fields.emplace_back();
    } else if (line[i] == '%' && Parse(line.substr(i + 1, 2), byte, 16)) {
      fields.back() += static_cast<char>(byte);
      i += 2;
    } else {
      fields.back() += line[i];
    }
  }
  return fields;
}

}  // namespace

std::optional<double> NumberIn(std::string_view text) {
  const std::optional<double> number = ParseDecimal(Trimmed(text));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<double> FramesIn(std::string_view text) {
  std::uint32_t frames = 0;
  return Parse(Trimmed(text), frames) && frames != 0 ? std::optional<double>(frames) : std::nullopt;
}

std::string Breakpoint::Description() const {
  const std::string who = machine.empty() ? "Any machine" : machine;
  switch (kind) {
    case BreakpointKind::Enter:
      return who + " enters " + to;
    case BreakpointKind::Leave:
      return who + " leaves " + from;
    case BreakpointKind::Edge:
      return who + " goes from " + from + " to " + to;
    case BreakpointKind::Problem:
      return who + " has a problem";
    case BreakpointKind::Changes:
      return who + ": " + to + " changes";
    case BreakpointKind::Equals:
      return who + ": " + to + " equals " + (from.empty() || Trimmed(from) != from ? '"' + from + '"' : from);
    case BreakpointKind::StayUnder:
    case BreakpointKind::StayOver:
      return who + " stays in " + to + (kind == BreakpointKind::StayUnder ? " under " : " over ") + Decimal(bound, 17) +
             (bound == 1 ? " frame" : " frames");
    case BreakpointKind::Condition:
      return who + ": `" + to + "` changes";
    default:
      return who + ": " + to + (kind == BreakpointKind::Above ? " rises above " : " falls below ") + Decimal(bound);
  }
}

bool Breakpoint::IsSameCondition(const Breakpoint& other) const {
  const bool same_from = kind == BreakpointKind::Equals ? from == other.from : SameName(from, other.from);
  return kind == other.kind && SameName(machine, other.machine) && same_from && SameName(to, other.to) &&
         bound == other.bound;
}

void Breakpoint::TakeSettingsOf(const Breakpoint& other) {
  const std::uint64_t own_hits = hits;
  *this = other;
  hits = own_hits;
}

void SetIn(std::vector<Breakpoint>& list, const Breakpoint& breakpoint) {
  const auto same =
      std::find_if(list.begin(), list.end(), [&](const Breakpoint& other) { return other.IsSame(breakpoint); });
  if (same == list.end()) return list.push_back(breakpoint);
  same->TakeSettingsOf(breakpoint);
}

void RemoveFrom(std::vector<Breakpoint>& list, const Breakpoint& breakpoint) {
  EraseIf(list, [&](const Breakpoint& other) { return other.IsSame(breakpoint); });
}

std::vector<Breakpoint> AllFrom(Origin origin, const std::vector<Breakpoint>& breakpoints) {
  std::vector<Breakpoint> theirs;
  std::copy_if(breakpoints.begin(), breakpoints.end(), std::back_inserter(theirs),
               [&](const Breakpoint& each) { return each.origin == origin; });
  return theirs;
}

std::string Breakpoint::ToLine() const {
  std::string line(kKindWords[static_cast<std::size_t>(kind)]);
  for (const std::string& field : {machine, from, to, Decimal(bound, 17), std::to_string(from_hit)})
    line += "|" + Escaped(field);
  return line + (trap ? "|trap" : "|pause") + (enabled ? "|on" : "|off");
}

std::optional<Breakpoint> Breakpoint::FromLine(std::string_view line) {
  const std::vector<std::string> fields = Fields(Trimmed(line));
  const auto word = std::find(kKindWords.begin(), kKindWords.end(), fields[0]);
  if (fields.size() < 8 || word == kKindWords.end()) return std::nullopt;
  Breakpoint breakpoint{static_cast<BreakpointKind>(word - kKindWords.begin()), fields[1], fields[2], fields[3]};
  const std::optional<double> bound = ParseDecimal(fields[4]);
  if (!bound || !Parse(fields[5], breakpoint.from_hit)) return std::nullopt;
  breakpoint.bound = *bound;
  breakpoint.trap = fields[6] == "trap";
  breakpoint.enabled = fields[7] == "on";
  breakpoint.origin = Origin::Overlay;
  return breakpoint;
}

}  // namespace statescope::detail
