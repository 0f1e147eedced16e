#include "analysis/condition_facts.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

constexpr std::uint64_t kLongestThinkingGap = 60;

class Reader {
 public:
  Reader(const History& history, const MachineLog& machine, const ConditionLog& log)
      : m_history(history), m_machine(machine), m_log(log), m_info(history.machines.conditions.Infos()[log.id]) {}

  // The latest facts of a condition that an earlier stay in this state reached. Another state may have since.
  std::optional<ConditionFacts> LatestFacts(Moment at) const {
    std::optional<ConditionFacts> facts =
        FactsIn({m_log.outcomes[std::max<std::size_t>(m_log.outcomes.CountUntil(at), 2) - 2].at, at});
    if (!facts) return facts;
    facts->is_of_this_stay = facts->is_of_this_frame;
    facts->has_held = false;
    facts->late_from = 0;
    facts->closest.clear();
    return facts;
  }

  std::optional<ConditionFacts> FactsIn(Period stay) const {
    std::size_t count = m_log.outcomes.CountUntil(stay.last);
    if (count != 0 && m_log.OutcomeAt(count - 1) == Outcome::Unreached) --count;
    if (count == 0) return std::nullopt;
    const std::uint64_t last_frame = std::min(LastFrameOf(count - 1), FrameOf(stay.last));
    // In the frame of the entry, it may be the previous state that reached the condition. So a later frame must too.
    const bool outlasts_entry = std::min(LastFrameOf(count - 1), m_history.Frame()) > FrameOf(stay.first);
    if (m_log.outcomes[count - 1].at < stay.first && !outlasts_entry) return std::nullopt;
    ConditionFacts facts;
    facts.info = m_info;
    facts.holds = m_log.OutcomeAt(count - 1) == Outcome::True;
    facts.last_frame = last_frame;
    const std::uint64_t gap = UsualGap(count - 1);
    facts.is_reached = FrameOf(stay.last) - last_frame < gap;
    facts.runs_each_frame = gap == 1;
    facts.is_of_this_frame = last_frame == FrameOf(stay.last);
    facts.values = ValuesAt(stay.last);
    facts.late_from = LateFrom(stay);
    if (!facts.holds && !FindLastHold(stay, count, facts) && m_info.HasDistance()) FindClosest(stay, facts);
    return facts;
  }

 private:
  ValueView Operand(ValueKind kind, const Event& sample) const {
    return ValueOf(kind, sample, HasText(kind) ? m_history.machines.conditions.store.texts[sample.Text()] : "");
  }
  ValueView Left(std::size_t index) const { return Operand(m_info.left, m_log.left[index]); }
  ValueView Right(std::size_t index) const { return Operand(m_info.right, m_log.right[index]); }

  std::string ValuesAt(Moment at) const {
    const std::size_t left = m_log.left.CountUntil(at);
    const std::size_t right = m_log.right.CountUntil(at);
    return left != 0 && right != 0 ? ComparisonText(Left(left - 1), m_info.comparison, Right(right - 1)) : "";
  }

  std::uint64_t LateFrom(Period stay) const {
    const std::size_t before = m_log.outcomes.CountBefore(stay.first);
    const bool began_unreached =
        before != 0 ? LastFrameOf(before - 1) <= FrameOf(stay.first) : m_log.outcomes.Lost() == 0;
    if (!began_unreached || before == m_log.outcomes.size()) return 0;
    const std::size_t first = before + (m_log.OutcomeAt(before) == Outcome::Unreached ? 1 : 0);
    const std::uint64_t frame = first < m_log.outcomes.size() ? m_log.outcomes[first].Frame() : 0;
    return frame > FrameOf(stay.first) + kLongestThinkingGap ? frame : 0;
  }

  bool FindLastHold(Period stay, std::size_t count, ConditionFacts& facts) const {
    for (; count > 0 && m_log.outcomes[count - 1].at >= stay.first; --count) {
      if (m_log.OutcomeAt(count - 1) != Outcome::True) continue;
      facts.has_held = true;
      facts.closest = ValuesAt(m_log.outcomes[count - 1].at);
      facts.closest_frame = m_log.outcomes[count - 1].Frame();
      return true;
    }
    return false;
  }

