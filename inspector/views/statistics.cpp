#include "views/statistics.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "chart/chart_names.hpp"
#include "history/labels.hpp"

namespace statescope::detail {
namespace {

std::set<NamedEdge> EdgesOffChart(const TypeFigures& figures, const TypeChart& chart) {
  const auto nodes = [&](const std::string& state) {
    const auto known = figures.states.find(state);
    return chart.NodesOf(state, known != figures.states.end() && known->second.is_pushed);
  };
  std::set<NamedEdge> edges;
  for (const auto& [edge, taken] : figures.edges) {
    if (taken.is_judged && !chart.Allows(nodes(edge.first), nodes(edge.second), edge.first == edge.second))
      edges.insert(edge);
  }
  return edges;
}

}  // namespace

std::string ConditionName::Described() const {
  return file.empty() ? text : text + " (" + file + ":" + std::to_string(line) + ")";
}

std::string TypeFigures::Headline() const { return machines != 0 ? Counted(machines, "machine") : "never made"; }

const char* Coverage::MissingResult(const ConditionFigures& condition) const {
  if (condition.was_true == condition.was_false) return nullptr;
  if (has_gaps) return condition.was_true ? "no record of being false" : "no record of being true";
  return condition.was_true ? "never false" : "never true";
}

std::vector<std::string> WhatNeverHappened(const TypeFigures& figures, const Coverage& coverage) {
  std::vector<std::string> lines;
  lines.reserve(coverage.states.size() + coverage.edges.size());
  for (const std::string& state : coverage.states) lines.push_back(coverage.NotEntered() + (": " + state));
  for (const Untried::Edge& edge : coverage.edges)
    lines.push_back(coverage.NotTaken() + (": " + NameOfEdge(edge.names)));
  if (coverage.has_more_edges) lines.emplace_back("The chart has more edges, which are past the limit of this list.");
  for (const auto& [name, condition] : figures.conditions) {
    if (const char* const never = coverage.MissingResult(condition)) lines.push_back(never + (": " + name.Described()));
  }
  return lines;
}

void Statistics::Add(const History& history) {
  StayTally tally;
  history.machines.All().ForEach([&](const MachineLog& machine) { tally.Add(history, machine); });
  Add(history, tally);
}

void Statistics::Name(const History& history, Sighting& sighting) const {
  const MachineLog* const machine = history.machines.ById(sighting.machine);
  sighting.run = runs;
  sighting.label = machine != nullptr ? FullLabelOf(history, *machine) : std::string();
  sighting.place = history.names.PlaceOf(sighting.site);
}

void Statistics::AddStates(const History& history, const StayTally& tally) {
  const Names& names = history.names;
  for (std::size_t id = Names::kOverflow + 1; id < tally.states.size(); ++id) {
    const StateInfo& info = names.States()[id];
    StateFigures added = tally.states[id];
    for (Stays* stays : {&added.finished, &added.ended_with_machine, &added.unfinished}) {
      Name(history, stays->shortest);
      Name(history, stays->longest);
    }
    std::map<std::string, StateFigures>& states = types[names.Types()[info.type].name].states;
    StateFigures& state = states[info.name];
    state.visits += added.visits;
    state.exits += added.exits;
    state.finished.Add(added.finished);
    state.ended_with_machine.Add(added.ended_with_machine);
    state.unfinished.Add(added.unfinished);
    state.is_pushed |= info.is_pushed;
    if (added.visits + added.exits + history.stats[id].exits + history.stats[id].live == 0) continue;
    for (auto within = static_cast<StateId>(id); within != 0; within = names.States()[within].parent)
      states[names.NameOf(within)].was_entered = true;
  }
}

void Statistics::AddGaps(const History& history, const StayTally& tally) {
  // The type of a machine that is missing altogether is unknown, so every type may then have gaps.
  const bool lacks_machines = history.is_partial || history.machines.dropped_machines != 0;
  for (std::size_t id = Names::kOverflow + 1; id < history.names.Types().size(); ++id) {
    const std::string& type = history.names.Types()[id].name;
    // A machine that is muted for all its life leaves no trace when it ends, so the mutes have to be checked too.
    const auto is_of_type = [&](const MutedStretch& stretch) {
      return stretch.machine.empty() || SameName(stretch.machine, type);
    };
    if (lacks_machines || tally.types_with_gaps.count(static_cast<TypeId>(id)) != 0 ||
        std::any_of(history.rules.muted.begin(), history.rules.muted.end(), is_of_type))
      m_types_with_gaps.insert(type);
  }
  has_gaps |= lacks_machines || !m_types_with_gaps.empty();
}

void Statistics::AddCharts(const History& history) {
  const Names& names = history.names;
  const ChartSet& charts = history.design.Charts(names);
  // The runs of a test suite mostly have the same charts, which need not be read again.
  if (runs == 0) m_charts = charts;
  if (charts.Texts() != m_charts.Texts()) {
    for (const std::string_view text : charts.Texts()) m_charts.Add(text);
  }
  for (std::size_t id = Names::kOverflow + 1; id < names.Types().size(); ++id)
    m_charts.NoteType(names.Types()[id].name);
}

void Statistics::Add(const History& history, const StayTally& tally) {
  const Names& names = history.names;
  const auto figures_of = [&](TypeId type) -> TypeFigures& { return types[names.Types()[type].name]; };
  for (const auto& [type, count] : tally.machines) figures_of(type).machines += count;
  AddStates(history, tally);
  for (const auto& [states, added] : tally.edges) {
    const auto from = static_cast<StateId>(states >> 16);
    const auto to = static_cast<StateId>(states);
    if (from == Names::kOverflow || to == Names::kOverflow) continue;
    EdgeFigures& edge = figures_of(names.States()[from].type).edges[{names.NameOf(from), names.NameOf(to)}];
    if (edge.count == 0) Name(history, edge.first = added.first);
    edge.count += added.count;
    edge.machines += added.machines;
    edge.is_judged |= added.is_judged;
  }
  for (const auto& [key, added] : tally.conditions) {
    const ConditionInfo& info = history.machines.conditions.Infos()[key.second];
    const ConditionName name{std::string(BaseName(names.FileAt(info.site))), names.Sites()[info.site].line, info.text};
    ConditionFigures& condition = figures_of(key.first).conditions[name];
    condition.was_true |= added.was_true;
    condition.was_false |= added.was_false;
  }

  for (const Declaration& declaration : history.design.Declarations()) m_declared.Declare(declaration);
  history.design.AddGameNames(names, m_known);
  AddCharts(history);
  AddGaps(history, tally);
  frames += history.Frame();
  ++runs;
}

const TypeFigures& Statistics::Of(const std::string& type) const {
  static const TypeFigures none;
  const auto found = types.find(type);
  return found != types.end() ? found->second : none;
}

std::map<std::string, Coverage> Statistics::Cover() const {
  std::set<std::string> entered_anywhere;
  std::map<std::string, Coverage> covered;
  std::set<std::string> keys;
  for (const auto& [type, figures] : types) {
    for (const auto& [name, state] : figures.states) {
      if (state.was_entered) entered_anywhere.insert(name);
    }
  }
  // A base class that has no machines of its own is not listed. Its states are reported under the types that run them.
  std::set<std::string_view> sources;
  for (const Declaration& declaration : m_declared.Declarations()) {
    if (declaration.kind == Declaration::Kind::Source && declaration.name != declaration.type)
      sources.insert(declaration.name);
  }
  for (const auto& [type, states] : m_known) {
    keys.insert(ChartKey(type));
    if (Of(type).machines != 0 || (!states.empty() && sources.count(type) == 0)) covered[type];
  }
  for (const ChartSet::Subject& subject : UnknownSubjects(m_charts, m_known)) {
    if (!subject.name.empty() && keys.insert(ChartKey(subject.name)).second) covered[subject.name];
  }

  for (auto& [type, coverage] : covered) {
    const TypeFigures& figures = Of(type);
    Happenings seen;
    for (const auto& [name, state] : figures.states) seen.states.emplace(name, state.was_entered);
    for (const auto& [edge, taken] : figures.edges) seen.edges.insert(edge);
    AddDeclaredStates(
        m_declared, type, [&](const std::string& name) { return entered_anywhere.count(name) != 0; }, seen);
    const TypeChart* const chart = m_charts.For(type);
    coverage = {FindUntried(seen, chart), chart != nullptr ? EdgesOffChart(figures, *chart) : std::set<NamedEdge>(),
                m_types_with_gaps.count(type) != 0};
  }
  return covered;
}

}  // namespace statescope::detail
