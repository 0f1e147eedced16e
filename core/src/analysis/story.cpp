#include "analysis/story.hpp"

#include <algorithm>

#include "analysis/at_cursor.hpp"
#include "analysis/causes.hpp"
#include "analysis/census.hpp"
#include "analysis/phrases.hpp"
#include "analysis/problem_text.hpp"
#include "analysis/transitions.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/reason.hpp"
#include "history/stays.hpp"

namespace statescope::detail {
namespace {

// A sequence of `period` events that comes `rounds` times in a row.
struct Repeat {
  std::size_t period = 1;
  std::size_t rounds = 1;

  std::size_t Length() const { return period * rounds; }
};

Repeat RepeatAt(const History& history, const Series& series, std::size_t first, std::size_t end) {
  constexpr std::size_t kLongestPeriod = 8;
  constexpr std::size_t kFewestRounds = 3;
  Repeat best;
  for (std::size_t period = 1; period <= kLongestPeriod; ++period) {
    std::size_t next = first + period;
    while (next < end && IsAlike(history, series[next], series[next - period])) ++next;
    const Repeat repeat{period, (next - first) / period};
    if (repeat.rounds >= kFewestRounds && repeat.Length() > best.Length() + period) best = repeat;
  }
  return best;
}

// " [health 100 -> 85]", for the values that changed from the frame of the request to that of the entry.
std::string ChangedValues(const History& history, const MachineLog& machine, const Event& visit) {
  std::string text;
  for (const WatchLog* watch : machine.Watches()) {
    const std::size_t before = watch->samples.CountBefore(StartOf(visit.RequestFrame()));
    const std::size_t after = watch->samples.CountUntil(EndOf(visit.Frame()));
    if (before == after) continue;
    text.append(text.empty() ? " [" : ", ").append(history.TextOf(watch->name)).append(" ");
    if (before != 0) text += ValueText(history, *watch, watch->samples[before - 1]) + " -> ";
    text += ValueText(history, *watch, watch->samples[after - 1]);
  }
  return text.empty() ? text : text + "]";
}

bool HasItsStart(const MachineLog& machine) { return !machine.visits.empty() && !LacksItsStart(machine); }

// The machines that started, or ended, in one frame.
template <std::size_t kFewest>
struct Crowd {
  void Add(const MachineLog& machine, Moment at) {
    ++count;
    ++types[machine.type];
    first = std::min(first, at);
    has_newborn |= FrameOf(machine.born) == FrameOf(at);
  }
  bool IsLarge() const { return count >= kFewest; }

  std::size_t count = 0;
  std::map<TypeId, std::size_t> types;
  Moment first = kNever;
  bool has_newborn = false;
};

class StoryWriter {
 public:
  StoryWriter(const History& history, const StoryOptions& options)
      : m_history(history),
        m_folds(options.folds ? Folds(history) : Folds()),
        m_options(options),
        m_from(StartOf(options.frames.first)),
        m_to(EndOf(std::min(options.frames.last, kLastFrame))) {}

  std::vector<StoryLine> Tell(const std::vector<const MachineLog*>& machines) {
    std::set<MachineId> troubled;
    for (const ProblemEntry* problem : OpenProblems(m_history)) troubled.insert(problem->machine);
    Census census;
    census.Restart(machines.size());
    for (std::size_t i = 0; m_options.folds && i < machines.size(); ++i) {
      if (troubled.count(machines[i]->id) == 0) census.Count(i, census.Read(m_history, m_folds, *machines[i]));
    }
    census.Conclude();
    if (m_options.folds) FindCrowds(machines, census);
    std::vector<const MachineLog*> unchanged;
    for (std::size_t i = 0; i < machines.size(); ++i) {
      const Census::Role role = census.RoleAt(i);
      if (role == Census::Role::Unchanged) unchanged.push_back(machines[i]);
      if (role != Census::Role::Alike) TellMachine(*machines[i], role);
    }
    TellUnchanged(unchanged);
    for (const auto& [type, alike_groups] : census.alike_groups) TellAlikeGroups(type, alike_groups, machines);
    for (const TimeJump& jump : m_history.time_jumps) {
      if (InRange(jump.at)) m_lines.push_back({jump.at, 0, Describe(jump)});
    }
    std::stable_sort(m_lines.begin(), m_lines.end(),
                     [](const StoryLine& a, const StoryLine& b) { return a.at < b.at; });
    return std::move(m_lines);
  }

