// Where a graph's nodes and edges lie, in ems.
#pragma once

#include <array>

#include "analysis/graph_layout.hpp"
#include "overlay/paint.hpp"

namespace statescope::detail {

struct GraphShapes {
  static constexpr std::size_t kPoints = 13;
  using Curve = std::array<ImVec2, kPoints>;

  std::vector<Box> nodes;
  std::vector<Curve> edges;
  Box bounds;
};

GraphShapes ShapeGraph(const Graph& graph, const GraphLayout& layout, const Names& names);

}  // namespace statescope::detail
