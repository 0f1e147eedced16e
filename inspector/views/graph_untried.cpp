// Adds the states and edges that have not been tried yet, which the graph draws faintly.
#include <algorithm>

#include "views/graph.hpp"
#include "views/untried.hpp"

namespace statescope::detail {
namespace {

bool WasEnteredByAnyType(const History& history, const std::string& name) {
  for (std::size_t type = Names::kOverflow + 1; type < history.names.Types().size(); ++type) {
    const StateId state = history.names.FindState(static_cast<TypeId>(type), name);
    if (state != 0 && history.stats[state].exits + history.stats[state].live != 0) return true;
  }
  return false;
}

}  // namespace

void AddUntried(const History& history, TypeId type, const Folds& folds, Graph& graph) {
  constexpr std::size_t kMostStates = 40;
  constexpr std::size_t kMostEdges = 120;
  const Names& names = history.names;
  const TypeInfo& info = names.Types()[type];
  std::map<StateId, std::size_t> node_of_head;
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) node_of_head[graph.nodes[i].state] = i;

  // A state counts as entered if it has a node, if its fold has one, or if it is the parent of such a state.
  Happenings seen;
  std::map<std::string, std::size_t> node_of_name;
  for (const StateId state : info.states) {
    seen.states.emplace(names.NameOf(state), false);
    const auto node = node_of_head.find(folds.HeadOf(state));
    if (node == node_of_head.end()) continue;
    node_of_name[names.NameOf(state)] = node->second;
    for (StateId within = state; within != 0; within = names.States()[within].parent)
      seen.states[names.NameOf(within)] = true;
  }
  for (const auto& [from, to] : graph.steps) {
    if (from != 0 && to != 0) seen.edges.emplace(names.NameOf(from), names.NameOf(to));
  }
  AddDeclaredStates(
      history.design, info.name, [&](const std::string& name) { return WasEnteredByAnyType(history, name); }, seen);
  graph.events_read += 8 * seen.states.size();
  const Untried untried =
      FindUntried(seen, history.design.HasChart() ? history.design.Charts(names).For(info.name) : nullptr);
  if (untried.states.size() > kMostStates || names.States().size() + kMostStates >= Names::kCapacity) return;

  auto unused_id = static_cast<StateId>(Names::kCapacity - 1);
  for (const std::string& state : untried.states) {
    graph.root.nodes.push_back(node_of_name[state] = graph.nodes.size());
    graph.nodes.push_back({unused_id--, state});
    graph.nodes.back().is_untried = true;
  }
  if (untried.edges.size() > kMostEdges) return;
  std::set<std::pair<std::size_t, std::size_t>> drawn;
  for (const Graph::Edge& edge : graph.edges) {
    if (edge.kind == EdgeKind::Taken) drawn.emplace(edge.from, edge.to);
  }
  for (const Untried::Edge& edge : untried.edges) {
    const auto from = node_of_name.find(edge.states.first);
    const auto to = node_of_name.find(edge.states.second);
    if (from != node_of_name.end() && to != node_of_name.end() && drawn.emplace(from->second, to->second).second)
      graph.edges.push_back({from->second, to->second, 0, {}, EdgeKind::Untried});
  }
}

}  // namespace statescope::detail
