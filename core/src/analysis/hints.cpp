#include "analysis/hints.hpp"

#include <cmath>
#include <set>

#include "analysis/hint_text.hpp"
#include "analysis/problem_text.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"
#include "indexing/problem_finder.hpp"

namespace statescope::detail {
namespace {

using Example = StaySurvey::Example;
using Lengths = std::map<std::uint64_t, StaySurvey::Stays>;

// With equal evidence, each of these kinds of hint ranks below the one before.
constexpr double kEndlessStayWeight = 4;
constexpr double kDitheringWeight = 1.5;
constexpr double kEndedStayWeight = 1;
constexpr double kUndoneWeight = 0.1;
// A state is regular if its median stay is at least this share of its longest usual one.
constexpr double kRegular = 0.5;

double Log(std::uint64_t number) { return std::log2(1 + static_cast<double>(number)); }

std::uint64_t Median(const Lengths& lengths) {
  std::uint64_t count = 0;
  for (const auto& [frames, stays] : lengths) count += stays.count;
  std::uint64_t below = 0;
  for (const auto& [frames, stays] : lengths) {
    below += stays.count;
    if (2 * below >= count) return frames;
  }
  return 0;
}

// Whether a machine ran in the middle of a long stay. Many games do not update what is far from the player.
enum class Running : std::uint8_t { Yes, No, Unknown };

Running WasRunning(const History& history, const MachineLog& machine, const Example& stay) {
  const bool says_when_it_runs =
      (!machine.visits.empty() && machine.visits.back().IsSampled()) || history.names.Types()[machine.type].IsManaged();
  if (stay.exit == 0 && says_when_it_runs) return Running::Yes;
  const Moment middle = EndOf(FrameOf(stay.began) + stay.frames / 2);
  const std::size_t visits = machine.visits.CountUntil(middle);
  if (visits < machine.visits.size() && IsRepeat(history, machine, visits)) return Running::Yes;
  Running running = Running::Unknown;
  for (const ConditionLog* log = machine.conditions; log != nullptr; log = log->next) {
    const std::size_t outcomes = log->outcomes.CountUntil(middle);
    if (outcomes == 0) continue;
    if (log->OutcomeAt(outcomes - 1) != Outcome::Unreached) return Running::Yes;
    if (log->outcomes[outcomes - 1].Frame() > FrameOf(stay.began)) running = Running::No;
  }
  if (running == Running::No || !history.names.Types()[machine.type].IsManaged()) return running;
  // Only the Stuck rule saw whether this manager was updated. Its entry remains even if later stays have silenced it.
  const std::vector<ProblemEntry>& problems = history.problems.Entries();
  const bool was_stuck = std::any_of(problems.begin(), problems.end(), [&](const ProblemEntry& problem) {
    return problem.kind == ProblemKind::Stuck && problem.machine == machine.id && problem.site == stay.site &&
           problem.count != 0;
  });
  return was_stuck ? Running::Yes : Running::No;
}

// Whether the names suggest steps of one animation, such as RUN1 and RUN2, or GLOW and GLOWB.
bool ArePicturesOfOneThing(const StateInfo& a, const StateInfo& b) {
  const auto stem = [](std::string_view name) { return name.substr(0, name.size() - 1); };
  return a.run == b.run || a.name == stem(b.name) || b.name == stem(a.name);
}

class HintChooser {
 public:
  HintChooser(const History& history, const StaySurvey& survey) : m_history(history), m_survey(survey) {
    for (const auto& [key, stays] : survey.ended) {
      const StaySurvey::StatePair edge{StateAt(stays.first.site), StateAt(stays.first.exit)};
      m_by_edge[edge][stays.first.frames] = stays;
      m_by_state[edge.first][stays.first.frames].count += stays.count;
    }
    FindSleepingTypes();
    for (const ProblemEntry* problem : OpenProblems(history)) {
      const bool is_flapping = problem->kind == ProblemKind::Flapping;
      if (is_flapping || problem->kind == ProblemKind::Stuck)
        m_reported.insert({problem->kind, StateAt(problem->site)});
      if (is_flapping) m_reported.insert({problem->kind, StateAt(problem->other)});
    }
  }

  std::vector<HintEntry> Choose() {
    for (const auto& [state, stays] : m_survey.long_stays) AddLongStay(m_by_state[state], stays);
    for (const auto& [first, run] : m_survey.runs) AddGoingRound(run);
    for (const auto& [edge, lengths] : m_by_edge) AddShortStay(lengths);
    for (const auto& [states, examples] : m_survey.dithering) AddDithering(states, examples);
    for (const auto& [states, examples] : m_survey.undone) AddUndone(states, examples);
    std::stable_sort(m_hints.begin(), m_hints.end(),
                     [](const HintEntry& a, const HintEntry& b) { return a.weight > b.weight; });
    return std::move(m_hints);
  }