 private:
  bool InRange(Moment at) const { return at >= m_from && at <= m_to; }
  StateId StateOf(std::size_t index) const { return m_history.names.StateAt(m_machine->visits[index].Where()); }
  const std::string& ShownName(SiteId site) const {
    return m_folds.NameOf(m_history.names, m_history.names.StateAt(site));
  }

  void Say(Moment at, const std::string& phrase, const Cause& link = {}) {
    if (InRange(at)) m_lines.push_back({at, m_machine->id, Printable(m_label + " " + phrase), link});
  }

  // A level that is loaded or unloaded starts or ends many machines in one frame, which is one sentence.
  void FindCrowds(const std::vector<const MachineLog*>& machines, const Census& census) {
    for (std::size_t i = 0; i < machines.size(); ++i) {
      const MachineLog& machine = *machines[i];
      if (census.RoleAt(i) == Census::Role::Alike) continue;
      if (HasItsStart(machine))
        m_starts[machine.visits[FirstRealVisit(machine)].Frame()].Add(
            machine, std::max(machine.born, StartOf(machine.visits[0].Frame())));
      if (!machine.IsLive()) m_ends[FrameOf(machine.ended)].Add(machine, machine.ended);
    }
    // If a level is reloaded within one frame, tell the end of the old one before the start of the new one.
    for (auto& [frame, ends] : m_ends) {
      if (m_starts[frame].IsLarge() && ends.IsLarge() && !ends.has_newborn)
        ends.first = std::min(ends.first, m_starts[frame].first);
    }
    TellCrowds(m_ends, " ended: ");
    TellCrowds(m_starts, " started: ");
  }

  template <class Crowds>
  void TellCrowds(const Crowds& crowds, const char* verb) {
    for (const auto& [frame, crowd] : crowds) {
      if (crowd.IsLarge() && InRange(crowd.first))
        m_lines.push_back(
            {crowd.first, 0, Printable(Counted(crowd.count, "machine") + verb + CountByType(m_history, crowd.types))});
    }
  }

  void TellMachine(const MachineLog& machine, Census::Role role) {
    m_machine = &machine;
    m_label = FullLabelOf(m_history, machine);
    m_told_notes.clear();
    const Series& visits = machine.visits;
    if (visits.Lost() != 0)
      Say(visits.empty() ? machine.born : visits[0].at,
          "made " + DroppedText(visits, "earlier transition") + ", dropped to save memory");
    if (role == Census::Role::Notable) TellVisits();
    TellMarks();
    if (!machine.IsLive() && !m_ends[FrameOf(machine.ended)].IsLarge())
      Say(machine.ended, machine.status.current != 0 ? "ended in " + ShownName(machine.status.site)
                         : machine.status.site != 0 || machine.status.IsStateUnknown() ? "ended"
                                                                                       : "ended before it started");
  }

