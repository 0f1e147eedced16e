#include "overlay/graph_shapes.hpp"

#include <optional>

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

using Curve = GraphShapes::Curve;

constexpr float kNodeHeight = 1.6F;
constexpr float kColumnGap = 2.6F;
constexpr float kRowPitch = 4.0F;

ImVec2 Mix(ImVec2 a, ImVec2 b, float share) { return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share}; }

// From the edge of one box to the edge of the other, bowed to the left by `bend`.
Curve Arc(Box from, Box to, float bend) {
  const ImVec2 a = from.Centre();
  const ImVec2 b = to.Centre();
  const float length = std::hypot(b.x - a.x, b.y - a.y);
  const ImVec2 control{(a.x + b.x) / 2 + (b.y - a.y) / length * bend, (a.y + b.y) / 2 - (b.x - a.x) / length * bend};
  const auto at = [&](float share) { return Mix(Mix(a, control, share), Mix(control, b, share), share); };
  const auto leaves = [&](Box box, float inside) {
    float outside = 0.5F;
    for (int i = 0; i < 10; ++i) {
      const float middle = (inside + outside) / 2;
      (box.Inset(-0.15F, -0.15F).Contains(at(middle)) ? inside : outside) = middle;
    }
    return outside;
  };
  const float start = leaves(from, 0);
  const float end = leaves(to, 1);
  Curve curve;
  for (std::size_t i = 0; i < curve.size(); ++i)
    curve[i] = at(start + (end - start) * static_cast<float>(i) / (curve.size() - 1));
  return curve;
}

// Returns a loop above the node: at the left for a lost request, and at the right for an edge that was taken.
Curve SelfEdge(Box node, bool is_lost) {
  const float centre = is_lost ? node.left + 1 : node.right - 1;
  Curve curve;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const float angle = 2.6F + 4.2F * static_cast<float>(i) / (curve.size() - 1);
    curve[i] = {centre + 0.6F * std::cos(angle), node.top - 0.45F + 0.6F * std::sin(angle)};
  }
  return curve;
}

Curve EdgeFromNowhere(Box node) {
  Curve curve;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    curve[i] = Mix({node.left - 1.6F, node.bottom + 1.2F}, {node.left - 0.1F, node.bottom},
                   static_cast<float>(i) / (curve.size() - 1));
  }
  return curve;
}

// Returns the gentlest bend that runs through the fewest other nodes. The edges of a two-way pair bend apart, and so do
// a lost edge and a taken edge between the same states.
float ChooseBend(const std::vector<Box>& nodes, const Graph::Edge& edge, bool two_way, std::optional<float> twins_bend,
                 float spread) {
  constexpr std::size_t kMostAvoided = 100;
  float best = 0;
  std::size_t fewest = ~std::size_t{0};
  for (const float bend : {0.0F, 1.3F, 3.4F, -3.4F, 5.5F, -5.5F, 8.0F}) {
    if ((two_way && bend <= 0) || (twins_bend && std::abs(bend - *twins_bend) < 2)) continue;
    const Curve curve = Arc(nodes[edge.from], nodes[edge.to], bend * spread);
    std::size_t hits = 0;
    for (std::size_t i = 0; i < nodes.size() && nodes.size() <= kMostAvoided; ++i) {
      const Box margin = nodes[i].Inset(-0.3F, -0.3F - (spread - 1) * kNodeHeight / 2);
      if (i != edge.from && i != edge.to)
        hits += std::any_of(curve.begin(), curve.end(), [&](ImVec2 point) { return margin.Contains(point); }) ? 1U : 0U;
    }
    if (hits < fewest) best = bend;
    fewest = std::min(fewest, hits);
    if (hits == 0) break;
  }
  return best;
}

std::vector<Curve> RouteEdges(const Graph& graph, const std::vector<Box>& nodes, float spread) {
  std::map<std::pair<std::size_t, std::size_t>, std::optional<float>> bends;
  for (const Graph::Edge& edge : graph.edges) bends[{edge.from, edge.to}];
  std::vector<Curve> curves;
  for (const Graph::Edge& edge : graph.edges) {
    if (edge.kind == EdgeKind::LostInNoState) {
      curves.push_back(EdgeFromNowhere(nodes[edge.to]));
    } else if (edge.from == edge.to) {
      curves.push_back(SelfEdge(nodes[edge.to], edge.IsLost()));
    } else {
      std::optional<float>& bend = bends[{edge.from, edge.to}];
      bend = ChooseBend(nodes, edge, bends.count({edge.to, edge.from}) != 0, bend, spread);
      curves.push_back(Arc(nodes[edge.from], nodes[edge.to], *bend * spread));
    }
  }
  return curves;
}

// Places the next edge's count near its middle, and as far as possible from other edges, so that its owner is clear.
Box PlaceNextCount(const GraphShapes& shapes, float width) {
  constexpr float kAmple = 1.0F;
  const Curve& own = shapes.edges[shapes.counts.size()];
  Box best;
  float most_room = -1;
  for (const float side : {1.0F, -1.0F}) {
    for (const std::size_t point : {6U, 5U, 7U, 4U, 8U, 3U, 9U}) {
      const ImVec2 along{own[point + 1].x - own[point].x, own[point + 1].y - own[point].y};
      const float away = side / std::max(std::hypot(along.x, along.y), 1e-3F);
      const ImVec2 at{own[point].x + along.y * away * (width / 2 + 0.25F), own[point].y - along.x * away * 0.55F};
      const Box box{at.x - width / 2, at.y - 0.4F, at.x + width / 2, at.y + 0.4F};
      if (shapes.edges.size() > GraphShapes::kMostFittedCounts) return box;

      float room = kAmple;
      for (const Curve& other : shapes.edges) {
        if (&other != &own) room = std::min(room, DistanceTo(other, at));
      }
      for (const std::vector<Box>* taken : {&shapes.nodes, &shapes.counts}) {
        if (std::any_of(taken->begin(), taken->end(),
                        [&](Box other) { return other.Inset(-0.2F, -0.1F).Overlaps(box); }))
          room = 0;
      }
      if (room >= kAmple) return box;
      if (room > most_room) best = box;
      most_room = std::max(most_room, room);
    }
  }
  return best;
}

