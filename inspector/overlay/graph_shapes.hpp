// Where a graph's nodes and edges lie, in ems.
#pragma once

#include <array>

#include "overlay/paint.hpp"
#include "views/graph_layout.hpp"

namespace statescope::detail {

struct GraphShapes {
  static constexpr std::size_t kPoints = 13;
  // With more edges than this, each count is simply put at the middle of its edge.
  static constexpr std::size_t kMostFittedCounts = 48;
  using Curve = std::array<ImVec2, kPoints>;

  std::vector<Box> nodes;
  std::vector<std::pair<StateId, Box>> parents;  // The innermost first.
  std::vector<Curve> edges;
  std::vector<Box> counts;  // One for each edge.
  Box bounds;
  float gaps_across = 0;  // The total width of the gaps between columns.
};

// `spread` widens the gaps between nodes.
GraphShapes ShapeGraph(const Graph& graph, const GraphLayout& layout, const Names& names, ImVec2 spread);
// Splits the curve into dashes, and returns the two ends of each.
std::vector<std::pair<ImVec2, ImVec2>> Dashes(const GraphShapes::Curve& curve, float dash, float gap);
float DistanceTo(const GraphShapes::Curve& curve, ImVec2 point);

}  // namespace statescope::detail
