#include "views/machine_list.hpp"

#include <algorithm>
#include <unordered_map>

#include "views/condition_track.hpp"
#include "views/spans.hpp"

namespace statescope::detail {
namespace {

class Lister {
 public:
  Lister(const History& history, const ListOptions& options, const Folds& folds, const MachineSurvey& survey,
         std::vector<MachineRow>& rows)
      : m_history(history), m_options(options), m_folds(folds), m_survey(survey), m_rows(rows) {}

  void List() {
    const Census& census = m_survey.census;
    for (const std::size_t place : m_survey.children) {
      const Entry& machine = m_survey.entries[place];
      if (IsUnderParent(machine)) m_children[machine.parent].push_back(&machine);
    }
    for (const Entry* machine = Find(m_options.selected);
         machine != nullptr && IsUnderParent(*machine) && m_above_selected.insert(machine->parent).second;)
      machine = Find(machine->parent);

    Machines notable;
    Machines unchanged;
    Machines gone;
    bool has_notable = false;
    notable.reserve(m_survey.entries.size());
    m_rows.clear();
    for (std::size_t place = 0; place < m_survey.entries.size(); ++place) {
      const Entry& machine = m_survey.entries[place];
      if (machine.is_pinned) Add(machine, 0);
      if (!machine.matches || IsUnderParent(machine)) continue;
      const Census::Role role = KeepsItsRow(machine) ? Census::Role::Notable : census.RoleAt(place);
      if (role == Census::Role::Alike) continue;
      if (IsPutAway(machine)) {
        gone.push_back(&machine);
      } else if (role == Census::Role::Unchanged) {
        unchanged.push_back(&machine);
      } else {
        ++m_notable_of_type[machine.type];
        has_notable = true;
        // In order of activity, a pinned machine is not counted in its type's group either.
        if (!machine.is_pinned || m_options.order != Order::Active) notable.push_back(&machine);
      }
    }
    if (m_options.order == Order::Active) {
      AddByActivity(notable);
    } else if (m_options.order == Order::ByType) {
      AddByType(notable);
    } else {
      AddByRank(notable);
    }
    for (const auto& [type, alike_groups] : census.alike_groups) AddAlikeGroups(type, alike_groups);
    AddSetAside(MachineRowKind::Unchanged, MachineRowKind::UnchangedGroup, unchanged, !has_notable);
    AddSetAside(MachineRowKind::Gone, MachineRowKind::GoneGroup, gone, !has_notable && unchanged.empty());
  }

 private:
  using Entry = MachineSurvey::Entry;
  using Machines = std::vector<const Entry*>;
  using Order = ListOptions::Order;

  static constexpr std::size_t kLargestOpenGroup = 12;

  const Entry* Find(MachineId id) const {
    const std::vector<Entry>& entries = m_survey.entries;
    const auto found =
        std::partition_point(entries.begin(), entries.end(), [&](const Entry& each) { return each.id < id; });
    return found != entries.end() && found->id == id && found->IsListed() ? &*found : nullptr;
  }
  // The parent may have begun to match the filter since it was last read, and is then not listed yet.
  bool IsUnderParent(const Entry& machine) const { return machine.parent != 0 && Find(machine.parent) != nullptr; }
  bool KeepsItsRow(const Entry& machine) const { return machine.is_pinned || m_children.count(machine.id) != 0; }
  bool IsSelected(const Entry& machine) const { return machine.id == m_options.selected; }

  bool LeadsToSelected(const Entry& machine) const {
    return IsSelected(machine) || m_above_selected.count(machine.id) != 0;
  }
  bool HasFewMachines() const {
    std::size_t listed = 0;
    return std::none_of(m_survey.entries.begin(), m_survey.entries.end(),
                        [&](const Entry& machine) { return machine.IsListed() && ++listed > kLargestOpenGroup; });
  }
  bool IsFiltered() const { return m_options.filter.IsSearch(); }

