#include "views/hint_rules.hpp"

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

Rule RuleOn(const History& history, const HintEntry& hint, RuleKind kind, std::uint64_t value) {
  const StateInfo& state = history.names.States()[history.names.StateAt(hint.example.site)];
  return {kind, history.names.Types()[state.type].name, state.name, value};
}

// Escapes use three octal digits, since a hexadecimal escape would swallow a digit that follows it.
std::string StringLiteral(std::string_view text) {
  const bool is_utf8 = IsUtf8(text);
  std::string literal = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !is_utf8)) {
      literal += '\\';
      for (const int shift : {6, 3, 0}) literal += static_cast<char>('0' + (byte >> shift) % 8);
    } else {
      literal.append(letter == '"' || letter == '\\' ? 1 : 0, '\\') += letter;
    }
  }
  return literal + "\"";
}

}  // namespace

// Twice the longest usual stay leaves room for one that is only a little slow.
Rule LimitRuleFor(const History& history, const HintEntry& hint) {
  return RuleOn(history, hint, RuleKind::LimitStay, 2 * hint.usual_longest + 1);
}

Rule IdleRuleFor(const History& history, const HintEntry& hint) {
  return RuleOn(history, hint, RuleKind::LimitStay, Rule::kIdle);
}

Rule DismissalOf(const History& history, const HintEntry& hint) {
  return RuleOn(history, hint, RuleKind::DismissHints, 1);
}

std::string CodeFor(const Rule& rule) {
  const std::string names = "(" + StringLiteral(rule.machine) + ", " + StringLiteral(rule.subject);
  if (rule.kind == RuleKind::DismissHints) return "statescope::DismissHints" + names + ");";
  if (rule.value == Rule::kIdle) return "statescope::MarkIdle" + names + ");";
  return "statescope::LimitStay" + names + ", " + std::to_string(rule.value - 1) + ");";
}

}  // namespace statescope::detail