  // The last frame to which the outcome at `index` applies.
  std::uint64_t LastFrameOf(std::size_t index) const {
    if (index + 1 < m_log.outcomes.size()) return m_log.outcomes[index + 1].Frame();
    return FrameOf(!m_machine.IsLive() || m_log.key == m_machine.status.key ? m_machine.ended : m_log.recorded);
  }

  // How many frames may pass before the condition counts as unreached. Some machines think only once in a few frames,
  // and their regular gaps must not be taken for an early return.
  std::uint64_t UsualGap(std::size_t index) const {
    constexpr std::size_t kFewestGaps = 3;
    constexpr std::size_t kEventsRead = 16;
    std::uint64_t longest = 1;
    std::size_t gaps = 0;
    for (std::size_t i = index; i > 1 && index - i < kEventsRead; --i) {
      if (m_log.OutcomeAt(i - 1) != Outcome::Unreached) continue;
      const std::uint64_t gap = m_log.outcomes[i].Frame() - m_log.outcomes[i - 1].Frame();
      if (gap > kLongestThinkingGap) break;
      longest = std::max(longest, gap);
      if (++gaps == kFewestGaps) return longest + 1;
    }
    return 1;
  }

  void FindClosest(Period stay, ConditionFacts& facts) const {
    struct Pair {
      double Distance() const { return std::abs(left.Number() - right.Number()); }
      Moment at;
      ValueView left;
      ValueView right;
    };
    std::optional<Pair> best;
    const auto consider = [&](const Pair& pair) {
      if (!std::isnan(pair.Distance()) && (!best || pair.Distance() < best->Distance())) best = pair;
    };
    const ConditionLog::Closest& kept = m_log.closest;
    if (kept.stay != kNever && kept.at >= stay.first && kept.at <= stay.last)
      consider({kept.at, {m_info.left, kept.left}, {m_info.right, kept.right}});
    // If the log kept the closest failure for this very stay, there is no need to search the events.
    const std::size_t end = best && kept.stay == stay.first ? 0 : m_log.outcomes.CountUntil(stay.last);
    for (std::size_t i = std::max<std::size_t>(m_log.outcomes.CountBefore(stay.first), 1) - 1; i < end; ++i) {
      const Event outcome = m_log.outcomes[i];
      const Moment next = i + 1 < m_log.outcomes.size() ? m_log.outcomes[i + 1].at : kNever;
      const bool is_earlier = outcome.at < stay.first && LastFrameOf(i) <= FrameOf(stay.first);
      if (m_log.OutcomeAt(i) != Outcome::False || is_earlier) continue;
      const bool ends_unreached = next != kNever && m_log.OutcomeAt(i + 1) == Outcome::Unreached;
      const Moment last = std::min(stay.last, ends_unreached ? next : next - 1);
      Moment at = std::max(outcome.at, stay.first);
      // The values from before the stay began count only if a frame of this stay saw them.
      const Moment first_seen = outcome.at < stay.first ? std::min(last, EndOf(FrameOf(at))) : at;
      std::size_t left = m_log.left.CountUntil(first_seen);
      std::size_t right = m_log.right.CountUntil(first_seen);
      while (at <= last) {
        if (left != 0 && right != 0) consider({at, Left(left - 1), Right(right - 1)});
        const Moment next_left = left < m_log.left.size() ? m_log.left[left].at : kNever;
        const Moment next_right = right < m_log.right.size() ? m_log.right[right].at : kNever;
        at = std::min(next_left, next_right);
        if (at == kNever) break;
        left += next_left == at ? 1 : 0;
        right += next_right == at ? 1 : 0;
      }
    }
    if (!best) return;
    const bool right_is_fixed = m_log.right.size() + m_log.right.Lost() == 1;
    const bool left_is_fixed = m_log.left.size() + m_log.left.Lost() == 1;
    const auto [left_text, right_text] = OperandTexts(best->left, best->right);
    if (left_is_fixed && !right_is_fixed) {
      facts.closest = right_text;
    } else if (right_is_fixed && !(left_is_fixed && IsLiteral())) {
      facts.closest = left_text;
    } else {
      facts.closest = ComparisonText(best->left, m_info.comparison, best->right);
    }
    facts.closest_frame = FrameOf(best->at);
  }