  // Whether the machine is listed in the Gone group. The selected machine stays where it was, unless that group is
  // open, in which case the user may have selected it there.
  bool IsPutAway(const Entry& machine) const {
    if (m_options.order != Order::Active || !machine.is_gone || machine.is_pinned || m_has_few_machines) return false;
    const auto chosen = m_options.open.find({0, MachineRowKind::Gone});
    return !IsSelected(machine) || (chosen != m_options.open.end() && chosen->second);
  }

  // A parent's activity includes that of its children.
  Activity ActivityOf(const Entry& machine) const {
    Activity all = machine.activity;
    const auto children = m_children.find(machine.id);
    if (children == m_children.end()) return all;
    for (const Entry* child : children->second) {
      const Activity own = ActivityOf(*child);
      all = {std::max(all.last_change, own.last_change), all.variety + own.variety};
    }
    return all;
  }

  // Lists recently changed machines first. Sorting those by their latest change would shuffle the rows in every frame.
  // They are sorted instead by how many different states they enter, which soon settles, and then by how rare their
  // type is. The player usually comes first on both counts.
  void AddByActivity(const Machines& machines) {
    constexpr std::size_t kMostRanked = 100;
    enum class Tier { Recent, RecentInCrowd, Quiet, Gone };
    using Rank = std::tuple<Tier, std::int64_t, std::size_t, const Entry*>;
    std::vector<Rank> ranked;  // The best so far, in order.
    for (const Entry* machine : machines) {
      const Activity activity = m_children.empty() ? machine->activity : ActivityOf(*machine);
      const std::size_t peers = m_notable_of_type[machine->type];
      const Rank rank = activity.IsRecent(m_history) && (!machine->is_gone || IsSelected(*machine))
                            ? Rank(peers > kMostRanked ? Tier::RecentInCrowd : Tier::Recent,
                                   -std::int64_t{activity.variety}, peers, machine)
                            : Rank(machine->is_gone ? Tier::Gone : Tier::Quiet,
                                   -static_cast<std::int64_t>(activity.last_change), 0, machine);
      if (ranked.size() == kMostRanked && ranked.back() < rank) continue;
      ranked.insert(std::upper_bound(ranked.begin(), ranked.end(), rank), rank);
      if (ranked.size() > kMostRanked) ranked.pop_back();
    }
    Machines listed;
    for (const Rank& rank : ranked) listed.push_back(std::get<const Entry*>(rank));
    for (const Entry* machine : listed) Add(*machine, 0);

    // Nobody scrolls through more than kMostRanked rows, so the rest of a crowd is grouped by type.
    std::sort(listed.begin(), listed.end());
    Machines others(machines.size() - listed.size());
    std::set_difference(machines.begin(), machines.end(), listed.begin(), listed.end(), others.begin());
    AddByType(others);
  }

  void AddByRank(const Machines& machines) {
    std::vector<std::pair<std::int64_t, const Entry*>> ranked;
    for (const Entry* machine : machines) {
      if (!machine->is_pinned) ranked.emplace_back(machine->rank, machine);
    }
    std::sort(ranked.begin(), ranked.end());
    for (const auto& [rank, machine] : ranked) Add(*machine, 0);
  }

  void AddAlikeGroups(TypeId type, const std::vector<Census::AlikeGroup>& alike_groups) {
    Machines members;
    std::string lives;
    for (const Census::AlikeGroup& group : alike_groups) {
      lives += (lives.empty() ? "" : "; ") + LifeText(m_history, m_folds, group);
      const auto earlier = static_cast<std::ptrdiff_t>(members.size());
      for (const std::size_t place : group.places) {
        const Entry& machine = m_survey.entries[place];
        if (!KeepsItsRow(machine) && !IsUnderParent(machine)) members.push_back(&machine);
      }
      std::inplace_merge(members.begin(), members.begin() + earlier, members.end());
    }
    if (members.empty()) return;
    const bool is_open = AddGroup(MachineRowKind::AlikeGroup, type, 0, members.size(), false);
    m_rows.back().summary = lives;
    m_rows.back().has_problem = HasProblem(members);
    std::vector<std::uint64_t>& births = m_rows.back().births;
    for (const Entry* machine : members) births.push_back(machine->first_frame);
    if (!std::is_sorted(births.begin(), births.end())) std::sort(births.begin(), births.end());
    std::for_each(members.rbegin(), members.rend(), [&](const Entry* machine) {
      if (is_open || IsSelected(*machine)) Add(*machine, 1);
    });
  }

