#include "views/why.hpp"

#include "analysis/at_cursor.hpp"
#include "analysis/causes.hpp"
#include "analysis/phrases.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/reason.hpp"
#include "history/stays.hpp"

namespace statescope::detail {
namespace {

constexpr std::size_t kMostVisitsRead = 4096;

std::vector<Period> EarlierStays(const History& history, const Folds& folds, const MachineLog& machine,
                                 std::size_t first) {
  constexpr std::size_t kMostStays = 16;
  const Series& visits = machine.visits;
  const auto shown = [&](std::size_t index) { return folds.HeadOf(history.names.StateAt(visits[index].Where())); };
  std::vector<Period> stays;
  for (std::size_t end = first; end > 0 && first - end < kMostVisitsRead && stays.size() < kMostStays; --end) {
    if (shown(end - 1) != shown(first)) continue;
    const std::size_t start = StartOfStay(history, folds, machine, end - 1);
    // An Update that enters a state does not run the old one, so the old stay then ends with the frame before.
    const Event exit = visits[end];
    stays.push_back({visits[start].at, exit.Extra() != 0 ? StartOf(exit.Frame()) - 1 : exit.at - 1});
    end = start + 1;
  }
  return stays;
}

// Returns the conditions tested in the frame that requested `entry`, if it has no reason. Guard clauses and negated
// conditions give a transition no reason, yet they explain it.
std::vector<ConditionFacts> LeadUp(const History& history, const MachineLog& machine, Moment since, Event entry) {
  if (!ReadReason(history, entry.Text()).cause.empty() || !entry.IsEdge() || entry.Kind() == EventKind::Forced)
    return {};
  std::vector<ConditionFacts> conditions =
      FindConditionFacts(history, machine, {since, std::min(EndOf(entry.RequestFrame()), entry.at - 1)});
  conditions.erase(std::remove_if(conditions.begin(), conditions.end(),
                                  [](const ConditionFacts& facts) { return !facts.is_of_this_frame; }),
                   conditions.end());
  return conditions;
}

std::string WhyNoConditions(const History& history) {
  if (history.machines.conditions.Infos().size() > 1) return "No condition is known to have run in this stay.";
  return "To see why it does not leave, wrap a condition in STATESCOPE_WHEN (in C, statescope_when; in C#, When).";
}

void AddRemarks(const History& history, const MachineLog& machine, Moment at, Moment since, Why& why) {
  const bool is_now = FrameOf(at) == history.Frame() && machine.IsLive();
  if (const StateId next = FindStatesAt(history, machine, at).next; next != 0 && at < machine.ended)
    why.remarks.push_back("It has asked for " + history.names.NameOf(next) + ", and has not entered it yet.");
  if (is_now && machine.status.frozen) why.remarks.emplace_back("The user has frozen it.");
  if (const std::uint64_t frames = is_now ? FramesNotRun(history, machine) : 0)
    why.remarks.push_back("It has not been updated for at least " + Counted(frames, "frame") + ".");
  const Series& marks = machine.Marks();
  const std::size_t end = marks.CountUntil(at);
  for (std::size_t i = end; i > 0 && end - i < kMostVisitsRead && marks[i - 1].at > since; --i) {
    const Event mark = marks[i - 1];
    if (mark.Kind() != EventKind::Lost && mark.Kind() != EventKind::Cancelled) continue;
    why.remarks.push_back("At frame " + std::to_string(mark.Frame()) + " it " + MarkPhrase(history, mark) + ".");
    return;
  }
}

// Whether a mute hides the stay that the machine was in at that moment.
bool HasUnkeptStay(const History& history, const MachineLog& machine, Moment at) {
  const Series& visits = machine.visits;
  if (!history.IsMuted(machine) || machine.status.site == 0 || at < machine.born) return false;
  if (visits.empty()) return true;
  const Event last = visits.back();
  if (last.BeginsMutedGap()) return at >= last.at;
  return FrameOf(at) > last.Frame() && (FrameOf(machine.status.entered) > last.Frame() ||
                                        history.names.StateAt(last.Where()) != machine.status.current);
}

std::string StayHeadline(const History& history, const MachineLog& machine, Moment at, const std::string& state,
                         const std::string& frames) {
  const std::string label = LabelOf(history, machine);
  if (at < machine.ended) return label + " has been in " + state + " for " + frames + ".";
  return label + " ended at frame " + std::to_string(FrameOf(machine.ended)) + ", after " + frames + " in " + state +
         ".";
}

// Says how long the stay of that visit has lasted, and how it began. Returns its first visit.
std::size_t DescribeStay(const History& history, const Folds& folds, const MachineLog& machine, std::size_t visit,
                         Moment at, Why& why) {
  const Names& names = history.names;
  const Series& visits = machine.visits;
  const std::uint64_t until = FrameOf(std::min(at, machine.ended));
  const StateId state = names.StateAt(visits[visit].Where());
  const std::size_t change = FirstOfStay(history, machine, visit);
  const bool has_stopped = folds.HasStopped(state, until - std::min(until, visits[change].Frame()));
  const std::size_t first = has_stopped ? change : StartOfStay(history, folds, machine, change);
  const Event entry = visits[first];
  const StateId from = names.StateAt(visits.SiteBefore(first));
  const bool came_within_fold =
      entry.Kind() <= EventKind::Sampled && folds.FoldOf(state) != nullptr && folds.HeadOf(from) == folds.HeadOf(state);
  const bool start_is_dropped =
      IsStartUnknown(history, machine, first) || (first == 0 && came_within_fold && !has_stopped);
  const bool is_one_picture = first == change && (has_stopped || (came_within_fold && !start_is_dropped));
  const std::string& name = is_one_picture ? names.NameOf(state) : folds.NameOf(names, state);
  why.headline = StayHeadline(history, machine, at, state != 0 ? name : "no state",
                              FramesText(until - std::min(until, entry.Frame()), start_is_dropped));
  if (start_is_dropped) {
    why.remarks.emplace_back("What came before that was not kept.");
    return first;
  }

  const std::size_t before = first != 0 ? StartOfStay(history, folds, machine, first - 1) : 0;
  const bool stops_here = is_one_picture && came_within_fold && (has_stopped || folds.StopsAt(names, machine, first));
  why.arrival = "At frame " + std::to_string(entry.Frame()) + " it " +
                (stops_here         ? StopPhrase(history, folds, machine, first)
                 : came_within_fold ? VisitPhrase(history, Folds(), machine, first,
                                                  first != 0 ? FirstOfStay(history, machine, first - 1) : 0)
                                    : VisitPhrase(history, folds, machine, first, before)) +
                ".";
  why.arrival_site = entry.Where();
  why.arrival_at = entry.at;
  why.causes = CausesOf(history, machine, first);
  if (first != 0 && why.causes.empty()) why.lead_up = LeadUp(history, machine, visits[before].at, entry);
  return first;
}

}  // namespace

Why FindWhy(const History& history, const Folds& folds, const MachineLog& machine, Moment at) {
  Why why;
  const std::string label = LabelOf(history, machine);
  at = std::min(at, EndOf(history.Frame()));
  const Series& visits = machine.visits;
  const std::size_t count = visits.CountUntil(at);
  const bool has_ended = at >= machine.ended;
  Period stay{machine.born, std::min(at, machine.ended)};
  std::vector<Period> earlier;
  if (HasUnkeptStay(history, machine, at)) {
    const StateId current = machine.status.current;
    why.headline = at >= machine.status.entered
                       ? StayHeadline(history, machine, at, current != 0 ? history.names.NameOf(current) : "no state",
                                      FramesText(FrameOf(stay.last) - FrameOf(machine.status.entered),
                                                 machine.status.is_start_unknown))
                       : label + " is muted, so its history is not kept.";
    if (at >= machine.status.entered) why.remarks.emplace_back("It is muted, so its history is not kept.");
    return why;
  }
  if (count != 0 && visits[count - 1].BeginsMutedGap()) {
    why.headline = label + " was muted, so its history of that frame was not kept.";
    return why;
  }
  if (count == 0) {
    why.headline = label +
                   (at < machine.born          ? " is not made until frame " + std::to_string(FrameOf(machine.born))
                    : history.IsMuted(machine) ? " is muted, so its history is not kept"
                    : visits.Lost() != 0       ? "'s history of that frame was dropped to save memory"
                    : machine.status.IsStateUnknown() ? "'s history of that frame was not kept"
                                                      : " has not entered a state") +
                   ".";
    if (at < machine.born || visits.Lost() != 0) return why;
  } else {
    const std::size_t first = DescribeStay(history, folds, machine, count - 1, at, why);
    stay.first = visits[first].at;
    why.visits_read = count - first;
    if (machine.conditions != nullptr) earlier = EarlierStays(history, folds, machine, first);
  }
  AddRemarks(history, machine, at, stay.first, why);
  for (const WatchLog* watch : machine.Watches()) {
    const std::optional<Event> sample =
        watch->kind == ValueKind::Link ? SampleAt(history, machine, *watch, at) : std::nullopt;
    if (!sample) continue;
    const MachineId linked = history.machines.ById(watch->LinkOf(*sample)) != nullptr ? watch->LinkOf(*sample) : 0;
    why.links.push_back(
        {std::string(history.TextOf(watch->name)), {stay.last, linked, ValueText(history, *watch, *sample)}});
  }
  // A state tests its conditions after it is entered, so a cursor on the entry is extended to the end of its frame.
  std::size_t next = count;
  while (next < visits.size() && visits[next].Frame() == FrameOf(at) && IsRepeat(history, machine, next)) ++next;
  stay.last = std::min({EndOf(FrameOf(at)), machine.ended, next < visits.size() ? visits[next].at - 1 : kNever});
  why.conditions = FindConditionFacts(history, machine, stay, earlier);
  if (why.conditions.empty() && count != 0 && !has_ended) why.in_place_of_conditions = WhyNoConditions(history);
  return why;
}

std::string RemarkOn(const ConditionFacts& facts) {
  if (!facts.is_reached)
    return "last reached at frame " + std::to_string(facts.last_frame) +
           (facts.is_of_this_stay ? "" : ", in an earlier stay");
  std::string remark = NearestText(facts);
  if (!remark.empty() && !facts.has_held) remark += ", at frame " + std::to_string(facts.closest_frame);
  if (facts.is_of_this_frame) return remark;
  return "last run at frame " + std::to_string(facts.last_frame) + (remark.empty() ? "" : "; " + remark);
}

std::string WhyText(const History& history, const Why& why) {
  std::string text;
  const auto say = [&](const std::string& line) { text += line.empty() ? "" : Printable(line) + "\n"; };
  say(why.headline);
  const auto describe = [&](const ConditionFacts& facts, bool is_current) {
    const std::string place = history.names.PlaceOf(facts.info.site);
    return "  " + facts.info.text + (place.empty() ? "" : " (" + place + ")") + (is_current ? " is " : " was ") +
           OutcomeText(facts);
  };
  say(why.arrival);
  if (!why.lead_up.empty()) say("When it asked for that:");
  for (const ConditionFacts& facts : why.lead_up) say(describe(facts, false));
  for (const std::string& remark : why.remarks) say(remark);
  for (const Why::Watch& link : why.links) say("Its " + link.name + " is " + link.value.text + ".");
  for (std::size_t i = 0; i < why.conditions.size(); ++i) {
    const ConditionFacts& facts = why.conditions[i];
    if (i == 0 || facts.is_reached != why.conditions[i - 1].is_reached)
      say(facts.is_reached ? "Its conditions:" : "Not reached now:");
    const std::string remark = RemarkOn(facts);
    say(describe(facts, facts.is_reached) + (remark.empty() ? "" : "; " + remark));
  }
  say(why.in_place_of_conditions);
  return text;
}

}  // namespace statescope::detail