  // Whether the left side is a number, as in `10 > m_health`, so that showing it alone would say nothing.
  bool IsLiteral() const { return !m_info.text.empty() && m_info.text[0] >= '0' && m_info.text[0] <= '9'; }

  const History& m_history;
  const MachineLog& m_machine;
  const ConditionLog& m_log;
  const ConditionInfo& m_info;
};

// For a machine that thinks only now and then, a condition counts as reached only if its latest thought reached it.
void KeepToLatestThought(std::vector<ConditionFacts>& conditions) {
  std::uint64_t latest = 0;
  for (const ConditionFacts& facts : conditions) latest = std::max(latest, facts.is_reached ? facts.last_frame : 0);
  const auto is_latest = [&](const ConditionFacts& facts) {
    return facts.is_of_this_stay && facts.last_frame == latest;
  };
  const bool thinks_seldom = std::any_of(conditions.begin(), conditions.end(), [&](const ConditionFacts& facts) {
    return facts.is_reached && is_latest(facts) && !facts.runs_each_frame;
  });
  if (!thinks_seldom) return;
  for (ConditionFacts& facts : conditions) facts.is_reached = facts.is_of_this_stay && facts.last_frame >= latest;
}

}  // namespace

std::vector<ConditionFacts> FindConditionFacts(const History& history, const MachineLog& machine, Period stay,
                                               const std::vector<Period>& earlier) {
  std::vector<ConditionFacts> conditions;
  for (const ConditionLog* log = machine.conditions; log != nullptr; log = log->next) {
    const Reader reader(history, machine, *log);
    std::optional<ConditionFacts> facts = reader.FactsIn(stay);
    if (facts) facts->is_of_this_stay = true;
    const auto has_run_in = [&](Period other) { return reader.FactsIn(other).has_value(); };
    if (!facts && std::any_of(earlier.begin(), earlier.end(), has_run_in)) facts = reader.LatestFacts(stay.last);
    if (!facts) continue;
    facts->is_reached &= facts->is_of_this_stay;
    conditions.push_back(std::move(*facts));
  }
  KeepToLatestThought(conditions);
  const Names& names = history.names;
  const auto order = [&](const ConditionFacts& facts) {
    return std::tuple(!facts.is_reached, names.Sites()[facts.info.site].file, names.Sites()[facts.info.site].line);
  };
  std::stable_sort(conditions.begin(), conditions.end(),
                   [&](const ConditionFacts& a, const ConditionFacts& b) { return order(a) < order(b); });
  return conditions;
}

std::string OutcomeText(const ConditionFacts& facts) {
  return (facts.holds ? "true" : "false") + (facts.values.empty() ? "" : ": " + facts.values);
}

std::string NearestText(const ConditionFacts& facts) {
  if (!facts.has_held) return facts.closest.empty() ? "" : "the closest was " + facts.closest;
  return "it held at frame " + std::to_string(facts.closest_frame) +
         (facts.closest.empty() ? "" : " (" + facts.closest + ")");
}

std::string WaitText(const std::vector<ConditionFacts>& conditions, std::uint64_t frames) {
  constexpr std::size_t kMostQuoted = 3;
  std::string text;
  std::size_t count = 0;
  std::uint64_t waited = 0;
  for (const ConditionFacts& facts : conditions) {
    if (!facts.is_reached || facts.holds || ++count > kMostQuoted) continue;
    waited = std::max(waited, facts.late_from != 0 ? facts.last_frame - facts.late_from : frames);
    text += (text.empty() ? " for `" : ", or for `") + facts.info.text + "`";
    if (facts.late_from != 0) text += ", which was first reached at frame " + std::to_string(facts.late_from);
    if (const std::string nearest = NearestText(facts); !nearest.empty()) text += "; " + nearest;
  }
  if (count > kMostQuoted) text += ", or for " + Counted(count - kMostQuoted, "other condition");
  return text.empty() ? text : "waited " + Counted(waited, "frame") + text;
}

std::string UnreachedText(const std::vector<ConditionFacts>& conditions) {
  const auto found =
      std::find_if(conditions.begin(), conditions.end(), [](const ConditionFacts& facts) { return !facts.is_reached; });
  if (found == conditions.end()) return {};
  return "`" + found->info.text + "` was last reached at frame " + std::to_string(found->last_frame);
}

}  // namespace statescope::detail