  static bool HasUnpolled(const Machines& machines) {
    return std::any_of(machines.begin(), machines.end(),
                       [](const Entry* each) { return each->is_gone && each->is_live; });
  }

  // Whether any of these machines, or any of their descendants, has a problem.
  bool HasProblem(const Machines& machines) const {
    return std::any_of(machines.begin(), machines.end(), [&](const Entry* each) {
      const auto children = m_children.find(each->id);
      return each->has_problem || (children != m_children.end() && HasProblem(children->second));
    });
  }

  // Adds one group row for all these machines. When it is open, it has a row for each type.
  void AddSetAside(MachineRowKind kind, MachineRowKind kind_for_type, const Machines& machines, bool is_all_there_is) {
    if (machines.empty()) return;
    std::map<TypeId, Machines> by_type;
    for (const Entry* machine : machines) by_type[machine->type].push_back(machine);
    std::map<TypeId, std::size_t> counts;
    for (const auto& [type, peers] : by_type) counts[type] = peers.size();
    const bool is_open = AddGroup(kind, 0, 0, machines.size(), is_all_there_is);
    m_rows.back().summary = CountByType(m_history, counts);
    m_rows.back().has_unpolled = HasUnpolled(machines);
    m_rows.back().has_problem = HasProblem(machines);
    for (const auto& [type, peers] : by_type) {
      const bool has_group = is_open && peers.size() > 1;
      const bool shows_all = has_group ? AddGroup(kind_for_type, type, 1, peers.size(), false) : is_open;
      if (has_group) m_rows.back().has_problem = HasProblem(peers);
      for (const Entry* machine : peers) {
        if (shows_all || LeadsToSelected(*machine)) Add(*machine, has_group ? 2 : 1);
      }
    }
  }

  void AddByType(const Machines& machines) {
    struct Group {
      Machines live;
      Machines ended;
      std::size_t live_count = 0;
    };
    std::map<TypeId, Group> groups;
    auto last = groups.end();
    for (const Entry* machine : machines) {
      if (last == groups.end() || last->first != machine->type) last = groups.try_emplace(machine->type).first;
      Group& group = last->second;
      if (!machine->is_pinned)
        (!machine->is_gone || IsSelected(*machine) ? group.live : group.ended).push_back(machine);
      group.live_count += machine->is_gone ? 0U : 1U;
    }

    // A large group starts closed, so that it does not bury the rest. The selected machine is shown even then.
    for (auto& [type, group] : groups) {
      if (group.live.size() + group.ended.size() <= 1) {
        for (const Entry* machine : group.live.empty() ? group.ended : group.live) Add(*machine, 0);
        continue;
      }
      const bool is_small = !group.live.empty() && group.live.size() <= kLargestOpenGroup;
      if (!AddGroup(MachineRowKind::Group, type, 0, group.live_count, is_small)) {
        for (const Entry* machine : group.live) {
          if (!is_small && LeadsToSelected(*machine)) Add(*machine, 1);
        }
        continue;
      }
      for (const Entry* machine : group.live) Add(*machine, 1);
      if (group.ended.empty()) continue;
      const bool shows_gone = AddGroup(MachineRowKind::Gone, type, 1, group.ended.size(), group.live.empty());
      m_rows.back().has_unpolled = HasUnpolled(group.ended);
      m_rows.back().has_problem = HasProblem(group.ended);
      if (!shows_gone) continue;
      std::for_each(group.ended.rbegin(), group.ended.rend(), [&](const Entry* machine) { Add(*machine, 2); });
    }
  }

  bool AddGroup(MachineRowKind kind, TypeId type, int depth, std::size_t count, bool open) {
    const auto chosen = m_options.open.find({type, kind});
    open = chosen != m_options.open.end() ? chosen->second : open || IsFiltered();
    m_rows.push_back({kind, 0, type, depth, count, open});
    return open;
  }

