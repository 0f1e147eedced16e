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

void RuleBook::Set(const Rule& rule, std::uint64_t frame) {
  const auto same = [&](const Rule& other) {
    return other.kind == rule.kind && SameName(other.machine, rule.machine) && SameName(other.subject, rule.subject);
  };
  m_rules.erase(std::remove_if(m_rules.begin(), m_rules.end(), same), m_rules.end());
  const bool is_added = rule.value != Rule::kRemove && m_rules.size() < Rule::kMost;
  if (is_added) m_rules.push_back(rule);
  if (rule.kind == RuleKind::LimitStay) LowerSafeStay(rule.value - 1);
  if (rule.kind == RuleKind::Mute) NoteMute(rule.machine, is_added, frame);
}

void RuleBook::NoteMute(const std::string& machine, bool is_muted, std::uint64_t frame) {
  const auto latest = std::find_if(muted.rbegin(), muted.rend(),
                                   [&](const MutedStretch& stretch) { return SameName(stretch.machine, machine); });
  const bool is_known = latest != muted.rend();
  if (!is_muted) {
    if (is_known) latest->frames.last = std::min(latest->frames.last, frame);
  } else if (is_known && (latest->frames.last >= frame || muted.size() >= Rule::kMost)) {
    // In a long list, a new mute joins the last one. Too much then seems to have been muted, but never too little.
    latest->frames.last = kLastFrame;
  } else if (muted.size() < MutedStretch::kMost) {
    muted.push_back({machine, {frame, kLastFrame}});
  } else {
    muted.back() = {"", {muted.back().frames.first, kLastFrame}};
  }
}

void RuleBook::RewindTo(std::uint64_t frame) {
  const auto is_taken_back = [&](const MutedStretch& stretch) {
    return stretch.frames.first > frame && stretch.frames.last != kLastFrame;
  };
  muted.erase(std::remove_if(muted.begin(), muted.end(), is_taken_back), muted.end());
  for (MutedStretch& stretch : muted) {
    std::uint64_t& end = stretch.frames.last == kLastFrame ? stretch.frames.first : stretch.frames.last;
    end = std::min(end, frame);
  }
}

}  // namespace statescope::detail
