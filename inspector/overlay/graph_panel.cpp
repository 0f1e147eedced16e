#include "overlay/graph_panel.hpp"

#include "base/strings.hpp"
#include "views/time_text.hpp"

namespace statescope::detail {
namespace {

constexpr float kSmallestReadable = 0.7F;

std::string StayText(const Graph::Node& node) {
  if (node.is_only_lost) return "Not entered: every Goto to it was lost";
  const std::string visits = Counted(node.visits, "visit");
  if (node.stays == 0) return visits + "; none has ended";
  const auto mean = static_cast<std::uint64_t>(
      std::llround(static_cast<double>(node.total_frames) / static_cast<double>(node.stays)));
  return visits + ", lasting " + Grouped(node.shortest) + " to " + Counted(node.longest, "frame") + ", " +
         Grouped(mean) + " on average";
}

bool BreaksOn(const Subject& subject, const MachineLog& machine, StateId state) {
  if (subject.controls == nullptr) return false;
  const std::vector<Breakpoint>& list = subject.controls->breakpoints;
  return std::any_of(list.begin(), list.end(), [&](const Breakpoint& each) {
    const bool on_state =
        each.kind <= BreakpointKind::Edge &&
        subject.history.names.IsCalled(state, each.kind == BreakpointKind::Leave ? each.from : each.to);
    return each.enabled && on_state && IsCalled(subject.history, machine, each.machine);
  });
}

}  // namespace

void GraphPanel::Refresh(const Subject& subject, const MachineLog& machine) {
  const History& history = subject.history;
  const bool other_machine = std::exchange(m_machine, machine.id) != machine.id;
  if (std::exchange(m_was_whole_type, whole_type) != whole_type || other_machine) {
    m_throttle.Expire();
    m_fits = true;
  }
  if (other_machine) m_opened.clear();
  m_throttle.ExpireOnNewView(subject);
  if (!m_throttle.IsDue(history.revision + history.design.Revision() + machine.status.next.site, subject)) return;
  m_folds = *subject.folds;
  for (const StateId head : m_opened) m_folds.Open(head);
  m_graph = BuildGraph(history, whole_type ? MachinesOfType(history, machine.type) : std::vector{&machine}, m_folds,
                       LostGotos::AsEdges);
  SortByName(history.names, m_graph);
  if (!m_graph.nodes.empty()) AddUntried(history, machine.type, m_folds, m_graph);
  m_throttle.Did(8 * m_graph.events_read + (whole_type ? history.machines.All().size() : 0));

  std::vector<std::uint64_t> structure;
  structure.reserve(m_graph.nodes.size() + m_graph.edges.size());
  for (const Graph::Node& node : m_graph.nodes) structure.push_back(node.state + (node.label.size() << 16));
  const bool fits_counts = m_graph.edges.size() <= GraphShapes::kMostFittedCounts;
  for (const Graph::Edge& edge : m_graph.edges) {
    const std::size_t digits = fits_counts ? std::to_string(edge.count).size() : 0;
    structure.push_back(std::uint64_t{edge.from + 1} << 40 | edge.to << 8 | static_cast<std::uint64_t>(edge.kind) << 6 |
                        digits);
  }
  if (structure == m_shaped) return;
  m_shaped = std::move(structure);
  // The layout starts from scratch, or it would depend on the order in which this run found the states.
  m_layout.clear();
  ExtendLayout(m_graph, m_layout);
  m_spread = {1, 1};
  m_shapes = ShapeGraph(m_graph, m_layout, history.names, m_spread);
  m_tight_bounds = m_shapes.bounds;
}

// Fills spare room by widening the gaps and not by zooming, since a font may blur when it is enlarged.
void GraphPanel::SpreadOver(Box room, const History& history) {
  // The spread changes in steps, so that dragging a divider seldom rebuilds the shapes.
  const auto stepped = [](float spread) { return std::clamp(std::floor(spread * 4) / 4, 1.0F, 3.0F); };
  const float height_fit = room.Height() / Em() / m_tight_bounds.Height();
  const float spare = room.Width() / Em() / std::clamp(height_fit, kSmallestReadable, 1.0F) - m_tight_bounds.Width();
  const ImVec2 spread{stepped(1 + 0.8F * spare / std::max(m_shapes.gaps_across / m_spread.x, 1.0F)),
                      stepped(height_fit)};
  if (spread.x == m_spread.x && spread.y == m_spread.y) return;
  m_spread = spread;
  m_shapes = ShapeGraph(m_graph, m_layout, history.names, spread);
}

const std::string& GraphPanel::NameOf(const Names& names, const Graph::Node& node) const {
  return node.is_untried ? node.label : m_folds.NameOf(names, node.state);
}

Box GraphPanel::ToScreen(Box box) const {
  const ImVec2 min = ToScreen(box.Min());
  const ImVec2 max = ToScreen(box.Max());
  return {std::floor(min.x), std::floor(min.y), std::floor(max.x), std::floor(max.y)};
}

void GraphPanel::Navigate(const Canvas& canvas, StateId current) {
  const Box bounds = m_shapes.bounds;
  const ImVec2 middle = canvas.box.Centre();
  if (canvas.double_clicked) m_fits = true;
  if (m_fits) {
    m_zoom = std::clamp(std::min(canvas.box.Width() / bounds.Width(), canvas.box.Height() / bounds.Height()) / Em(),
                        kSmallestReadable, 1.0F);
    m_centre = bounds.Centre();
    // Too large to read whole: show the part around the current state.
    const float spare_x = std::max(0.0F, bounds.Width() - canvas.box.Width() / (m_zoom * Em())) / 2;
    const float spare_y = std::max(0.0F, bounds.Height() - canvas.box.Height() / (m_zoom * Em())) / 2;
    for (std::size_t i = 0; i < m_graph.nodes.size(); ++i) {
      if (m_graph.nodes[i].state != current) continue;
      const ImVec2 node = m_shapes.nodes[i].Centre();
      m_centre = {std::clamp(node.x, m_centre.x - spare_x, m_centre.x + spare_x),
                  std::clamp(node.y, m_centre.y - spare_y, m_centre.y + spare_y)};
    }
  }
  if (canvas.wheel != 0) {
    const float zoom = std::clamp(m_zoom * std::pow(1.15F, canvas.wheel), 0.2F, 2.0F);
    const float shift = (1 / m_zoom - 1 / zoom) / Em();
    m_centre = {m_centre.x + (canvas.mouse.x - middle.x) * shift, m_centre.y + (canvas.mouse.y - middle.y) * shift};
    m_zoom = zoom;
    m_fits = false;
  }
  m_scale = m_zoom * Em();
  if (canvas.dragged) {
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    m_centre = {std::clamp(m_centre.x - moved.x / m_scale, bounds.left, bounds.right),
                std::clamp(m_centre.y - moved.y / m_scale, bounds.top, bounds.bottom)};
    m_fits = false;
  }
  m_origin = {middle.x - m_centre.x * m_scale, middle.y - m_centre.y * m_scale};
}

const Graph::Edge* GraphPanel::EdgeUnderMouse(const Canvas& canvas) const {
  const Graph::Edge* nearest = nullptr;
  const ImVec2 mouse{(canvas.mouse.x - m_origin.x) / m_scale, (canvas.mouse.y - m_origin.y) / m_scale};
  float least = 0.5F / m_zoom;
  for (std::size_t edge = 0; edge < m_shapes.edges.size() && canvas.hovered; ++edge) {
    const float distance = DistanceTo(m_shapes.edges[edge], mouse);
    if (distance < least) nearest = &m_graph.edges[edge];
    least = std::min(least, distance);
  }
  return nearest;
}

void GraphPanel::PaintEdge(const Canvas& canvas, std::size_t edge, ImU32 ink, bool bold, bool counted) {
  GraphShapes::Curve points = m_shapes.edges[edge];
  for (ImVec2& point : points) point = ToScreen(point);
  const Box in_view = canvas.box.Inset(-3 * m_scale, -3 * m_scale);
  if (!HasVertexRoom(canvas.draw) ||
      std::none_of(points.begin(), points.end(), [&](ImVec2 point) { return in_view.Contains(point); }))
    return;

  const ImVec2 tip = points.back();
  const ImVec2 before = points[points.size() - 2];
  const float size = 0.5F * m_scale / std::max(std::hypot(tip.x - before.x, tip.y - before.y), 1e-3F);
  const ImVec2 back{(before.x - tip.x) * size, (before.y - tip.y) * size};
  const float thickness = Hairline() * (bold ? 2.0F : 1.0F);
  if (m_graph.edges[edge].kind != EdgeKind::Taken) {
    for (const auto& [start, end] : Dashes(m_shapes.edges[edge], 0.4F, 0.3F)) {
      if (HasVertexRoom(canvas.draw)) canvas.draw->AddLine(ToScreen(start), ToScreen(end), ink, thickness);
    }
  } else {
    compat::StrokeLine(canvas.draw, points.data(), static_cast<int>(points.size()), ink, thickness);
  }
  canvas.draw->AddTriangleFilled(tip, {tip.x + back.x + back.y / 2, tip.y + back.y - back.x / 2},
                                 {tip.x + back.x - back.y / 2, tip.y + back.y + back.x / 2}, ink);
  if (!counted || m_zoom < 0.5F) return;

  const std::string count = Grouped(m_graph.edges[edge].count);
  const Box place = ToScreen(m_shapes.counts[edge]);
  const Box box = place.Inset((place.Width() - TextWidth(count, TextSize())) / 2 - 1, 0);
  if (std::any_of(m_counts.begin(), m_counts.end(), [&](Box other) { return other.Overlaps(box); })) return;
  m_counts.push_back(box);
  PaintText(canvas.draw, box, count, ink, Align::Centre, TextSize());
}

// In a busy graph, only the edges of one state stand out.
void GraphPanel::PaintEdges(const Canvas& canvas, StatesAt states, StateId focus, const Graph::Edge* hovered) {
  constexpr std::size_t kMostBrightEdges = 24;
  m_counts.clear();
  for (std::size_t i = 0; i < m_graph.edges.size(); ++i) {
    const Graph::Edge& edge = m_graph.edges[i];
    if (edge.IsLost() || edge.is_off_chart) {
      PaintEdge(canvas, i, colour::kAlarm, hovered == &edge || edge.is_off_chart, true);
      continue;
    }
    if (edge.kind == EdgeKind::Untried) {
      PaintEdge(canvas, i, colour::Text(hovered == &edge ? 0.7F : 0.25F), false, false);
      continue;
    }
    const StateId from = m_graph.nodes[edge.from].state;
    const StateId to = m_graph.nodes[edge.to].state;
    const bool bold = hovered == &edge || (from == states.previous && to == states.current);
    const bool bright = bold || m_graph.edges.size() <= kMostBrightEdges || from == focus || to == focus;
    const bool is_next = from == states.current && to == states.next;
    PaintEdge(canvas, i, is_next ? colour::Warning() : colour::Text(bold ? 1 : bright ? 0.6F : 0.2F), bold, bright);
  }
}

void GraphPanel::PaintNode(const Subject& subject, const Canvas& canvas, const MachineLog& machine, std::size_t node,
                           StatesAt states) const {
  const Names& names = subject.history.names;
  const StateId state = m_graph.nodes[node].state;
  const Box box = ToScreen(m_shapes.nodes[node]);
  if (!canvas.box.Inset(-box.Width(), -box.Height()).Contains(box.Centre()) || !HasVertexRoom(canvas.draw)) return;
  const float rounding = 0.35F * m_scale;
  if (m_graph.nodes[node].is_untried) {
    canvas.draw->AddRectFilled(box.Min(), box.Max(), colour::Text(0.05F), rounding);
    compat::StrokeRect(canvas.draw, box.Min(), box.Max(), colour::Text(0.25F), rounding, Hairline());
    if (m_zoom >= 0.4F)
      PaintText(canvas.draw, box.Inset(0.2F * m_scale, 0), m_graph.nodes[node].label, colour::Text(0.5F), Align::Centre,
                TextSize());
    return;
  }
  const bool is_faint = m_graph.nodes[node].is_only_lost;
  canvas.draw->AddRectFilled(box.Min(), box.Max(), colour::Faded(colour::OfState(names, state), is_faint ? 0.25F : 1),
                             rounding);
  if (m_zoom >= 0.4F)
    PaintText(canvas.draw, box.Inset(0.2F * m_scale, 0), m_graph.nodes[node].label,
              is_faint ? colour::Text() : colour::kOnState, Align::Centre, TextSize());
  if (state == states.current || state == states.next) {
    const bool is_current = state == states.current;
    const Box ring = box.Inset(-2 * Hairline(), -2 * Hairline());
    compat::StrokeRect(canvas.draw, ring.Min(), ring.Max(), is_current ? colour::Text() : colour::Warning(),
                       rounding + 2, Hairline() * (is_current ? 2.0F : 1.0F));
    if (!is_current)
      PaintText(canvas.draw, {ring.left, ring.bottom, ring.left + 4 * m_scale, ring.bottom + m_scale}, "next",
                colour::Warning(), Align::Left, TextSize());
  }
  if (BreaksOn(subject, machine, state))
    canvas.draw->AddCircleFilled({box.right - 1, box.top + 1}, 0.35F * m_scale, colour::kAlarm);
}

void GraphPanel::DrawParents(const Subject& subject, Selection& selection, const Canvas& canvas,
                             const MachineLog& machine, StateId current) const {
  const Names& names = subject.history.names;
  for (const auto& [state, shape] : m_shapes.parents) {
    const Box box = ToScreen(shape);
    if (!box.Overlaps(canvas.box) || !HasVertexRoom(canvas.draw)) continue;
    const bool is_current = names.IsWithin(current, state);
    const ImU32 tint = colour::OfState(names, state);
    canvas.draw->AddRectFilled(box.Min(), box.Max(), colour::Faded(tint, 0.1F), 0.35F * m_scale);
    compat::StrokeRect(canvas.draw, box.Min(), box.Max(), colour::Faded(tint, is_current ? 1 : 0.5F), 0.35F * m_scale,
                       Hairline());
    const Box title{box.left + 0.4F * m_scale, box.top, box.right, box.top + 1.2F * m_scale};
    if (m_zoom >= 0.4F)
      PaintText(canvas.draw, title, names.LeafOf(state), is_current ? colour::Text() : colour::Dim(), Align::Left,
                TextSize());
    if (BreaksOn(subject, machine, state))
      canvas.draw->AddCircleFilled({box.right - 1, box.top + 1}, 0.35F * m_scale, colour::kAlarm);
    if (canvas.OpensMenu(title)) selection.menu_request = {machine.id, machine.type, state};
  }
}

void GraphPanel::PointAtNode(const History& history, Selection& selection, const Canvas& canvas,
                             const MachineLog& machine, const Graph::Node& node) {
  const char* const never = whole_type ? "No record of entering it" : "No record of this machine entering it";
  std::string text = Printable(NameOf(history.names, node)) + "\n" + (node.is_untried ? never : StayText(node));
  if (node.stays != 0) text += "\nClick to go to the shortest or the longest stay.";
  if (node.is_fold) text += "\nClick to show its steps; a double-click beside the graph folds them again.";
  Tooltip(text);
  if (canvas.clicked && (node.stays != 0 || node.is_fold)) {
    m_clicked_node = node;
    ImGui::OpenPopup("stays");
  }
  if (!canvas.right_clicked || node.is_untried) return;
  selection.menu_request = {machine.id, machine.type, node.state};
  selection.menu_request->shortest_stay = node.shortest;
  selection.menu_request->longest_stay = node.longest;
}

void GraphPanel::DrawStays(const History& history, Selection& selection) {
  if (!ImGui::BeginPopup("stays")) return;
  const Graph::Node& node = m_clicked_node;
  const auto offer = [&](const std::string& which, Graph::Entry entry, std::uint64_t frames) {
    const MachineLog* const machine = history.machines.ById(entry.machine);
    if (machine == nullptr) return;
    const std::uint64_t frame = FrameOf(entry.at);
    if (MenuEntry("Go to the " + which + " stay: " + FramesAndTime(history, frame, frames) + ", from frame " +
                  std::to_string(frame) + (whole_type ? ", in " + FullLabelOf(history, *machine) : "")))
      selection.JumpTo(entry.machine, entry.at);
  };
  offer("shortest", node.shortest_entry, node.shortest);
  offer("longest", node.longest_entry, node.longest);
  if (node.is_fold && MenuEntry("Show its steps")) {
    m_opened.insert(node.state);
    m_throttle.Expire();
  }
  ImGui::EndPopup();
}

void GraphPanel::DrawCauses(const History& history, Selection& selection, const Graph::Edge& edge,
                            const Graph& graph) const {
  const Names& names = history.names;
  const std::string from = edge.kind == EdgeKind::LostInNoState ? "no state" : NameOf(names, graph.nodes[edge.from]);
  Label((edge.IsLost() ? "Lost Goto from " : "") + from + " to " + NameOf(names, graph.nodes[edge.to]) + ", " +
        (edge.kind == EdgeKind::Untried ? "in the chart, with no record of taking it" : Counted(edge.count, "time")));
  if (edge.is_off_chart) Label("The chart has no such edge.", colour::kAlarm);
  const auto place = [&](SiteId site) {
    if (names.FileAt(site).empty()) return;
    ImGui::SameLine();
    if (Link(names.PlaceOf(site))) selection.source_request = site;
  };
  std::uint64_t others = edge.count;
  for (const Graph::Cause& cause : edge.causes) {
    others -= cause.count;
    Label(Grouped(cause.count) + "\xC3\x97", colour::Dim());
    ImGui::SameLine();
    Label(cause.reason.empty() ? "no reason given" : Cut(cause.reason, 80),
          cause.reason.empty() ? colour::Dim() : colour::Text());
    place(cause.site);
    if (names.StateAt(cause.winner) == 0) continue;
    ImGui::Indent();
    Label("overwritten by " + names.NameOf(names.StateAt(cause.winner)), colour::Dim());
    place(cause.winner);
    ImGui::Unindent();
  }
  if (others != 0) Label(Grouped(others) + "\xC3\x97 for other reasons", colour::Dim());
}

void GraphPanel::Draw(Subject& subject, Selection& selection, const MachineLog& machine) {
  const History& history = subject.history;
  Refresh(subject, machine);
  if (m_graph.nodes.empty()) return Paragraph("This machine has not started.", colour::Dim());
  StatesAt states = FindStatesAt(history, machine, std::min(selection.cursor, kNever - 1));
  for (StateId* state : {&states.current, &states.next, &states.previous}) *state = m_folds.HeadOf(*state);

  const Canvas canvas("##graph");
  SpreadOver(canvas.box, history);
  if (canvas.double_clicked) {
    m_opened.clear();
    m_throttle.Expire();
  }
  Navigate(canvas, states.current);
  std::optional<std::size_t> hovered_node;
  for (std::size_t i = 0; i < m_shapes.nodes.size(); ++i) {
    if (canvas.Hovers(ToScreen(m_shapes.nodes[i]))) hovered_node = i;
  }
  const Graph::Edge* const hovered_edge = hovered_node ? nullptr : EdgeUnderMouse(canvas);

  DrawParents(subject, selection, canvas, machine, states.current);
  PaintEdges(canvas, states, hovered_node ? m_graph.nodes[*hovered_node].state : states.current, hovered_edge);
  for (std::size_t i = 0; i < m_graph.nodes.size(); ++i) PaintNode(subject, canvas, machine, i, states);

  if (hovered_node) {
    PointAtNode(history, selection, canvas, machine, m_graph.nodes[*hovered_node]);
  } else if (hovered_edge != nullptr) {
    const Graph::Edge& edge = *hovered_edge;
    if (compat::BeginTooltip()) {
      DrawCauses(history, selection, edge, m_graph);
      ImGui::EndTooltip();
    }
    const StateId from = edge.kind == EdgeKind::LostInNoState ? StateId{0} : m_graph.nodes[edge.from].state;
    const bool has_states = !m_graph.nodes[edge.from].is_untried && !m_graph.nodes[edge.to].is_untried;
    if (canvas.right_clicked && has_states)
      selection.menu_request = {machine.id, machine.type, m_graph.nodes[edge.to].state, from};
    if (canvas.clicked) {
      m_clicked = {{m_graph.nodes[edge.from], m_graph.nodes[edge.to]},
                   {{0, 1, edge.count, edge.causes, edge.kind, edge.is_off_chart}}};
      ImGui::OpenPopup("causes");
    }
  }
  DrawStays(history, selection);
  if (!m_clicked.edges.empty() && ImGui::BeginPopup("causes")) {
    DrawCauses(history, selection, m_clicked.edges[0], m_clicked);
    ImGui::EndPopup();
  }
}

}  // namespace statescope::detail
