#include "controls/breakpoints.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/at_cursor.hpp"
#include "analysis/problem_text.hpp"
#include "base/erase_if.hpp"
#include "base/limits.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"

namespace statescope::detail {

namespace {

// Breakpoints with the same condition get the same hash, even if their names differ in case or in spaces.
std::size_t HashOf(const Breakpoint& breakpoint) {
  std::size_t hash = std::hash<double>()(breakpoint.bound);
  for (const char letter : breakpoint.machine + breakpoint.from + breakpoint.to) {
    if (static_cast<unsigned char>(letter) > ' ') hash = hash * 131 + (static_cast<unsigned char>(letter) | 0x20U);
  }
  return hash;
}

bool HasNumber(ValueKind kind) { return kind <= ValueKind::Enum || IsReal(kind); }

// Whether a sample equals the value that the user typed. A text must match exactly. A real number only has to be shown
// with the same digits, since few real numbers can be typed exactly.
bool Equals(const History& history, const WatchLog& log, Event sample, std::string_view value) {
  constexpr double kFirstInexactInteger = 9007199254740992.0;
  const std::string shown = ValueText(history, log, sample);
  if (log.kind == ValueKind::Text) return shown == value;
  if (SameName(shown, value)) return true;
  const std::optional<double> number = NumberIn(value);
  if (!number || !HasNumber(log.kind)) return false;
  if (IsReal(log.kind) && shown == ValueText(history, log, {0, BitCast<std::uint64_t>(*number)})) return true;
  return *number == log.NumberOf(sample) && std::abs(*number) < kFirstInexactInteger;
}

bool IsMetBy(const History& history, const Breakpoint& breakpoint, const WatchLog& log, Event before, Event after) {
  if (breakpoint.kind == BreakpointKind::Changes) return true;
  if (breakpoint.kind == BreakpointKind::Equals)
    return Equals(history, log, after, breakpoint.from) && !Equals(history, log, before, breakpoint.from);
  if (!HasNumber(log.kind)) return false;
  const double bound = breakpoint.bound;
  return breakpoint.kind == BreakpointKind::Above ? log.NumberOf(before) <= bound && log.NumberOf(after) > bound
                                                  : log.NumberOf(before) >= bound && log.NumberOf(after) < bound;
}

std::string ShownValue(const History& history, const WatchLog& log, Event sample) {
  const std::string text = ValueText(history, log, sample);
  return log.kind == ValueKind::Text ? '"' + text + '"' : text;
}

std::string DescribeChange(const History& history, const WatchLog& log, Event before, Event after) {
  const std::string from = ShownValue(history, log, before);
  const std::string to = ShownValue(history, log, after);
  if (from == to && IsReal(log.kind))
    return " changed by " + Decimal(log.NumberOf(after) - log.NumberOf(before)) + ", to " + to;
  return " changed from " + from + " to " + to;
}

// Returns how many frames the machine has been in `state`, which is its current state or a parent of that. For a
// parent, it stops counting once the count is past `enough`.
std::uint64_t FramesWithin(const History& history, const MachineLog& machine, StateId state, double enough) {
  const Series& visits = machine.visits;
  const std::uint64_t in_current = FramesInState(history, machine);
  const std::uint64_t entered = FrameOf(machine.status.entered);
  std::uint64_t earlier = 0;
  const bool has_children = history.names.Types()[machine.type].depth != 0;
  for (std::size_t i = has_children ? visits.size() : 0; i > 0 && static_cast<double>(earlier) <= enough; --i) {
    if (!history.names.IsWithin(history.names.StateAt(visits[i - 1].Where()), state)) break;
    earlier = entered - std::min(entered, visits[i - 1].Frame());
  }
  return in_current + earlier;
}

// Names a machine for EventName. Its label would not do, since that changes when another machine gets the same name.
std::string LastingName(const History& history, const MachineLog& machine) {
  return std::string(history.NameOf(machine)) + "#" +
         std::to_string(machine.number != 0 ? machine.number : machine.ordinal) + " ";
}

// True only in the first frame past the bound, so that one long stay stops the game once.
bool HasJustPassed(std::uint64_t frames, double bound) { return static_cast<double>(frames) == std::floor(bound) + 1; }

}  // namespace

void Breakpoints::Index(std::size_t place) {
  const Breakpoint& breakpoint = m_list[place];
  m_places.emplace(HashOf(breakpoint), place);
  m_any.is_enabled |= breakpoint.enabled;
  m_any.traps |= breakpoint.enabled && breakpoint.trap && breakpoint.kind <= BreakpointKind::Edge;
  m_any.is_on_problems |= breakpoint.enabled && breakpoint.kind == BreakpointKind::Problem;
}

void Breakpoints::Reindex() {
  m_places.clear();
  m_any = {};
  for (std::size_t place = 0; place < m_list.size(); ++place) Index(place);
}

// This does what SetIn does, but searches by hash, since a game may set thousands of breakpoints.
void Breakpoints::Set(const Breakpoint& breakpoint) {
  const auto [first, end] = m_places.equal_range(HashOf(breakpoint));
  const auto same = std::find_if(first, end, [&](const auto& each) { return m_list[each.second].IsSame(breakpoint); });
  if (same == end) {
    m_list.push_back(breakpoint);
    return Index(m_list.size() - 1);
  }
  Breakpoint& known = m_list[same->second];
  const bool changes_summary = known.enabled != breakpoint.enabled || known.trap != breakpoint.trap;
  known.TakeSettingsOf(breakpoint);
  if (changes_summary) Reindex();
}

void Breakpoints::Remove(const Breakpoint& breakpoint) {
  RemoveFrom(m_list, breakpoint);
  Reindex();
}

void Breakpoints::RemoveAll(Origin origin) {
  EraseIf(m_list, [&](const Breakpoint& each) { return each.origin == origin; });
  Reindex();
  if (m_next_change_origin == origin) m_next_change.reset();
  if (m_stop && m_stop->origin == origin && origin != Origin::Code) m_stop.reset();
}

bool Breakpoints::IsConcernedWith(StateId state) const {
  return m_next_change || std::any_of(m_list.begin(), m_list.end(), [&](const Breakpoint& each) {
           const std::string& name = each.kind == BreakpointKind::Leave ? each.from : each.to;
           return each.enabled && (each.kind <= BreakpointKind::Edge || each.IsOnStay()) &&
                  (Trimmed(name).empty() || m_history.names.Enclosing(state, name) != 0);
         });
}

bool Breakpoints::ShouldTrap(const MachineLog& machine, StateId to) const {
  return std::any_of(m_list.begin(), m_list.end(), [&](const Breakpoint& breakpoint) {
    return breakpoint.trap && static_cast<std::int64_t>(breakpoint.hits) + 1 >= breakpoint.from_hit &&
           Matches(breakpoint, machine, to);
  });
}

bool Breakpoints::Matches(const Breakpoint& breakpoint, const MachineLog& machine, StateId to) const {
  const Names& names = m_history.names;
  const StateId from = machine.status.current;
  if (!breakpoint.enabled || breakpoint.kind > BreakpointKind::Edge) return false;
  const auto enters = [&] { return names.Enters(from, to, breakpoint.to); };
  const auto leaves = [&] { return names.Leaves(from, to, breakpoint.from); };
  const auto crosses = [&] {
    return names.Enclosing(from, breakpoint.from) != 0 && names.Enclosing(to, breakpoint.to) != 0 &&
           (enters() || leaves());
  };
  return (breakpoint.kind == BreakpointKind::Enter   ? enters()
          : breakpoint.kind == BreakpointKind::Leave ? leaves()
                                                     : crosses()) &&
         IsCalled(m_history, machine, breakpoint.machine);
}

void Breakpoints::Hit(Breakpoint& breakpoint, const MachineLog& machine, const std::string& what,
                      std::optional<EventName> event) {
  if (!event) event = {m_history.Frame(), what};
  const std::size_t hash = std::hash<std::string>()(event->second) * 31 + HashOf(breakpoint) +
                           static_cast<std::size_t>(breakpoint.kind) * 8 + static_cast<std::size_t>(breakpoint.origin);
  const auto [earlier, is_new] = m_hits.try_emplace({event->first, hash}, EarlierHit{m_pass, m_history.Frame()});
  earlier->second.frame = m_history.Frame();
  if (!is_new && earlier->second.pass != m_pass) return;
  if (m_hits.size() > 2 * m_hits_when_tidied + 1024) {
    EraseIf(m_hits, [&](const auto& hit) {
      return hit.second.frame + kLongestResimulation < m_history.Frame() || m_pass == 0;
    });
    m_hits_when_tidied = m_hits.size();
  }

  if (static_cast<std::int64_t>(++breakpoint.hits) < breakpoint.from_hit || (m_stop && !m_stop->condition.empty()))
    return;
  m_stop = {what, breakpoint.Description(), machine.id, breakpoint.origin};
}

bool Breakpoints::CheckTransition(const MachineLog& machine, StateId to, std::string_view verb) {
  bool hit = false;
  for (Breakpoint& breakpoint : m_list) {
    if (!Matches(breakpoint, machine, to)) continue;
    // A request and the entry that serves it are one event.
    const Request& next = machine.status.next;
    const std::uint64_t asked = next && m_history.names.StateAt(next.site) == to ? FrameOf(next.at) : m_history.Frame();
    const std::string label = LabelOf(m_history, machine);
    const std::string state = to != 0 ? m_history.names.NameOf(to) : "no state";
    Hit(breakpoint, machine, std::string(label).append(verb) + state,
        EventName{asked, LastingName(m_history, machine) + state});
    hit = true;
  }
  return hit;
}

void Breakpoints::Requested(const MachineLog& machine) {
  // In a game that never ends a frame this list would grow for ever, so past a limit all machines are reviewed instead.
  if (m_requesters.size() > 2 * m_history.machines.Live().size()) ReviewPending();
  if (!m_review_all) m_requesters.push_back(machine.id);
}

void Breakpoints::ReviewPending() {
  m_review_all = true;
  m_requesters.clear();
}

void Breakpoints::Entering(const MachineLog& machine, StateId state, bool announced) {
  if (!announced) CheckTransition(machine, state, " entered ");
  CheckEndedStay(machine, state);
  if (m_next_change && (*m_next_change == machine.id || (*m_next_change == 0 && !machine.muted)) && !m_stop) {
    m_stop = {LabelOf(m_history, machine) + " entered " + (state != 0 ? m_history.names.NameOf(state) : "no state"),
              {},
              machine.id,
              m_next_change_origin};
  }
}

void Breakpoints::ValueChanged(const MachineLog& machine, const WatchLog& log, Event before, Event after) {
  const std::string_view watch = m_history.TextOf(log.name);
  for (Breakpoint& breakpoint : m_list) {
    if (!breakpoint.enabled || !breakpoint.IsOnWatch() || !SameName(breakpoint.to, watch)) continue;
    if (!IsCalled(m_history, machine, breakpoint.machine) || !IsMetBy(m_history, breakpoint, log, before, after))
      continue;
    Hit(breakpoint, machine,
        LabelOf(m_history, machine).append(": ").append(watch) +
            (breakpoint.kind == BreakpointKind::Changes ? DescribeChange(m_history, log, before, after)
                                                        : " became " + ShownValue(m_history, log, after)));
  }
}

void Breakpoints::CheckEndedStay(const MachineLog& machine, StateId to) {
  const Names& names = m_history.names;
  const StateId from = machine.status.current;
  // States that a machine passes through in the frame of its creation do not count as stays.
  if (FrameOf(machine.born) == m_history.Frame()) return;
  for (Breakpoint& breakpoint : m_list) {
    if (!breakpoint.enabled || !breakpoint.IsOnStay()) continue;
    const StateId left = names.Enclosing(from, breakpoint.to);
    const bool restarts = from == to && left == from && names.Types()[machine.type].IsManaged();
    if (left == 0 || (names.IsWithin(to, left) && !restarts) || !IsCalled(m_history, machine, breakpoint.machine))
      continue;
    const std::uint64_t frames = FramesWithin(m_history, machine, left, breakpoint.bound + 1);
    if (breakpoint.kind == BreakpointKind::StayUnder ? static_cast<double>(frames) < breakpoint.bound
                                                     : HasJustPassed(frames, breakpoint.bound))
      Hit(breakpoint, machine,
          LabelOf(m_history, machine) + " left " + names.NameOf(left) + " after " + Counted(frames, "frame"));
  }
}

void Breakpoints::CheckLongStays(Breakpoint& breakpoint) {
  const Names& names = m_history.names;
  m_history.machines.Live().ForEach([&](const MachineLog& machine) {
    // Names are slow to compare, and with no parents the length alone rules out nearly every machine.
    const bool has_children = names.Types()[machine.type].depth != 0;
    if (machine.status.frozen || (!has_children && !HasJustPassed(FramesInState(m_history, machine), breakpoint.bound)))
      return;
    const StateId state = names.Enclosing(machine.status.current, breakpoint.to);
    const std::uint64_t frames = state != 0 ? FramesWithin(m_history, machine, state, breakpoint.bound + 1) : 0;
    if (state != 0 && HasJustPassed(frames, breakpoint.bound) && IsCalled(m_history, machine, breakpoint.machine))
      Hit(breakpoint, machine,
          LabelOf(m_history, machine) + " has been in " + names.NameOf(state) + " for " + Counted(frames, "frame"));
  });
}

void Breakpoints::ConditionChanged(const MachineLog& machine, const ConditionInfo& condition, const Check& check) {
  for (Breakpoint& breakpoint : m_list) {
    if (!breakpoint.enabled || breakpoint.kind != BreakpointKind::Condition ||
        !SameName(breakpoint.to, condition.text) || !IsCalled(m_history, machine, breakpoint.machine))
      continue;
    Hit(breakpoint, machine,
        LabelOf(m_history, machine) + ": `" + condition.text + (check.holds ? "` became true" : "` became false") +
            (condition.HasOperands() ? " (" + ComparisonText(check.left, condition.comparison, check.right) + ")"
                                     : ""));
  }
}

void Breakpoints::ProblemBegan(const MachineLog& machine, const ProblemEntry& problem) {
  for (Breakpoint& breakpoint : m_list) {
    if (!breakpoint.enabled || breakpoint.kind != BreakpointKind::Problem ||
        !IsCalled(m_history, machine, breakpoint.machine))
      continue;
    const std::string fault =
        std::to_string(static_cast<int>(problem.kind)) + m_history.names.NameOf(m_history.names.StateAt(problem.site));
    Hit(breakpoint, machine, Headline(m_history, problem),
        EventName{FrameOf(problem.first), LastingName(m_history, machine) + fault});
  }
}

void Breakpoints::AnnouncePending(MachineLog& machine) {
  Request& next = machine.status.next;
  if (next && !next.announced)
    next.announced = CheckTransition(machine, m_history.names.StateAt(next.site), " requested ");
}

std::optional<Stop> Breakpoints::EndFrame() {
  if (std::exchange(m_review_all, false))
    m_history.machines.Live().ForEach([this](MachineLog& machine) { AnnouncePending(machine); });
  for (const MachineId id : m_requesters) {
    MachineLog* const machine = m_history.machines.ById(id);
    if (machine != nullptr && machine->IsLive()) AnnouncePending(*machine);
  }
  m_requesters.clear();
  // A paused game calls this again and again for one frame, and long stays must be checked only the first time.
  if (std::exchange(m_last_frame_ended, m_history.Frame()) < m_history.Frame()) {
    for (Breakpoint& breakpoint : m_list) {
      if (breakpoint.enabled && breakpoint.kind == BreakpointKind::StayOver) CheckLongStays(breakpoint);
    }
  }

  if (m_next_change.value_or(0) != 0 && !m_stop) {
    const MachineLog* const awaited = m_history.machines.ById(*m_next_change);
    if (awaited == nullptr || !awaited->IsLive())
      m_stop = {"The machine ended", {}, *m_next_change, m_next_change_origin};
  }
  if (m_stop) m_next_change.reset();
  return std::exchange(m_stop, std::nullopt);
}

}  // namespace statescope::detail
