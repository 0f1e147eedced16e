#include "analysis/census.hpp"

#include "base/strings.hpp"
#include "history/stays.hpp"

namespace statescope::detail {

namespace {

constexpr std::size_t kSmallestCrowd = 12;
constexpr std::size_t kSmallestGroup = 5;
constexpr std::uint64_t kLongestShortLife = 300;
constexpr std::size_t kMostStaysInShortLife = 4;

bool HasRemarks(const MachineLog& machine) {
  if (machine.IsLive() && (machine.muted || machine.status.IsStateUnknown())) return true;
  return !machine.Marks().empty() || machine.visits.Lost() != 0 || (!machine.visits.empty() && LacksItsStart(machine));
}

std::set<TextId> ReasonsOf(const MachineLog& machine) {
  std::set<TextId> reasons;
  for (std::size_t i = 0; i < machine.visits.size(); ++i) {
    if (const TextId reason = machine.visits[i].Text(); reason != 0) reasons.insert(reason);
  }
  return reasons;
}

// The states that the machine went through. Empty if it lived long, had many stays, or has remarks.
std::vector<StateId> StatesOfShortLife(const History& history, const Folds& folds, const MachineLog& machine) {
  std::vector<StateId> life;
  if (HasRemarks(machine) ||
      FrameOf(std::min(machine.ended, history.Now())) - FrameOf(machine.born) > kLongestShortLife)
    return life;
  for (std::size_t i = FrameOf(machine.ended) != FrameOf(machine.born) ? FirstRealVisit(machine) : 0;
       i < machine.visits.size(); i += StayFrom(history, folds, machine, i, machine.visits.size()).count) {
    if (life.size() == kMostStaysInShortLife) return {};
    life.push_back(folds.HeadOf(history.names.StateAt(machine.visits[i].Where())));
  }
  return life;
}

}  // namespace

std::size_t FirstRealVisit(const MachineLog& machine) {
  const Series& visits = machine.visits;
  std::size_t first = 0;
  while (first + 1 < visits.size() && visits[first + 1].Frame() == FrameOf(machine.born)) ++first;
  return first;
}

bool IsUnchanged(const History& history, const Folds& folds, const MachineLog& machine) {
  const std::size_t count = machine.visits.size();
  // The latest visit is the cheapest to read, and it usually gives the answer.
  if (count > 1 && machine.visits.back().Frame() != FrameOf(machine.born) &&
      !folds.Continues(history.names, machine, count - 1))
    return false;
  const std::size_t first = FirstRealVisit(machine);
  return !HasRemarks(machine) && !machine.status.next &&
         (count == 0 || first + StayFrom(history, folds, machine, first, count).count == count);
}

Census::Member Census::Read(const History& history, const Folds& folds, const MachineLog& machine) {
  Member member;
  if (IsUnchanged(history, folds, machine)) member.m_role = Role::Unchanged;
  ShortLife life{machine.IsLive(), machine.type, StatesOfShortLife(history, folds, machine), {}};
  if (life.states.empty()) return member;
  if (!life.goes_on) life.reasons = ReasonsOf(machine);
  member.m_life = &*m_lives.try_emplace(std::move(life)).first;
  return member;
}

void Census::Restart(std::size_t machines) {
  for (auto life = m_lives.begin(); life != m_lives.end();)
    life = std::exchange(life->second, {}).empty() ? m_lives.erase(life) : std::next(life);
  m_roles.assign(machines, Role::Notable);
  alike_groups.clear();
}

// Ended lives sort first in `m_lives`, and they create the groups. A machine that is still live joins a group if its
// states so far match the start of the group's.
Census::AlikeGroup* Census::GroupFor(const ShortLife& life, std::size_t machines) {
  if (!life.goes_on)
    return machines >= kSmallestGroup ? &alike_groups[life.type].emplace_back(AlikeGroup{life.states, {}}) : nullptr;
  const auto of_type = alike_groups.find(life.type);
  if (of_type == alike_groups.end()) return nullptr;
  for (AlikeGroup& group : of_type->second) {
    if (life.states.size() <= group.life.size() &&
        std::equal(life.states.begin(), life.states.end(), group.life.begin()))
      return &group;
  }
  return nullptr;
}

void Census::Conclude() {
  for (const auto& [life, places] : m_lives) {
    AlikeGroup* const group = GroupFor(life, places.size());
    if (group == nullptr) continue;
    for (const std::size_t place : places) m_roles[place] = Role::Alike;
    group->places.insert(group->places.end(), places.begin(), places.end());
  }
  for (auto& [type, groups] : alike_groups) {
    for (AlikeGroup& group : groups) std::stable_sort(group.places.begin(), group.places.end());
  }
  const auto unchanged = static_cast<std::size_t>(std::count(m_roles.begin(), m_roles.end(), Role::Unchanged));
  m_has_unchanged = unchanged > kSmallestCrowd;
  if (!m_has_unchanged && unchanged != 0) std::replace(m_roles.begin(), m_roles.end(), Role::Unchanged, Role::Notable);
}

std::string CountByType(const History& history, const std::map<TypeId, std::size_t>& counts) {
  constexpr std::size_t kMostShown = 8;
  std::vector<std::pair<TypeId, std::size_t>> types(counts.begin(), counts.end());
  std::stable_sort(types.begin(), types.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  std::string text;
  for (std::size_t i = 0; i < std::min(types.size(), kMostShown); ++i)
    text += (i == 0 ? "" : ", ") + history.names.Types()[types[i].first].name + " (" + Grouped(types[i].second) + ")";
  return types.size() > kMostShown ? text + " and " + Counted(types.size() - kMostShown, "more type") : text;
}

std::string LifeText(const History& history, const Folds& folds, const Census::AlikeGroup& group) {
  std::string text;
  for (const StateId state : group.life) text += (text.empty() ? "" : " -> ") + folds.NameOf(history.names, state);
  return text;
}

}  // namespace statescope::detail
