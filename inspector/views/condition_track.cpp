#include "views/condition_track.hpp"

#include <algorithm>

#include "views/activity.hpp"

namespace statescope::detail {
namespace {

// Returns one past the last frame that gave that outcome. An Unreached outcome is stamped with the last frame in which
// the condition was still reached, so that frame belongs to the outcome before it.
std::uint64_t EndOfOutcome(const History& history, const MachineLog& machine, const ConditionLog& log,
                           std::size_t index) {
  if (index + 1 < log.outcomes.size())
    return log.outcomes[index + 1].Frame() + (log.OutcomeAt(index + 1) == Outcome::Unreached ? 1 : 0);
  const bool is_still_followed = !machine.IsLive() || log.key == machine.status.key;
  return 1 + std::max(FrameOf(log.recorded), is_still_followed ? LastFrameAlive(history, machine) : 0);
}

}  // namespace

std::vector<const ConditionLog*> ConditionsOf(const History& history, const MachineLog& machine) {
  std::vector<const ConditionLog*> logs;
  for (const ConditionLog* log = machine.conditions; log != nullptr; log = log->next) logs.push_back(log);
  const auto place = [&](const ConditionLog* log) {
    const SiteInfo& site = history.names.Sites()[history.machines.conditions.Infos()[log->id].site];
    return std::tuple(site.file, site.line, log->id);
  };
  std::sort(logs.begin(), logs.end(), [&](const auto* a, const auto* b) { return place(a) < place(b); });
  return logs;
}

std::vector<ConditionStretch> FindConditionStretches(const History& history, const MachineLog& machine,
                                                     const ConditionLog& log, const TimeAxis& axis, double narrowest) {
  // A condition that is reached only now and then has many outcomes in a pixel, and the search for a true one is
  // bounded.
  constexpr std::size_t kMostRead = 256;
  const Series& outcomes = log.outcomes;
  const std::size_t end = outcomes.CountUntil(EndOf(axis.FrameAt(axis.width)));
  std::vector<ConditionStretch> stretches;
  const auto add = [&](std::size_t index, double right) {
    const bool holds = log.OutcomeAt(index) == Outcome::True;
    const double left = axis.X(outcomes[index].Frame());
    right = std::max(right, left + narrowest);
    if (!stretches.empty() && stretches.back().holds == holds && stretches.back().right >= left) {
      stretches.back().right = right;
    } else if (right > 0) {
      stretches.push_back({left, right, holds, outcomes[index].Frame()});
    }
  };
  std::size_t first = std::max<std::size_t>(outcomes.CountBefore(StartOf(axis.FrameAt(0))), 1) - 1;
  while (first < end) {
    // Of the outcomes that begin within a few pixels, only two are drawn: the first true one, and the last one reached.
    const double reach = axis.X(outcomes[first].Frame()) + narrowest;
    const std::size_t next = outcomes.CountUntil(StartOf(axis.FrameAt(reach)), first + 1, end);
    std::size_t last = next - 1;
    if (last > first && log.OutcomeAt(last) == Outcome::Unreached) --last;
    for (std::size_t i = first; i < std::min(last, first + kMostRead); ++i) {
      if (log.OutcomeAt(i) != Outcome::True) continue;
      add(i, 0);
      break;
    }
    if (log.OutcomeAt(last) != Outcome::Unreached) add(last, axis.X(EndOfOutcome(history, machine, log, last)));
    first = next;
  }
  return stretches;
}

std::string ConditionResult::Text() const {
  if (outcome == Outcome::Unreached) return was_dropped ? "not kept" : "not reached";
  return (outcome == Outcome::True ? "true" : "false") + (values.empty() ? "" : ": " + values);
}

ConditionResult ResultInFrame(const History& history, const MachineLog& machine, const ConditionLog& log,
                              std::uint64_t frame) {
  std::size_t count = log.outcomes.CountUntil(EndOf(frame));
  if (count != 0 && log.OutcomeAt(count - 1) == Outcome::Unreached) --count;
  if (count == 0) return {Outcome::Unreached, log.outcomes.Lost() != 0};
  if (frame >= EndOfOutcome(history, machine, log, count - 1)) return {};

  const ConditionBook& book = history.machines.conditions;
  const ConditionInfo& info = book.Infos()[log.id];
  const auto operand = [&](ValueKind kind, const Event& sample) {
    return ValueOf(kind, sample, HasText(kind) ? book.store.texts[sample.Text()] : "");
  };
  ConditionResult result{log.OutcomeAt(count - 1)};
  const std::size_t left = log.left.CountUntil(EndOf(frame));
  const std::size_t right = log.right.CountUntil(EndOf(frame));
  if (left != 0 && right != 0)
    result.values = ComparisonText(operand(info.left, log.left[left - 1]), info.comparison,
                                   operand(info.right, log.right[right - 1]));
  return result;
}

}  // namespace statescope::detail
