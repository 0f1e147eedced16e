#include "analysis/folds.hpp"

#include <algorithm>
#include <numeric>

#include "base/strings.hpp"
#include "history/stays.hpp"

namespace statescope::detail {

namespace {

// A state whose stays last more frames than these is easy to read as it is, so it is not folded.
constexpr std::uint64_t kLongestStep = 60;
constexpr std::uint64_t kLongestPicture = 30;
// A manager's states are each a function, and seldom pictures of an animation, so their limit is lower.
constexpr std::uint64_t kLongestManagedPicture = 10;

class Folder {
 public:
  explicit Folder(const History& history)
      : m_history(history), m_states(history.names.States()), m_roots(m_states.size()) {
    std::iota(m_roots.begin(), m_roots.end(), 0);
    // States that flap, re-enter or leave the chart are never folded, since that would hide the problem.
    for (const ProblemEntry& problem : history.problems.Entries()) {
      if (problem.count != 0 && (problem.IsOfQuickChanges() || problem.kind == ProblemKind::OffChart))
        m_faulty.insert({history.names.StateAt(problem.site), history.names.StateAt(problem.other)});
    }
  }

  std::map<StateId, std::vector<StateId>> Find() {
    for (std::size_t id = Names::kOverflow + 1; id < m_states.size(); ++id) {
      const auto state = static_cast<StateId>(id);
      const StateId step = UsualNext(state, 2, 3, kLongestStep);
      if (step != 0 && m_states[step].run == m_states[state].run) Join(state, step);
      if (LoopsBackTo(state)) Join(state, NextPicture(state));
    }
    std::map<StateId, std::vector<StateId>> folds;
    for (std::size_t id = 0; id < m_states.size(); ++id) {
      const StateId root = RootOf(static_cast<StateId>(id));
      if (root != id) folds.try_emplace(root, 1, root).first->second.push_back(static_cast<StateId>(id));
    }
    return folds;
  }

 private:
  bool StandsAlone(StateId state) const {
    return state == 0 || m_faulty.count(state) != 0 || m_history.stats[state].reentries > m_history.stats[state].exits;
  }

  // The state that usually follows, or 0. An `exits_per_lead` of 3 asks for 2 exits in 3, and 1.5 for 5 in 6.
  StateId UsualNext(StateId state, std::uint64_t fewest_exits, double exits_per_lead, std::uint64_t longest) const {
    const StateStats& stats = m_history.stats[state];
    const StateId next = m_history.names.StateAt(stats.usual_exit);
    const bool is_usual =
        stats.exits >= fewest_exits &&
        stats.usual_exit_lead * exits_per_lead >= static_cast<double>(std::min<std::uint64_t>(stats.exits, 0xFFFF));
    const bool is_beside =
        m_states[next].type == m_states[state].type && m_states[next].parent == m_states[state].parent;
    return is_usual && is_beside && stats.longest <= longest && !StandsAlone(state) && !StandsAlone(next) ? next
                                                                                                          : StateId{0};
  }

  StateId NextPicture(StateId state) const {
    const bool is_managed = m_history.names.Types()[m_states[state].type].IsManaged();
    return UsualNext(state, 3, 1.5, is_managed ? kLongestManagedPicture : kLongestPicture);
  }

  // Whether the usual exits lead back to `start`. A loop that passes through a numbered run does not count: one that
  // joins walking and attacking, say, is behaviour and not an animation.
  bool LoopsBackTo(StateId start) const {
    constexpr int kMostPictures = 32;
    std::set<StateId> runs;
    StateId state = start;
    for (int steps = 0; steps < kMostPictures && state != 0; ++steps) {
      const StateId next = NextPicture(state);
      if (next != 0 && m_states[next].run == m_states[state].run) runs.insert(m_states[state].run);
      state = next;
      if (state == start) return runs.empty();
    }
    return false;
  }

  StateId RootOf(StateId state) {
    while (m_roots[state] != state) state = m_roots[state] = m_roots[m_roots[state]];
    return state;
  }

  void Join(StateId a, StateId b) {
    const auto [low, high] = std::pair<StateId, StateId>(std::minmax(RootOf(a), RootOf(b)));
    m_roots[high] = low;
  }