 private:
  StateId StateAt(SiteId site) const { return m_history.names.StateAt(site); }

  // A type sleeps if several of its machines began by resting far longer than that state usually lasts.
  void FindSleepingTypes() {
    constexpr std::ptrdiff_t kFewestSleepers = 3;
    for (const auto& [state, lengths] : m_survey.long_first_stays) {
      const auto ended = m_by_state.find(state);
      if (ended == m_by_state.end()) continue;
      const std::uint64_t far = kTimesUsual * Median(ended->second);
      if (std::count_if(lengths.begin(), lengths.end(), [&](std::uint64_t frames) { return frames > far; }) >=
          kFewestSleepers)
        m_sleeping_types.insert(m_history.names.States()[state].type);
    }
  }

  // Adds the hint with its weightiest example, among those that no problem or rule already covers.
  template <class Weigh>
  void Add(HintEntry hint, const std::vector<Example>& examples, Weigh&& weigh) {
    std::optional<HintEntry> best;
    for (const Example& example : examples) {
      hint.example = example;
      hint.weight = weigh(example);
      if (hint.weight > (best ? best->weight : 0) && IsOpen(hint)) best = hint;
    }
    if (best) m_hints.push_back(*best);
  }

  bool IsOpen(const HintEntry& hint) const {
    const MachineLog* const machine = m_history.machines.ById(hint.example.machine);
    const StateId state = StateAt(hint.example.site);
    const ProblemKind kind = ProblemKindOf(hint);
    if (machine == nullptr || m_reported.count({kind, state}) != 0) return false;
    if (hint.IsOfLongStay() && HasLimit(m_history, *machine, state)) return false;
    const std::string silenced = SilenceRule({}, kind).subject;
    const auto is_about = [&](const std::string& name) {
      if (hint.kind == HintEntry::Kind::GoesRound)
        return SameName(RunName(name), RunName(m_history.names.NameOf(state)));
      return m_history.names.Enclosing(state, name) != 0 ||
             (hint.kind == HintEntry::Kind::Dithering &&
              m_history.names.Enclosing(StateAt(hint.example.exit), name) != 0);
    };
    return std::none_of(m_history.rules.All().begin(), m_history.rules.All().end(), [&](const Rule& rule) {
      const bool settles =
          rule.kind == RuleKind::DismissHints || (rule.kind == RuleKind::LimitStay && hint.IsOfLongStay());
      return (rule.kind == RuleKind::Silence ? rule.subject == silenced : settles && is_about(rule.subject)) &&
             IsCalled(m_history, *machine, rule.machine);
    });
  }

  // How strongly a long stay suggests a bug, compared with the usual stays. 0 means not at all.
  double WeighLongStay(const Example& stay, const HintEntry& hint, std::uint64_t median) const {
    const MachineLog* const machine = m_history.machines.ById(stay.machine);
    if (machine == nullptr || stay.frames <= kTimesUsual * hint.usual_longest) return 0;
    const Running running = WasRunning(m_history, *machine, stay);
    if (running == Running::No || (running == Running::Unknown && m_sleeping_types.count(machine->type) != 0)) return 0;
    const double regularity = static_cast<double>(median + 1) / static_cast<double>(hint.usual_longest + 1);
    // A long stay that did end is odd only in a state whose other stays are regular.
    if (stay.exit != 0 && regularity < kRegular) return 0;
    return (stay.exit == 0 ? kEndlessStayWeight : kEndedStayWeight) * (1 + regularity) *
           Log(stay.frames / (hint.usual_longest + 1)) * Log(hint.usual_count) / static_cast<double>(hint.cases);
  }

  // Sorts the stays by length, and looks for the first tenfold gap with only a few beyond it. Those below it are usual.
  void AddLongStay(const Lengths& ended, const std::vector<Example>& long_stays) {
    std::vector<std::uint64_t> lengths;
    lengths.reserve(long_stays.size());
    for (const Example& stay : long_stays) lengths.push_back(stay.frames);
    std::sort(lengths.begin(), lengths.end());
    HintEntry hint;
    for (auto usual = ended.begin(); usual != ended.end(); ++usual) {
      hint.usual_count += usual->second.count;
      hint.usual_shortest = ended.begin()->first;
      hint.usual_longest = usual->first;
      const std::uint64_t gap_end = std::max(StateStats::kLongStay, kTimesUsual * hint.usual_longest);
      const auto beyond = std::upper_bound(lengths.begin(), lengths.end(), hint.usual_longest);
      if (beyond == lengths.end()) return;
      if (*beyond <= gap_end || (std::next(usual) != ended.end() && std::next(usual)->first <= gap_end)) continue;
      hint.cases = static_cast<std::uint64_t>(lengths.end() - beyond);
      if (hint.usual_count < StateStats::kFewestExits || hint.usual_count < hint.cases || hint.usual_longest == 0)
        continue;
      const std::uint64_t median = Median(ended);
      return Add(hint, long_stays, [&](const Example& stay) { return WeighLongStay(stay, hint, median); });
    }
  }

