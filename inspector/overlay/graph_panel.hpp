#pragma once

#include "overlay/canvas.hpp"
#include "overlay/graph_shapes.hpp"
#include "overlay/throttle.hpp"
#include "views/spans.hpp"

namespace statescope::detail {

// The states and edges that the selected machine, or its whole type, was seen to take, and faintly those that it
// has not.
class GraphPanel {
 public:
  void Draw(Subject& subject, Selection& selection, const MachineLog& machine);

  void HistoryReplaced() { m_throttle.Expire(); }

  bool whole_type = false;

 private:
  void Refresh(const Subject& subject, const MachineLog& machine);
  void SpreadOver(Box room, const History& history);
  void Navigate(const Canvas& canvas, StateId current);
  const std::string& NameOf(const Names& names, const Graph::Node& node) const;
  ImVec2 ToScreen(ImVec2 point) const { return {m_origin.x + point.x * m_scale, m_origin.y + point.y * m_scale}; }
  Box ToScreen(Box box) const;
  float TextSize() const { return std::round(m_scale); }
  const Graph::Edge* EdgeUnderMouse(const Canvas& canvas) const;
  void PaintEdge(const Canvas& canvas, std::size_t edge, ImU32 ink, bool bold, bool counted);
  void PaintEdges(const Canvas& canvas, StatesAt states, StateId focus, const Graph::Edge* hovered);
  void PaintNode(const Subject& subject, const Canvas& canvas, const MachineLog& machine, std::size_t node,
                 StatesAt states) const;
  void DrawParents(const Subject& subject, Selection& selection, const Canvas& canvas, const MachineLog& machine,
                   StateId current) const;
  void PointAtNode(const History& history, Selection& selection, const Canvas& canvas, const MachineLog& machine,
                   const Graph::Node& node);
  void DrawStays(const History& history, Selection& selection);
  void DrawCauses(const History& history, Selection& selection, const Graph::Edge& edge, const Graph& graph) const;

  MachineId m_machine = 0;
  bool m_was_whole_type = false;
  Graph m_graph;
  Folds m_folds;
  std::set<StateId> m_opened;  // The folds that the user has opened by a click.
  GraphShapes m_shapes;
  std::vector<std::uint64_t> m_shaped;  // The structure of the graph that m_shapes was made from.
  Box m_tight_bounds;
  ImVec2 m_spread{1, 1};
  GraphLayout m_layout;
  std::vector<Box> m_counts;  // The edge counts that have been drawn in this frame.
  Throttle m_throttle;
  Graph::Node m_clicked_node;  // The node whose popup of stays is open.
  Graph m_clicked;             // The edge whose popup of causes is open, with its two nodes.

  bool m_fits = true;
  ImVec2 m_centre;  // In ems.
  float m_zoom = 1;
  float m_scale = 1;  // Pixels per em.
  ImVec2 m_origin;
};

}  // namespace statescope::detail
