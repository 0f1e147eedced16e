#pragma once

#include <CLI/CLI.hpp>
#include <charconv>

namespace statescope::detail {

// Makes an option take plain decimal numbers; pass it to Option::transform. CLI11 alone reads "010" as eight, and
// clamps a number that is too large.
inline CLI::Validator DecimalFlag(const std::string& noun) {
  const auto to_plain_digits = [noun](std::string& text) -> std::string {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc::result_out_of_range) return text + " is too large";
    if (error != std::errc() || end != text.data() + text.size()) return "\"" + text + "\" is not " + noun;
    text = std::to_string(number);
    return {};
  };
  return {to_plain_digits, ""};
}

}  // namespace statescope::detail