  const History& m_history;
  const std::vector<StateInfo>& m_states;
  std::vector<StateId> m_roots;
  std::set<StateId> m_faulty;
};

// `members` are in order. Where other states share the stem, the name says which steps these are.
std::string NameFor(const Names& names, const std::vector<StateId>& members, std::size_t states_in_run) {
  const StateInfo& first = names.States()[members.front()];
  const StateInfo& last = names.States()[members.back()];
  if (first.run == last.run) {
    const std::string run = RunName(first.name);
    const bool is_whole_run =
        members.size() == states_in_run || first.step == 0 || names.FindState(first.type, run) == 0;
    const bool counts_inside = Stem(first.name) == first.name;
    return is_whole_run && (first.step <= 1 || counts_inside) ? run : first.name + "-" + std::to_string(last.step);
  }
  std::string_view shared = first.name;
  for (const StateId member : members) {
    const std::string& name = names.NameOf(member);
    shared =
        Cut(shared, static_cast<std::size_t>(
                        std::mismatch(shared.begin(), shared.end(), name.begin(), name.end()).first - shared.begin()));
  }
  return shared == first.name ? first.name : first.name + " loop";
}

}  // namespace

std::size_t CountSteps(const History& history, const MachineLog& machine, Stay stay) {
  std::size_t steps = 1;
  for (std::size_t i = stay.first + 1; i < stay.first + stay.count; ++i) {
    if (IsRepeat(history, machine, i)) {
      i = machine.visits.AlikeAround(i).second;
    } else {
      ++steps;
    }
  }
  return steps;
}

Folds::Folds(const History& history)
    : m_heads(history.names.States().size()), m_patience(m_heads.size()), m_frame(history.Frame()) {
  const Names& names = history.names;
  std::vector<std::size_t> run_sizes(names.States().size());
  for (std::size_t id = 0; id < names.States().size(); ++id) {
    ++run_sizes[names.States()[id].run];
    if (history.stats[id].reentries == 0) continue;
    const TypeId type = names.States()[id].type;
    m_types.insert(type);
    if (!names.Types()[type].IsManaged()) m_repeating_types.insert(type);
  }
  for (auto& [root, members] : Folder(history).Find()) {
    const auto order = [&](StateId state) {
      const std::string& name = names.NameOf(state);
      return std::tuple(name.size(), std::string_view(name));
    };
    std::sort(members.begin(), members.end(), [&](StateId a, StateId b) { return order(a) < order(b); });
    const StateId head = members[0];
    for (const StateId member : members) m_heads[member] = head;
    std::uint64_t patience = kLongestPicture;
    for (const StateId member : members) {
      const std::uint64_t longest = history.stats[member].longest;
      if (longest <= kLongestStep) patience = std::max(patience, 2 * longest);
    }
    for (const StateId member : members) {
      if (HeadOf(names.StateAt(history.stats[member].usual_exit)) == head)
        m_patience[member] = static_cast<std::uint32_t>(patience);
    }
    const auto repeats = [&](StateId member) { return history.stats[member].reentries != 0; };
    m_folds[head] = {NameFor(names, members, run_sizes[names.States()[head].run]), members.size(),
                     std::any_of(members.begin(), members.end(), repeats)};
    m_types.insert(names.States()[head].type);
  }
}

const Folds::Fold* Folds::FoldOf(StateId state) const {
  const auto found = m_folds.find(HeadOf(state));
  return found != m_folds.end() ? &found->second : nullptr;
}

const std::string& Folds::NameOf(const Names& names, StateId state) const {
  const Fold* const fold = FoldOf(state);
  return fold != nullptr ? fold->name : names.NameOf(state);
}

std::string Folds::LabelOf(const History& history, const MachineLog& machine, StateId state, Stay stay) const {
  const Names& names = history.names;
  const Fold* const fold = FoldOf(state);
  if (fold == nullptr && !names.Types()[machine.type].IsManaged()) return names.NameOf(state);
  const std::uint64_t visits = fold != nullptr && fold->has_repeats ? CountSteps(history, machine, stay) : stay.count;
  if (visits == 1 && RunName(names.NameOf(state)) == names.NameOf(state)) return names.NameOf(state);
  const std::uint64_t rounds = fold != nullptr ? (visits + fold->size / 2) / fold->size : visits;
  return NameOf(names, state) + (rounds > 1 ? " \xC3\x97" + Grouped(rounds) : "");
}

bool Folds::Continues(const Names& names, const MachineLog& machine, std::size_t index) const {
  if (index == 0 || m_heads.empty()) return false;
  const Event visit = machine.visits[index];
  const Event before = machine.visits[index - 1];
  const StateId from = names.StateAt(before.Where());
  const StateId to = names.StateAt(visit.Where());
  if (visit.Kind() > EventKind::Sampled || HeadOf(from) != HeadOf(to)) return false;
  if (from == to) return !names.Types()[machine.type].IsManaged();
  // A stay that is far too long for a step of an animation is shown on its own.
  if (StopsAt(names, machine, index)) return false;
  const bool is_last = index + 1 == machine.visits.size();
  const bool is_long = is_last ? machine.status.stay_reported
                               : machine.visits[index + 1].Frame() - visit.Frame() > StateStats::kLongStay;
  return !is_long && visit.Frame() - before.Frame() <= StateStats::kLongStay;
}

bool Folds::StopsAt(const Names& names, const MachineLog& machine, std::size_t index) const {
  const Event visit = machine.visits[index];
  // Only repeats can follow the visit that began the machine's last stay.
  if (visit.Frame() != FrameOf(machine.status.entered) || visit.Kind() > EventKind::Sampled) return false;
  const StateId from = names.StateAt(machine.visits.SiteBefore(index));
  const StateId to = names.StateAt(visit.Where());
  const std::uint64_t end = std::max(std::min(m_frame, FrameOf(machine.ended)), visit.Frame());
  return to == machine.status.current && from != to && HeadOf(from) == HeadOf(to) &&
         HasStopped(to, end - visit.Frame());
}

std::string StopPhrase(const History& history, const Folds& folds, const MachineLog& machine, std::size_t index) {
  const StateId state = history.names.StateAt(machine.visits[index].Where());
  return "stopped going round " + folds.NameOf(history.names, state) + ", and stayed in " + history.names.NameOf(state);
}

void Folds::Open(StateId head) {
  m_long_stays.clear();
  if (m_folds.erase(head) != 0) std::replace(m_heads.begin(), m_heads.end(), head, StateId{0});
}

void Folds::LearnFrom(Folds& earlier) {
  constexpr std::size_t kMostLongStays = 100000;
  if (m_heads == earlier.m_heads && earlier.m_long_stays.size() < kMostLongStays)
    m_long_stays.swap(earlier.m_long_stays);
}

Stay StayFrom(const History& history, const Folds& folds, const MachineLog& machine, std::size_t first,
              std::size_t end) {
  constexpr std::size_t kLongStay = 128;
  const Series& visits = machine.visits;
  std::size_t next = first + 1;
  const auto known = folds.m_long_stays.find(machine.id);
  if (known != folds.m_long_stays.end() && known->second.first == visits.Lost() + first) {
    const auto last = static_cast<std::size_t>(known->second.last - visits.Lost());
    const Event then = known->second.last_visit;
    if (last < end && visits[last].at == then.at && visits[last].data == then.data) next = last;
  }
  while (next < end && folds.Continues(history.names, machine, next))
    next = std::min(end, (IsRepeat(history, machine, next) ? visits.AlikeAround(next).second : next) + 1);

  if (next - first > kLongStay) {
    // Whether the visit into the current state continues the stay may yet change, so that visit is never cached.
    const std::size_t settled = std::min(next, visits.CountBefore(StartOf(FrameOf(machine.status.entered))));
    if (settled > first + 1)
      folds.m_long_stays[machine.id] = {visits.Lost() + first, visits.Lost() + settled - 1, visits[settled - 1]};
  }
  return {first, next - first};
}

std::size_t StartOfStay(const History& history, const Folds& folds, const MachineLog& machine, std::size_t index) {
  const Series& visits = machine.visits;
  const auto carries_on = [&] {
    if (IsRepeat(history, machine, index)) return true;
    const Event before = visits[FirstOfStay(history, machine, index - 1)];
    return folds.Continues(history.names, machine, index) &&
           !folds.HasStopped(history.names.StateAt(before.Where()), visits[index].Frame() - before.Frame());
  };
  while (index != 0 && carries_on()) index = std::min(index - 1, FirstOfStay(history, machine, index));
  return index;
}

}  // namespace statescope::detail
