// What the Mermaid and DOT exports share.
#pragma once

#include <algorithm>

#include "base/strings.hpp"
#include "chart/chart_names.hpp"
#include "views/graph.hpp"

namespace statescope::detail {

// Returns a graph for each type that has entered a state, or only for `only_type` if that is not empty.
inline std::map<TypeId, Graph> GraphsOfTypes(const History& history, const Folds& folds, std::string_view only_type) {
  std::map<TypeId, std::vector<const MachineLog*>> by_type;
  for (const MachineLog* machine : history.machines.InOrder()) by_type[machine->type].push_back(machine);
  std::map<TypeId, Graph> graphs;
  for (const auto& [type, machines] : by_type) {
    if (!only_type.empty() && ChartKey(only_type) != ChartKey(history.names.Types()[type].name)) continue;
    if (Graph graph = BuildGraph(history, machines, folds); !graph.nodes.empty())
      graphs.emplace(type, std::move(graph));
  }
  return graphs;
}

// Returns the edge's count, preceded by its reason if that is always the same.
inline std::string EdgeLabel(const Graph::Edge& edge, std::size_t longest_reason) {
  const std::string& reason = edge.causes[0].reason;
  const bool has_one_reason = std::all_of(edge.causes.begin(), edge.causes.end(),
                                          [&](const Graph::Cause& cause) { return cause.reason == reason; });
  if (!has_one_reason || reason.empty()) return std::to_string(edge.count);
  return std::string(Cut(reason, longest_reason)) + (reason.size() > longest_reason ? "... (" : " (") +
         std::to_string(edge.count) + ")";
}

}  // namespace statescope::detail
