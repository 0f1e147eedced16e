// Warnings about a limit or a misuse that a game may meet in every frame. Each is given once in a session.
#pragma once

#include <array>
#include <string>
#include <utility>

#include "base/strings.hpp"
#include "base/warnings.hpp"

namespace statescope::detail {

enum class Warning {
  Names,
  Types,
  Rules,
  Watches,
  Conditions,
  Encoding,
  Declarations,
  Descriptions,
  Position,
  RawCopy
};

class OnceWarnings {
 public:
  bool HasGiven(Warning warning) const { return m_has_given[static_cast<std::size_t>(warning)]; }
  void Give(Warning warning, const std::string& message) {
    if (!std::exchange(m_has_given[static_cast<std::size_t>(warning)], true)) Warn(message);
  }
  void CheckEncoding(std::string_view text) {
    if (IsUtf8(text)) return;
    Give(Warning::Encoding, "\"" + std::string(Cut(text, 60)) +
                                "\" is not UTF-8, so such text shows as escapes; save the source as UTF-8, and "
                                "give MSVC /utf-8");
  }

 private:
  std::array<bool, static_cast<std::size_t>(Warning::RawCopy) + 1> m_has_given{};
};

}  // namespace statescope::detail
