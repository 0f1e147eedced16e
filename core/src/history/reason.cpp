#include "history/reason.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace statescope::detail {
namespace {

struct HeldCondition {
  const ConditionInfo* info;
  ValueView left;
  ValueView right;
};

struct UnpackedReason {
  SiteId asked_at = 0;
  std::vector<HeldCondition> conditions;
};

std::uint64_t TakePackedNumber(ByteReader& in) {
  std::uint64_t number = 0;
  for (int shift = 0; shift < 64; shift += 6) {
    const std::uint64_t byte = in.Fixed(1);
    number |= byte % packed_reason::kMoreFollows << shift;
    if (byte < packed_reason::kMoreFollows) return number;
  }
  in.Fail();
  return 0;
}

ValueView TakePackedOperand(ByteReader& in, ValueKind kind) {
  const std::uint64_t bits = TakePackedNumber(in);
  return {kind, bits, in.Raw(TakePackedNumber(in))};
}

// Returns nothing for the game's own words, even if they happen to begin with kMark.
std::optional<UnpackedReason> UnpackReason(const History& history, std::string_view text) {
  if (!packed_reason::IsPacked(text)) return std::nullopt;
  const std::vector<ConditionInfo>& infos = history.machines.conditions.Infos();
  ByteReader in(text.substr(packed_reason::kMark.size()));
  const std::uint64_t site = TakePackedNumber(in);
  if (site >= history.names.Sites().size() || in.AtEnd()) return std::nullopt;
  UnpackedReason reason{static_cast<SiteId>(site), {}};
  while (!in.AtEnd()) {
    const std::uint64_t id = TakePackedNumber(in);
    if (id == 0 || id >= infos.size()) return std::nullopt;
    const ConditionInfo& info = infos[static_cast<std::size_t>(id)];
    reason.conditions.push_back({&info, TakePackedOperand(in, info.left), TakePackedOperand(in, info.right)});
  }
  if (in.Failed()) return std::nullopt;
  return reason;
}

bool AreOnOneLine(const Names& names, SiteId a, SiteId b) {
  const SiteInfo& first = names.Sites()[a];
  const SiteInfo& second = names.Sites()[b];
  return first.line != 0 && first.line == second.line && first.file == second.file;
}

}  // namespace

std::string Reason::Text() const {
  if (held.empty()) return cause;
  return cause + (cause.empty() ? "while " : ", while ") + held + " held";
}

std::string Reason::Clause() const {
  if (cause.empty() && held.empty()) return {};
  return (cause.empty() ? " " : ": ") + Text();
}

Reason ReadReason(const History& history, TextId text) {
  const std::optional<UnpackedReason> unpacked = UnpackReason(history, history.TextOf(text));
  if (!unpacked) return {std::string(history.TextOf(text)), {}};
  Reason reason;
  for (const auto& [info, left, right] : unpacked->conditions) {
    std::string& words = AreOnOneLine(history.names, info->site, unpacked->asked_at) ? reason.cause : reason.held;
    words.append(words.empty() ? "" : " and ").append(info->text);
    if (info->HasOperands()) words += " (" + ComparisonText(left, info->comparison, right) + ")";
  }
  return reason;
}

bool IsSameReason(const History& history, TextId a, TextId b) {
  if (a == b) return true;
  const std::optional<UnpackedReason> first = UnpackReason(history, history.TextOf(a));
  const std::optional<UnpackedReason> second = first ? UnpackReason(history, history.TextOf(b)) : std::nullopt;
  return second && std::equal(first->conditions.begin(), first->conditions.end(), second->conditions.begin(),
                              second->conditions.end(), [](const HeldCondition& one, const HeldCondition& other) {
                                return one.info == other.info;
                              });
}

}  // namespace statescope::detail
