#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace statescope::detail {

// Who asked for something. What a window asked for ends when that window goes.
enum class Origin : std::uint8_t { Code = 0, Overlay = 1, Tool = 2 };

// These numbers are part of the protocol.
enum class BreakpointKind : std::uint8_t {
  Enter,
  Leave,
  Edge,
  Problem,
  Above,
  Below,
  Changes,
  Equals,
  StayUnder,
  StayOver,
  Condition
};

struct Breakpoint {
  static constexpr BreakpointKind kLastKind = BreakpointKind::Condition;

  // "Guard enters S_CHASE"
  std::string Description() const;
  bool IsOnWatch() const { return kind >= BreakpointKind::Above && kind <= BreakpointKind::Equals; }
  bool IsOnStay() const { return kind == BreakpointKind::StayUnder || kind == BreakpointKind::StayOver; }
  bool HasBound() const { return kind == BreakpointKind::Above || kind == BreakpointKind::Below; }
  bool IsSameCondition(const Breakpoint& other) const;
  bool IsSame(const Breakpoint& other) const { return origin == other.origin && IsSameCondition(other); }
  // Copies everything but the count of hits.
  void TakeSettingsOf(const Breakpoint& other);

  // These convert a breakpoint to and from one line of an ini file.
  std::string ToLine() const;
  static std::optional<Breakpoint> FromLine(std::string_view line);

  BreakpointKind kind = BreakpointKind::Enter;
  std::string machine{};  // A name, a label or a type. If it is empty, every machine matches.
  std::string from{};     // The state that is left, or the value that a watch equals.
  std::string to{};       // The state, the watch, or the condition's text.
  double bound = 0;       // The limit of a watched value, or the length of a stay in frames.
  int from_hit = 1;
  bool trap = false;
  bool enabled = true;
  Origin origin = Origin::Code;
  std::uint64_t hits = 0;
};

constexpr std::size_t kMostToolBreakpoints = 256;

// Parses a value or a bound that the user typed. Returns nothing unless the whole text is a finite number.
std::optional<double> NumberIn(std::string_view text);
// Parses the length of a stay that the user typed. Returns nothing unless it is a whole number from 1 up.
std::optional<double> FramesIn(std::string_view text);

// Adds the breakpoint. If the list has one with the same condition and origin, that one is updated and keeps its hits.
void SetIn(std::vector<Breakpoint>& list, const Breakpoint& breakpoint);
void RemoveFrom(std::vector<Breakpoint>& list, const Breakpoint& breakpoint);
std::vector<Breakpoint> AllFrom(Origin origin, const std::vector<Breakpoint>& breakpoints);

}  // namespace statescope::detail