  void TellVisits() {
    const Series& visits = m_machine->visits;
    const std::size_t end = visits.CountUntil(m_to);
    std::size_t first = visits.CountBefore(m_from);
    if (first == end) return;
    // Find the visit that began the stay before `first`.
    std::size_t began = first - (first != 0 ? 1 : 0);
    while (m_folds.Continues(m_history.names, *m_machine, began)) --began;
    const std::size_t start = FirstRealVisit(*m_machine);
    if (first == 0 && HasItsStart(*m_machine) && m_starts[visits[start].Frame()].IsLarge()) {
      began = start;
      first = start + StayFrom(m_history, m_folds, *m_machine, start, visits.size()).count;
    } else if (first == 0 && start != 0 && start < end && m_options.folds && IsPlainStart(start)) {
      const Stay stay = StayFrom(m_history, m_folds, *m_machine, start, visits.size());
      Say(visits[start].at, "started in " + m_folds.LabelOf(m_history, *m_machine, StateOf(start), stay) +
                                Because(m_history, visits[start].Text()) +
                                m_history.names.PlaceInBrackets(visits[start].Where()));
      began = start;
      first = start + stay.count;
    } else if (first != 0) {
      const std::size_t after = began + StayFrom(m_history, m_folds, *m_machine, began, end).count;
      if (after > first) Say(visits[first].at, "was already in " + ShownName(visits[first].Where()));
      first = after;
    }
    while (first < end) {
      const Stay stay = StayFrom(m_history, m_folds, *m_machine, first, visits.size());
      const Repeat repeat = stay.count == 1 ? PlainRepeatAt(first, end) : Repeat{1, 1};
      for (std::size_t i = first; i < first + repeat.period; ++i) TellStay({i, stay.count}, began);
      if (repeat.rounds > 1) Say(visits[first + repeat.period].at, RepeatPhrase(visits, first, repeat));
      if (repeat.rounds > 1) began = first + repeat.Length() - 1;
      first += repeat.Length() * stay.count;
    }
  }

  // Whether the visits before `start` only set the machine up: they have no reasons, and it lived on in a later frame.
  bool IsPlainStart(std::size_t start) const {
    const Series& visits = m_machine->visits;
    for (std::size_t i = 0; i <= start; ++i) {
      if (visits[i].Kind() != EventKind::Entered || (i < start && visits[i].Text() != 0)) return false;
    }
    return HasItsStart(*m_machine) && FrameOf(std::min(m_machine->ended, m_history.Now())) > visits[start].Frame() &&
           StateOf(start) != 0;
  }

  // As RepeatAt, but it finds nothing if the sequence has a fold in it, since a fold's stays may differ in length.
  Repeat PlainRepeatAt(std::size_t first, std::size_t end) const {
    for (std::size_t i = first + 1; i < std::min(first + 3, end); ++i) {
      if (m_folds.Continues(m_history.names, *m_machine, i)) return {};
    }
    const Repeat repeat = RepeatAt(m_history, m_machine->visits, first, end);
    for (std::size_t i = first + 1; i <= first + repeat.period && repeat.rounds > 1; ++i) {
      if (m_folds.Continues(m_history.names, *m_machine, i)) return {};
    }
    return repeat;
  }

  void TellStay(Stay stay, std::size_t& began) {
    const Series& visits = m_machine->visits;
    if (m_options.folds && Replaces(m_history, visits, stay.first + 1)) return;
    const bool replaces = m_options.folds && Replaces(m_history, visits, stay.first);
    const std::string& from = ShownName(visits.SiteBefore(stay.first - (replaces ? 1 : 0)));
    const std::string to = m_folds.LabelOf(m_history, *m_machine, StateOf(stay.first), stay);
    const Event visit = visits[stay.first];
    const std::vector<Cause> causes = CausesOf(m_history, *m_machine, stay.first);
    for (const Cause& cause : causes) m_told_notes.insert(cause.at);
    const std::string phrase = m_folds.StopsAt(m_history.names, *m_machine, stay.first)
                                   ? StopPhrase(m_history, m_folds, *m_machine, stay.first)
                                   : NamedVisitPhrase(m_history, *m_machine, stay.first, from, began, to);
    Say(visit.at, phrase + (m_options.values ? ChangedValues(m_history, *m_machine, visit) : ""),
        causes.empty() ? Cause() : causes.back());
    began = stay.first;
  }

  void TellMarks() {
    const Series& marks = m_machine->Marks();
    const std::size_t end = marks.CountUntil(m_to);
    for (std::size_t first = marks.CountBefore(m_from); first < end;) {
      const auto told = m_told_notes.lower_bound(marks[first].at);
      const std::size_t untold_end = told != m_told_notes.end() ? std::min(end, marks.CountBefore(*told)) : end;
      if (untold_end <= first) {
        ++first;
        continue;
      }
      const Repeat repeat = RepeatAt(m_history, marks, first, untold_end);
      for (std::size_t i = first; i < first + repeat.period; ++i) {
        const bool is_linked = marks[i].Kind() == EventKind::LinkedNote;
        Say(marks[i].at, MarkPhrase(m_history, marks[i]), is_linked ? CauseIn(m_history, marks[i]) : Cause());
      }
      if (repeat.rounds > 1) Say(marks[first + repeat.period].at, RepeatPhrase(marks, first, repeat));
      first += repeat.Length();
    }
  }