  void AddGoingRound(const StaySurvey::Run& run) {
    if (run.played_once < kTimesUsual * run.went_round) return;
    const HintEntry hint{HintEntry::Kind::GoesRound, {}, run.went_round, run.played_once, 0, run.longest_once};
    Add(hint, run.long_rounds, [&](const Example& stay) { return WeighLongStay(stay, hint, run.longest_once); });
  }

  // Only stays that end in the same state are compared, so an attack that pain cuts short is no hint.
  void AddShortStay(const Lengths& lengths) {
    constexpr std::uint64_t kUsualPerShort = 20;
    constexpr std::uint64_t kShortestUsual = 10;
    const std::uint64_t longest = lengths.rbegin()->first;
    HintEntry hint{HintEntry::Kind::ShortStay, {}, 0, 0, longest, longest};
    std::vector<Example> examples;
    for (const auto& [frames, stays] : lengths) {
      if (4 * frames < longest) {
        hint.cases += stays.count;
        examples.push_back(stays.first);
      } else {
        hint.usual_count += stays.count;
        hint.usual_shortest = std::min(hint.usual_shortest, frames);
      }
    }
    if (2 * longest > 3 * hint.usual_shortest || hint.usual_shortest < kShortestUsual ||
        hint.usual_count < kUsualPerShort * hint.cases)
      return;
    Add(hint, examples, [&](const Example& stay) { return Log(longest / (stay.frames + 1)); });
  }

  // Dithering is odd if both states usually last much longer, or if it is all that one or two machines do. Neither is
  // true of a gun that fires in bursts, or of a row of flickering torches.
  void AddDithering(StaySurvey::StatePair states, const std::vector<Example>& examples) {
    constexpr std::size_t kFewestTorches = 3;
    const std::vector<StateInfo>& infos = m_history.names.States();
    if (ArePicturesOfOneThing(infos[states.first], infos[states.second])) return;
    const std::uint64_t both_last = std::min(LongestStayIn(states.first), LongestStayIn(states.second));
    Add({HintEntry::Kind::Dithering, {}, examples.size()}, examples, [&](const Example& stretch) {
      const MachineLog* const machine = m_history.machines.ById(stretch.machine);
      const std::uint64_t life =
          machine != nullptr ? FrameOf(std::min(machine->ended, m_history.Now())) - FrameOf(machine->born) : 0;
      const bool is_all_it_does =
          examples.size() < kFewestTorches && stretch.frames > StateStats::kLongStay && 10 * stretch.frames > 9 * life;
      const bool is_odd =
          is_all_it_does || (both_last > 4 * stretch.longest && stretch.changes >= 2 * kFlappingChanges);
      return is_odd ? kDitheringWeight * Log(stretch.changes) : 0;
    });
  }

  // The hint needs two different lines that undo each other several times. A state that never lasts a frame is only a
  // step on the way, and gets no hint.
  void AddUndone(StaySurvey::StatePair states, const std::vector<Example>& examples) {
    constexpr std::uint64_t kFewestTimes = 3;
    if (LongestStayIn(states.second) == 0) return;
    const Names& names = m_history.names;
    Add({HintEntry::Kind::Undone, {}, examples.size()}, examples, [&](const Example& example) {
      const bool is_odd = example.changes >= kFewestTimes && names.PlaceOf(example.site) != names.PlaceOf(example.exit);
      return is_odd ? kUndoneWeight * Log(example.changes) : 0;
    });
  }

  std::uint64_t LongestStayIn(StateId state) const {
    const auto ended = m_by_state.find(state);
    return ended != m_by_state.end() && !ended->second.empty() ? ended->second.rbegin()->first : 0;
  }

  static constexpr std::uint64_t kTimesUsual = 10;

  const History& m_history;
  const StaySurvey& m_survey;
  std::map<StateId, Lengths> m_by_state;
  std::map<StaySurvey::StatePair, Lengths> m_by_edge;
  std::set<std::pair<ProblemKind, StateId>> m_reported;
  std::set<TypeId> m_sleeping_types;
  std::vector<HintEntry> m_hints;
};

}  // namespace

std::vector<HintEntry> ChooseHints(const History& history, const StaySurvey& survey) {
  return HintChooser(history, survey).Choose();
}

std::vector<HintEntry> FindHints(const History& history) {
  StaySurvey survey;
  for (const MachineLog* machine : history.machines.InOrder()) survey.Add(history, *machine);
  return ChooseHints(history, survey);
}

}  // namespace statescope::detail
