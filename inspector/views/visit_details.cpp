#include "views/visit_details.hpp"

#include <algorithm>

#include "analysis/causes.hpp"
#include "analysis/phrases.hpp"
#include "analysis/transitions.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/reason.hpp"
#include "history/stays.hpp"
#include "views/machine_list.hpp"
#include "views/time_text.hpp"

namespace statescope::detail {
namespace {

// Returns the tooltip's line about a block, a fold or a parent. It is empty if the span shows just `state`.
std::string LineAboutSpan(const History& history, const Folds& folds, const MachineLog& machine, const Span& span,
                          StateId state) {
  if (span.state == 0) {
    const std::size_t count =
        folds.HasRepeats(machine.type) ? CountSteps(history, machine, {span.first, span.count}) : span.count;
    return Counted(count, "visit") + " here; zoom in to tell them apart.\n";
  }
  if (span.state == state) return {};
  return Printable(folds.NameOf(history.names, span.state)) + ", from frame " +
         std::to_string(machine.visits[span.first].Frame()) + "\n";
}

std::string LinesAboutStay(const History& history, const MachineLog& machine, std::size_t index, StateId state) {
  const Series& visits = machine.visits;
  const std::size_t first = FirstOfStay(history, machine, index);
  const std::size_t after = FirstAfterStay(history, machine, index);
  const std::uint64_t began = visits[first].Frame();
  const bool is_last = after == visits.size();
  const std::uint64_t end = is_last ? std::max(began, LastFrameAlive(history, machine)) : visits[after].Frame();
  const bool is_unpolled = is_last && FramesNotPolled(history, machine) != 0;

  std::string text = Printable(history.names.NameOf(state)) + (is_unpolled ? ": polled for at most " : ": ") +
                     FramesText(end - began, !is_unpolled && IsStartUnknown(history, machine, first)) +
                     (is_last && !IsGone(history, machine) ? " so far" : "") + ", from frame " + std::to_string(began) +
                     "\n";
  if (history.HasGameTime()) {
    const double start = history.times.At(began);
    text += "That is " + SecondsText(history.times.At(end) - start) + ", from " + SecondsText(start) + "\n";
  }
  return text + Printable(FullLabelOf(history, machine) + " " + VisitPhrase(history, machine, first));
}

}  // namespace

VisitDetails FindVisitInSpan(const History& history, const Folds& folds, const MachineLog& machine, const Span& span,
                             std::uint64_t frame) {
  const Series& visits = machine.visits;
  const std::size_t at_frame = std::max<std::size_t>(visits.CountUntil(EndOf(frame)), 1) - 1;
  const std::size_t index = std::clamp(at_frame, span.first, span.first + span.count - 1);
  const Event visit = visits[index];
  const StateId state = history.names.StateAt(visit.Where());
  return {visit, state, StateBefore(history, visits, index),
          LineAboutSpan(history, folds, machine, span, state) + LinesAboutStay(history, machine, index, state)};
}

CausedChange FindCausedChange(const History& history, const MachineLog& machine, Moment at) {
  const std::size_t count = machine.visits.CountUntil(at);
  if (count == 0) return {};
  return {machine.visits[count - 1].Frame(), CausesOf(history, machine, count - 1)};
}

std::string TooltipOfMark(const History& history, const Event& mark) {
  return Printable("Frame " + FrameAndTime(history, mark.Frame()) + ": " + MarkPhrase(history, mark));
}

std::string TooltipOfJump(const TimeJump& jump) { return Describe(jump); }

std::string TooltipOfState(const History& history, StateId state, SiteId site, TextId reason) {
  const Names& names = history.names;
  const std::string place = names.FileAt(site).empty() ? "" : ", asked for at " + names.PlaceOf(site);
  return Printable(names.NameOf(state) + place + ReadReason(history, reason).Clause());
}

}  // namespace statescope::detail
