// The states and edges that a type is known to have, and that some machines have not been through.
#pragma once

#include <functional>

#include "history/history.hpp"

namespace statescope::detail {

using NamedEdge = std::pair<std::string, std::string>;

inline std::string NameOfEdge(const NamedEdge& edge) { return edge.first + " -> " + edge.second; }

struct Happenings {
  std::map<std::string, bool> states;  // Every known state, and whether it was entered.
  std::set<NamedEdge> edges;
};

struct Untried {
  // The list of edges is capped, because a choice in a chart stands for every pair of its sources and targets.
  static constexpr std::size_t kMostEdges = 10000;

  struct Edge {
    NamedEdge names;   // The ends as the chart has them. Either may be a box that holds several states.
    NamedEdge states;  // The same ends, with each box replaced by one of its states.
  };

  std::vector<std::string> states;
  std::vector<Edge> edges;  // Empty without a chart, since nothing else says which edges exist.
  bool has_more_edges = false;
};

// Types that share a base class each use only some of its states. So a state that the type only inherits is left out
// if any type has entered it.
void AddDeclaredStates(const Design& design, const std::string& type,
                       const std::function<bool(const std::string&)>& was_entered_anywhere, Happenings& seen);

// Returns warnings about names in a finished run's charts that look misspelt.
std::vector<std::string> ChartWarningsOf(const History& history);

// The chart may be null.
Untried FindUntried(const Happenings& seen, const TypeChart* chart);

}  // namespace statescope::detail