  std::string RepeatPhrase(const Series& series, std::size_t first, Repeat repeat) const {
    const bool is_visit = series[first].IsVisit();
    std::string phrase = !is_visit ? "again " : repeat.period == 1 ? "re-entered " : "went round ";
    for (std::size_t i = 0; i < repeat.period; ++i) {
      const Event event = series[first + i];
      phrase += is_visit ? (i == 0 ? "" : " -> ") + ShownName(event.Where())
                         : (i == 0 ? "" : ", then ") + MarkPhrase(m_history, event);
    }
    if (!is_visit) phrase += ",";
    return phrase + " " + Counted(repeat.rounds - 1, "more time") + ", until frame " +
           std::to_string(series[first + repeat.Length() - 1].Frame());
  }

  void TellUnchanged(const std::vector<const MachineLog*>& machines) {
    std::map<TypeId, std::size_t> counts;
    for (const MachineLog* machine : machines) ++counts[machine->type];
    if (!machines.empty() && InRange(machines[0]->born))
      m_lines.push_back({machines[0]->born, 0,
                         Printable(Counted(machines.size(), "machine") +
                                   " never changed state, or only looped: " + CountByType(m_history, counts))});
  }

  void TellAlikeGroups(TypeId type, const std::vector<Census::AlikeGroup>& alike_groups,
                       const std::vector<const MachineLog*>& machines) {
    Moment first = kNever;
    Moment last = 0;
    std::string lives;
    std::size_t count = 0;
    std::size_t alive = 0;
    for (const Census::AlikeGroup& group : alike_groups) {
      std::size_t members = 0;
      for (const std::size_t place : group.places) {
        const MachineLog* const machine = machines[place];
        if (!InRange(machine->born)) continue;
        first = std::min(first, machine->born);
        last = std::max(last, std::min(machine->ended, m_history.Now()));
        ++members;
        alive += machine->IsLive() ? 1 : 0;
      }
      count += members;
      if (members != 0)
        lives += (lives.empty() ? "" : "; ") + (alike_groups.size() > 1 ? Grouped(members) + " " : "") + "through " +
                 LifeText(m_history, m_folds, group);
    }
    if (count != 0)
      m_lines.push_back({first, 0,
                         Printable(Counted(count, m_history.names.Types()[type].name + " machine") +
                                   (alive != 0 ? " came, and all but " + Grouped(alive) + " went," : " came and went") +
                                   " until frame " + std::to_string(FrameOf(last)) + ", " + lives)});
  }

  const History& m_history;
  Folds m_folds;
  StoryOptions m_options;
  Moment m_from;
  Moment m_to;
  const MachineLog* m_machine = nullptr;
  std::string m_label;
  std::set<Moment> m_told_notes;  // The linked notes that were already told with the transitions that they caused.
  // It takes more starts than ends to make a crowd, since a start also says which state each machine begins in.
  std::map<std::uint64_t, Crowd<13>> m_starts;
  std::map<std::uint64_t, Crowd<5>> m_ends;
  std::vector<StoryLine> m_lines;
};

}  // namespace

std::vector<StoryLine> TellStory(const History& history, const std::vector<const MachineLog*>& machines,
                                 const StoryOptions& options) {
  return options.frames.first <= kLastFrame ? StoryWriter(history, options).Tell(machines) : std::vector<StoryLine>();
}

std::string StoryText(const std::vector<StoryLine>& lines) {
  const std::size_t width = lines.empty() ? 0 : std::to_string(FrameOf(lines.back().at)).size();
  std::string text;
  for (const StoryLine& line : lines) {
    const std::string frame = std::to_string(FrameOf(line.at));
    text.append(width - frame.size(), ' ').append(frame).append("  ").append(line.text).append("\n");
  }
  return text;
}

}  // namespace statescope::detail