  bool ShowsChildren(const Entry& machine) const {
    const auto chosen = m_options.shows_children.find(machine.id);
    if (chosen != m_options.shows_children.end()) return chosen->second;
    return m_has_few_machines || IsFiltered() || m_above_selected.count(machine.id) != 0;
  }

  void AddTracks(const Entry& entry, int depth) {
    const MachineLog* const machine = m_history.machines.ById(entry.id);
    if (machine == nullptr) return;
    for (std::size_t i = 0; i < machine->Watches().size(); ++i)
      m_rows.push_back({MachineRowKind::Watch, entry.id, entry.type, depth, i});
    for (const ConditionLog* log : ConditionsOf(m_history, *machine))
      m_rows.push_back({MachineRowKind::Condition, entry.id, entry.type, depth, log->id});
  }

  void Add(const Entry& machine, int depth) {
    constexpr std::size_t kMostFoldedIn = 16;
    const std::size_t own_row = m_rows.size();
    const int last_level = std::min(m_history.names.Types()[machine.type].depth, MachineRow::kLastLevel);
    for (int level = 0; level <= last_level; ++level)
      m_rows.push_back({MachineRowKind::Machine, machine.id, machine.type, depth, 0, false, level});
    if (m_options.tracked.count(machine.id) != 0) AddTracks(machine, depth + 1);
    const auto children = m_children.find(machine.id);
    if (children == m_children.end()) return;
    const bool is_open = ShowsChildren(machine);
    m_rows[own_row].count = children->second.size();
    m_rows[own_row].open = is_open;
    for (const Entry* child : children->second) {
      if (is_open) {
        Add(*child, depth + 1);
      } else if (m_rows[own_row].children.size() < kMostFoldedIn) {
        m_rows[own_row].children.push_back(child->id);
      }
    }
  }

  const History& m_history;
  const ListOptions& m_options;
  const Folds& m_folds;
  const MachineSurvey& m_survey;
  std::vector<MachineRow>& m_rows;
  bool m_has_few_machines = HasFewMachines();
  std::vector<std::size_t> m_notable_of_type = std::vector<std::size_t>(m_history.names.Types().size());
  std::map<MachineId, Machines> m_children;
  std::set<MachineId> m_above_selected;  // The ancestors of the selected machine.
};

}  // namespace

StateId StateAtLevel(const Names& names, StateId state, int level) {
  if (names.States()[state].depth < level) return 0;
  return level == MachineRow::kLastLevel ? state : names.AncestorAt(state, level);
}

void ListMachines(const History& history, const ListOptions& options, const Folds& folds, const MachineSurvey& survey,
                  std::vector<MachineRow>& rows) {
  Lister(history, options, folds, survey, rows).List();
}

std::vector<MachineRow> ListMachines(const History& history, const ListOptions& options, const Folds& folds) {
  MachineSurvey survey;
  survey.ReadAll(history, options, folds);
  std::vector<MachineRow> rows;
  ListMachines(history, options, folds, survey, rows);
  return rows;
}

std::string CountByState(const History& history, TypeId type, Moment at) {
  constexpr std::size_t kMostShown = 12;
  std::unordered_map<StateId, std::uint64_t> then;
  if (at != kNever) {
    history.machines.All().ForEach([&](const MachineLog& machine) {
      if (machine.type == type && at < machine.ended) ++then[FindStatesAt(history, machine, at).current];
    });
  }
  const auto count = [&](StateId state) -> std::uint64_t {
    return at == kNever ? history.stats[state].live : then[state];
  };
  std::vector<StateId> states;
  for (const StateId state : history.names.Types()[type].states) {
    if (count(state) != 0) states.push_back(state);
  }
  std::stable_sort(states.begin(), states.end(), [&](StateId a, StateId b) { return count(a) > count(b); });
  std::string text;
  for (std::size_t i = 0; i < std::min(states.size(), kMostShown); ++i) {
    const std::string& name = history.names.NameOf(states[i]);
    const bool is_number = name.find_first_not_of("-0123456789") == std::string::npos;
    text += (i == 0 ? "" : ", ") + Grouped(count(states[i])) + (is_number ? " in state " : " ") + name;
  }
  return states.size() > kMostShown ? text + ", ..." : text;
}

}  // namespace statescope::detail
