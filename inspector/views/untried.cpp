#include "views/untried.hpp"

#include "chart/chart_names.hpp"

namespace statescope::detail {
namespace {

class ChartCoverage {
 public:
  using NodeId = TypeChart::NodeId;

  ChartCoverage(const Happenings& seen, const TypeChart& chart)
      : m_chart(chart), m_nodes(chart.AllNodes()), m_states(m_nodes.size()) {
    std::map<std::string_view, std::set<NodeId>> around;
    for (const auto& [state, was_entered] : seen.states) {
      std::set<NodeId>& boxes = around[state];
      for (const NodeId node : chart.NodesOf(state)) {
        m_states[node].push_back(&state);
        for (NodeId box = node; boxes.insert(box).second;) box = m_nodes[box].parent;
      }
    }
    for (const auto& [from, to] : seen.edges) {
      for (const NodeId source : around[from]) {
        if (m_nodes[source].targets.empty()) continue;
        for (const NodeId target : around[to]) m_taken.emplace(source, target);
      }
    }
  }

  void AddTo(Untried& untried) const {
    std::set<std::string> keys;
    std::set<NamedEdge> listed;
    std::size_t read = 0;
    for (NodeId node = 0; node < m_nodes.size(); ++node) {
      if (!m_nodes[node].IsNamed()) continue;
      if (m_nodes[node].role == Diagram::Role::State && m_states[node].empty() &&
          keys.insert(ChartKey(NameOf(node))).second)
        untried.states.push_back(NameOf(node));
      untried.has_more_edges |= read > m_taken.size() + Untried::kMostEdges;
      if (untried.has_more_edges) continue;
      for (const NodeId target : m_chart.TargetsOf(node)) {
        ++read;
        if (m_taken.count({node, target}) == 0 && listed.emplace(NameOf(node), NameOf(target)).second)
          untried.edges.push_back({{NameOf(node), NameOf(target)}, {StateIn(node), StateIn(target)}});
      }
    }
  }

 private:
  // Returns the game's spelling of the name if the node stands for exactly one state, and otherwise the chart's.
  std::string NameOf(NodeId node) const {
    if (node == TypeChart::kRoot) return "any state";
    return m_states[node].size() == 1 ? *m_states[node][0] : m_nodes[node].name;
  }
  std::string StateIn(NodeId node) const {
    if (!m_nodes[node].children.empty()) return StateIn(m_nodes[node].children[0]);
    return m_states[node].empty() ? m_nodes[node].name : *m_states[node][0];
  }

  const TypeChart& m_chart;
  const std::vector<TypeChart::Node>& m_nodes;
  std::vector<std::vector<const std::string*>> m_states;  // For each node, the game's states that it stands for.
  std::set<std::pair<NodeId, NodeId>> m_taken;
};

}  // namespace

void AddDeclaredStates(const Design& design, const std::string& type,
                       const std::function<bool(const std::string&)>& was_entered_anywhere, Happenings& seen) {
  // A state may be entered as Enemy::S_IDLE but declared as S_IDLE, so the names are compared without their class.
  std::set<std::string> unqualified;
  for (const auto& [state, was_entered] : seen.states) {
    if (const std::size_t colons = state.rfind("::"); colons != std::string::npos)
      unqualified.insert(state.substr(colons + 2));
  }
  for (const Declaration* state : design.StatesDeclaredFor(type)) {
    if (unqualified.count(state->name) == 0 && (state->type == type || !was_entered_anywhere(state->name)))
      seen.states.emplace(state->name, false);
  }
}

std::vector<std::string> ChartWarningsOf(const History& history) {
  if (!history.design.HasChart()) return {};
  GameNames known;
  history.design.AddGameNames(history.names, known);
  return FindChartWarnings(history.design.Charts(history.names), known, RunIs::Over);
}

Untried FindUntried(const Happenings& seen, const TypeChart* chart) {
  Untried untried;
  for (const auto& [state, was_entered] : seen.states) {
    if (!was_entered) untried.states.push_back(state);
  }
  if (chart != nullptr) ChartCoverage(seen, *chart).AddTo(untried);
  return untried;
}

}  // namespace statescope::detail
