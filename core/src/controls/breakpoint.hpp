#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace statescope::detail {

struct Breakpoint {
  enum class Kind : std::uint8_t { Enter, Leave, Edge, Problem, Above, Below };

  // "Guard enters S_CHASE"
  std::string Description() const;
  bool IsSameCondition(const Breakpoint& other) const;

  // One line for an ini file, and back.
  std::string ToLine() const;
  static std::optional<Breakpoint> FromLine(std::string_view line);

  Kind kind = Kind::Enter;
  std::string machine{};  // A name, label or type. Empty for all.
  std::string from{};
  std::string to{};  // The state, or the watch.
  double bound = 0;
  int from_hit = 1;
  bool trap = false;
  bool enabled = true;
  bool from_overlay = false;
  std::uint64_t hits = 0;
};

}  // namespace statescope::detail