// Returns the bounds of the parent's contents. `shift` adds up the height of the titles so far, which push later rows
// down.
Box Enclose(const Graph::Parent& parent, const Names& names, float& shift, GraphShapes& shapes) {
  constexpr float kMargin = 0.45F;
  constexpr float kTitleHeight = 1.3F;
  constexpr float kRoomBetweenRows = 0.55F;
  std::optional<Box> all;
  const auto include = [&](Box box) {
    all = all ? Box{std::min(all->left, box.left), std::min(all->top, box.top), std::max(all->right, box.right),
                    std::max(all->bottom, box.bottom)}
              : box;
  };
  for (const std::size_t node : parent.nodes) {
    Box& box = shapes.nodes[node];
    include(box = {box.left, box.top + shift, box.right, box.bottom + shift});
  }
  for (const Graph::Parent& inner : parent.parents) {
    shift += inner.nodes.empty() ? kTitleHeight : kTitleHeight - 2 * kRoomBetweenRows;
    Box box = Enclose(inner, names, shift, shapes).Inset(-kMargin, -kMargin);
    box.top -= kTitleHeight - kMargin;
    box.right =
        std::max(box.right, box.left + std::min(TextWidth(names.LeafOf(inner.state)) / Em(), 14.0F) + 2 * kMargin);
    shift += inner.parents.empty() ? 0 : kMargin;
    shapes.parents.emplace_back(inner.state, box);
    include(box);
  }
  return all.value_or(Box{});
}

}  // namespace

std::vector<std::pair<ImVec2, ImVec2>> Dashes(const Curve& curve, float dash, float gap) {
  std::vector<std::pair<ImVec2, ImVec2>> dashes;
  // Where the next dash starts along this segment. It is negative if the dash began on an earlier one.
  float start = 0;
  for (std::size_t i = 1; i < curve.size(); ++i) {
    const float length = std::hypot(curve[i].x - curve[i - 1].x, curve[i].y - curve[i - 1].y);
    if (length <= 0) continue;
    const auto at = [&](float along) { return Mix(curve[i - 1], curve[i], std::clamp(along / length, 0.0F, 1.0F)); };
    while (start < length) {
      dashes.emplace_back(at(start), at(start + dash));
      if (start + dash > length) break;
      start += dash + gap;
    }
    start -= length;
  }
  return dashes;
}

float DistanceTo(const Curve& curve, ImVec2 point) {
  float least_squared = HUGE_VALF;
  for (std::size_t i = 1; i < curve.size(); ++i) {
    const ImVec2 along{curve[i].x - curve[i - 1].x, curve[i].y - curve[i - 1].y};
    const ImVec2 off{point.x - curve[i - 1].x, point.y - curve[i - 1].y};
    const float squared = std::max(along.x * along.x + along.y * along.y, 1e-9F);
    const float share = std::clamp((off.x * along.x + off.y * along.y) / squared, 0.0F, 1.0F);
    const ImVec2 across{off.x - along.x * share, off.y - along.y * share};
    least_squared = std::min(least_squared, across.x * across.x + across.y * across.y);
  }
  return std::sqrt(least_squared);
}

GraphShapes ShapeGraph(const Graph& graph, const GraphLayout& layout, const Names& names, ImVec2 spread) {
  const auto width_of = [&](const Graph::Node& node) { return std::min(TextWidth(node.label) / Em(), 14.0F) + 1.4F; };
  std::map<int, float> widths;
  for (const Graph::Node& node : graph.nodes) {
    float& width = widths[layout.at(node.state).column];
    width = std::max(width, width_of(node));
  }
  std::map<int, float> centres;
  float left = 0;
  for (const auto& [column, width] : widths) {
    centres[column] = left + width / 2;
    left += width + kColumnGap * spread.x;
  }

  GraphShapes shapes;
  shapes.gaps_across = kColumnGap * spread.x * (static_cast<float>(widths.size()) - 1);
  const auto include = [&](ImVec2 point) {
    Box& bounds = shapes.bounds;
    bounds = {std::min(bounds.left, point.x), std::min(bounds.top, point.y), std::max(bounds.right, point.x),
              std::max(bounds.bottom, point.y)};
  };
  for (const Graph::Node& node : graph.nodes) {
    const Cell cell = layout.at(node.state);
    const float top = static_cast<float>(cell.row) * kRowPitch * spread.y;
    shapes.nodes.push_back(
        {centres[cell.column] - width_of(node) / 2, top, centres[cell.column] + width_of(node) / 2, top + kNodeHeight});
  }
  float shift = 0;
  if (!graph.nodes.empty()) shapes.bounds = Enclose(graph.root, names, shift, shapes);
  shapes.edges = RouteEdges(graph, shapes.nodes, std::min(spread.x, spread.y));
  for (const Curve& curve : shapes.edges) std::for_each(curve.begin(), curve.end(), include);
  for (const Graph::Edge& edge : graph.edges) {
    shapes.counts.push_back(PlaceNextCount(shapes, SteadyWidth(Grouped(edge.count)) / Em()));
    include(shapes.counts.back().Min());
    include(shapes.counts.back().Max());
  }
  shapes.bounds = shapes.bounds.Inset(-0.5F, -0.5F);
  return shapes;
}

}  // namespace statescope::detail
