#include "history/rules.hpp"

#include "base/strings.hpp"

namespace statescope::detail {

Rule Rule::Read(ByteReader& in) {
  Rule rule;
  rule.kind = in.Choice(RuleKind::DismissHints);
  rule.machine = in.String(kMaxTextBytes);
  rule.subject = in.String(kMaxTextBytes);
  rule.value = in.Number();
  return rule;
}

void RuleBook::Set(const Rule& rule) {
  const auto same = [&](const Rule& other) {
    return other.kind == rule.kind && SameName(other.machine, rule.machine) && SameName(other.subject, rule.subject);
  };
  m_rules.erase(std::remove_if(m_rules.begin(), m_rules.end(), same), m_rules.end());
  if (rule.value != Rule::kRemove && m_rules.size() < Rule::kMost) m_rules.push_back(rule);
  if (rule.kind == RuleKind::LimitStay) LowerSafeStay(rule.value - 1);
}

}  // namespace statescope::detail
