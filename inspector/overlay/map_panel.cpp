#include "overlay/map_panel.hpp"

#include "overlay/map_shapes.hpp"
#include "overlay/picture_panel.hpp"
#include "views/time_text.hpp"

namespace statescope::detail {
namespace {

template <class Item>
MapCamera::Extent ExtentOf(const std::vector<Item>& items) {
  MapCamera::Extent extent;
  for (const Item& item : items) extent.Add({item.point.x, item.point.y});
  return extent;
}

std::string CoordinatesOf(Point point) {
  return "x " + Decimal(point.x) + ", y " + Decimal(point.y) +
         (point.height != 0 ? ", height " + Decimal(point.height) : "");
}

std::string DescribeDot(const History& history, const MachineLog& machine, const Dot& dot, std::uint64_t frame) {
  const std::string text =
      Printable(FullLabelOf(history, machine) + ": " + (dot.state != 0 ? history.names.NameOf(dot.state) : "no state"));
  const std::optional<Place> place = PlaceAt(machine, frame);
  if (dot.is_exact || !place) return text + "\nAt " + CoordinatesOf(dot.point);
  return text + "\nIt was at " + CoordinatesOf(dot.point) + " in frame " + std::to_string(place->since) +
         ". Where it went from there was not kept.";
}

}  // namespace

void MapPanel::Draw(Subject& subject, Selection& selection) {
  const History& history = subject.history;
  if (!HasPositions(history)) return Paragraph("A machine gets onto the map with SetPosition.", colour::Dim());
  const MachineLog* const machine = history.machines.ById(selection.machine);
  DrawButtons(subject, selection, machine);
  Refresh(subject, selection);
  DrawSpotsLine(subject, selection);

  const Pane pane("##map");
  if (!pane) return;
  const Canvas canvas("##ground");
  // The selected machine is always up to date, though a crowd around it may lag a few frames.
  const std::optional<Dot> dot = machine != nullptr ? DotAt(history, *machine, selection.cursor) : std::nullopt;
  const Dot* const selected = dot ? &*dot : nullptr;
  if (m_camera.Update(canvas, history.facts.is_y_up)) m_follows = false;
  if (m_follows && selected != nullptr) m_camera.CentreOn(selected->point);

  if (!m_camera.ShowsTheSameAs(std::exchange(m_piled_for, m_camera))) m_dots_are_piled = m_spots_are_piled = false;
  if (!std::exchange(m_dots_are_piled, true))
    PileUp(m_dots, canvas.box, m_dot_piles,
           [](const Dot& a, const Dot& b) { return a.passes_filter && !b.passes_filter; });
  if (!std::exchange(m_spots_are_piled, true))
    PileUp(m_spots.known, canvas.box, m_spot_piles, [](const Spot& a, const Spot& b) { return a.at < b.at; });

  canvas.draw->AddRectFilled(canvas.box.Min(), canvas.box.Max(), colour::Text(0.03F));
  m_camera.PaintGrid(canvas.draw);
  PaintSpots(subject, canvas);
  PaintMachines(subject, selection, canvas, selected);
  if (canvas.hovered) Interact(subject, selection, canvas, selected);
}

void MapPanel::DrawButtons(Subject& subject, Selection& selection, const MachineLog* selected) {
  if (Button("Fit", {"Show every machine. Drag pans the map, and the wheel zooms it."})) {
    m_camera.FitAgain();
    m_follows = false;
    HistoryReplaced();
  }
  const bool is_placed = selected != nullptr && selected->track != nullptr;
  const auto why_not = [&](bool is_on) { return is_placed || is_on ? "" : "Select a machine that is on the map."; };
  if (ButtonInLine("Follow", {"Keep the selected machine in the middle", why_not(m_follows), m_follows})) {
    m_follows = !m_follows;
    selection.Choose(selection.machine);
  }
  const bool is_near_on = selection.near_radius.has_value();
  if (ButtonInLine("Near", {"List only the machines near the selected one", why_not(is_near_on), is_near_on})) {
    m_radius = Decimal(Em(4) / m_camera.PixelsPerUnit(), 2);
    selection.near_radius = is_near_on ? std::nullopt : ParseDecimal(m_radius);
    m_radius = Decimal(selection.near_radius.value_or(0));
    selection.Choose(selection.machine);
  }
  if (is_near_on && selection.near_radius) {
    ContinueLine(Em(3.5F));
    const bool is_typed = TextField("##radius", "radius", m_radius, Em(3.5F));
    const std::optional<double> radius = ParseDecimal(Trimmed(m_radius));
    const bool is_distance = radius && *radius >= 0 && std::isfinite(*radius);
    Hint(is_distance ? "How near, in the game's own units" : "This is not a distance, so the last one stays.");
    if (is_typed && is_distance) selection.near_radius = radius;
  }
  DrawWhereMenu(subject, selection, selected);
}

void MapPanel::DrawWhereMenu(const Subject& subject, Selection& selection, const MachineLog* selected) {
  if (ButtonInLine("Where", {"Show every place where a state was entered. For an edge, right-click it in any panel.",
                             selected != nullptr ? "" : "Select a machine, to choose one of its states.",
                             selection.happening.to != 0}))
    ImGui::OpenPopup("where");
  if (!ImGui::BeginPopup("where")) return;
  const Names& names = subject.history.names;
  for (std::size_t index = 1; selected != nullptr && index < names.States().size(); ++index) {
    const auto state = static_cast<StateId>(index);
    if (names.States()[state].type == selected->type && subject.folds->HeadOf(state) == state &&
        MenuEntry(subject.folds->NameOf(names, state), {}, colour::OfState(names, state)))
      selection.happening = {0, state};
  }
  ImGui::EndPopup();
}

void MapPanel::DrawSpotsLine(const Subject& subject, Selection& selection) const {
  if (m_spots_of.to == 0) return;
  if (Button("Clear", {"Stop showing these places"})) selection.happening = {};
  ImGui::SameLine();
  LineLabel(NameOf(subject.history.names, *subject.folds, m_spots_of) + ": " + Counted(m_spots.known.size(), "time") +
                (m_spots.unknown != 0 ? ", and " + Grouped(m_spots.unknown) + " with no place kept" : "") +
                (m_spots.filtered != 0 ? ", and " + Grouped(m_spots.filtered) + " filtered out" : ""),
            colour::Text());
}

void MapPanel::Refresh(const Subject& subject, const Selection& selection) {
  const History& history = subject.history;
  const std::uint64_t revision = history.revision + history.machines.revision + history.machines.positions.revision;
  m_dots_throttle.ExpireOnNewView(subject);
  const bool cursor_has_moved = std::exchange(m_dots_cursor, selection.cursor) != selection.cursor;
  if (cursor_has_moved) m_dots_throttle.Expire();
  if (m_dots_throttle.IsDue(revision, subject)) {
    FindDots(history, *subject.filter, selection.cursor, m_dots);
    m_camera.Include(ExtentOf(m_dots), cursor_has_moved && m_spots.known.empty());
    m_dots_throttle.Did(history.machines.positions.Tracks().size());
    m_dots_are_piled = false;
  }

  m_spots_throttle.ExpireOnNewView(subject);
  if (!(std::exchange(m_spots_of, selection.happening) == selection.happening)) m_spots_throttle.Expire();
  if (!m_spots_throttle.IsDue(revision, subject)) return;
  m_spots = m_spots_of.to != 0 ? FindSpots(history, *subject.folds, *subject.filter, m_spots_of) : Spots();
  m_camera.Include(ExtentOf(m_spots.known), false);
  m_spots_throttle.Did(4 * m_spots.visits_read);
  m_spots_are_piled = false;
}

// Groups the dots, or the places, that fall in one small square of the screen, so that each square is drawn once.
// `covers` says which of two is shown. Drawing then costs as much as the panel's size, however large the crowd.
template <class Item, class Covers>
void MapPanel::PileUp(const std::vector<Item>& items, Box box, std::vector<Pile>& piles, Covers&& covers) {
  constexpr float kMostSquares = 6000;
  piles.clear();
  if (items.empty()) return;
  const float side = std::max({1.0F, Em(0.3F), std::sqrt(box.Width() * box.Height() / kMostSquares)});
  const auto squares_in = [&](float length) { return static_cast<std::size_t>(length / side); };
  const std::size_t across = squares_in(box.Width()) + 1;
  m_squares.assign(across * (squares_in(box.Height()) + 1), 0);
  for (std::uint32_t index = 0; index < items.size(); ++index) {
    const ImVec2 at = m_camera.ToScreen(items[index].point);
    if (!box.Contains(at)) continue;
    std::uint32_t& square = m_squares[squares_in(at.y - box.top) * across + squares_in(at.x - box.left)];
    if (square == 0) {
      piles.push_back({at, index, 0});
      square = static_cast<std::uint32_t>(piles.size());
    }
    Pile& pile = piles[square - 1];
    pile = covers(items[index], items[pile.top]) ? Pile{at, index, pile.count + 1}
                                                 : Pile{pile.at, pile.top, pile.count + 1};
  }
}

// A diamond for each place, which is larger the more often it happened there.
void MapPanel::PaintSpots(const Subject& subject, const Canvas& canvas) const {
  if (m_spot_piles.empty()) return;
  const ImU32 ink = colour::Faded(colour::OfState(subject.history.names, subject.folds->HeadOf(m_spots_of.to)), 0.6F);
  const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
  const float unit = Em(0.35F);
  canvas.draw->PrimReserve(6 * static_cast<int>(m_spot_piles.size()), 4 * static_cast<int>(m_spot_piles.size()));
  for (const auto& [at, top, count] : m_spot_piles) {
    const float reach = unit * std::min(4.0F, std::cbrt(static_cast<float>(count)));
    canvas.draw->PrimQuadUV({at.x, at.y - reach}, {at.x + reach, at.y}, {at.x, at.y + reach}, {at.x - reach, at.y},
                            white, white, white, white, ink);
  }
}

void MapPanel::PaintMachines(const Subject& subject, const Selection& selection, const Canvas& canvas,
                             const Dot* selected) const {
  // In a crowd, trails and names would hide everything, so only the selected machine has them.
  constexpr std::size_t kMostInDetail = 200;
  constexpr std::size_t kMostNamed = 24;
  const History& history = subject.history;
  ImDrawList* const draw = canvas.draw;
  const std::uint64_t frame = selection.Frame(history);
  MapLabels labels(draw, canvas.box);
  const bool names_all = m_dot_piles.size() <= kMostNamed;
  for (std::size_t i = 0; names_all && i < m_dot_piles.size(); ++i) labels.KeepClear(m_dot_piles[i].at);
  const auto paint_links = [&](const MachineLog& machine, bool is_selected) {
    for (const Arrow& arrow :
         ArrowsOf(history, machine, selection.cursor, frame - std::min(frame, kRecentFrames), is_selected)) {
      const MachineLog* const other = history.machines.ById(arrow.from == machine.id ? arrow.to : arrow.from);
      const std::optional<Place> here = PlaceAt(machine, arrow.frame);
      const std::optional<Place> there = other != nullptr ? PlaceAt(*other, arrow.frame) : std::nullopt;
      if (!here || !there) continue;
      const ImVec2 ends[] = {m_camera.ToScreen(here->point), m_camera.ToScreen(there->point)};
      const bool goes_out = arrow.from == machine.id;
      const bool is_exact = here->is_exact && there->is_exact;
      if (is_exact)
        PaintMapArrow(draw, ends[goes_out ? 0 : 1], ends[goes_out ? 1 : 0], colour::Text(is_selected ? 1 : 0.35F));
      if (!is_exact || !is_selected) continue;
      const std::string age = arrow.frame != frame ? ", " + Counted(frame - arrow.frame, "frame") + " ago" : "";
      labels.Paint(ends[1], goes_out ? arrow.text + ": " + LabelOf(history, *other) : arrow.text + age, colour::Text());
    }
  };
  const auto paint_in_detail = [&](const Dot& dot, ImVec2 at, bool is_selected) {
    const MachineLog* const machine = history.machines.ById(dot.machine);
    if (machine == nullptr || machine->track == nullptr) return;
    const ImU32 ink = ColourOf(history.names, dot);
    if (is_selected) labels.Paint(at, LabelOf(history, *machine), colour::Text());
    if (dot.passes_filter) PaintTrail(draw, m_camera, *machine->track, frame, ink);
    if (dot.passes_filter) paint_links(*machine, is_selected);
    PaintDot(draw, at, ink, dot.is_exact);
  };

  if (m_dot_piles.size() > kMostInDetail) {
    const float half = Em(0.15F);
    draw->PrimReserve(6 * static_cast<int>(m_dot_piles.size()), 4 * static_cast<int>(m_dot_piles.size()));
    for (const auto& [at, top, count] : m_dot_piles) {
      // There is no room for a ring here, so a machine that may have moved on is faint.
      const ImU32 ink = ColourOf(history.names, m_dots[top]);
      draw->PrimRect({at.x - half, at.y - half}, {at.x + half, at.y + half},
                     m_dots[top].is_exact ? ink : colour::Faded(ink, 0.4F));
    }
  } else {
    for (const auto& [at, top, count] : m_dot_piles) {
      if (m_dots[top].machine != selection.machine && HasVertexRoom(draw)) paint_in_detail(m_dots[top], at, false);
    }
  }
  if (selected != nullptr) {
    const ImVec2 at = m_camera.ToScreen(selected->point);
    const auto radius = static_cast<float>(std::min(selection.near_radius.value_or(0) * m_camera.PixelsPerUnit(), 1e5));
    if (radius > 0) draw->AddCircle(at, radius, colour::Link(), 64, Hairline());
    paint_in_detail(*selected, at, true);
    draw->AddCircle(at, Em(0.5F), colour::Text(), 16, 1.5F * Hairline());
  }
  for (std::size_t i = 0; names_all && i < m_dot_piles.size(); ++i) {
    const Dot& dot = m_dots[m_dot_piles[i].top];
    const MachineLog* const machine = history.machines.ById(dot.machine);
    if (machine != nullptr && dot.passes_filter && dot.machine != selection.machine)
      labels.Paint(m_dot_piles[i].at, LabelOf(history, *machine), colour::Dim());
  }
}

void MapPanel::Interact(const Subject& subject, Selection& selection, const Canvas& canvas, const Dot* selected) const {
  const History& history = subject.history;
  const std::uint64_t frame = selection.Frame(history);
  float nearest = Em(0.7F);
  const auto nearest_of = [&](const std::vector<Pile>& piles) {
    const Pile* found = nullptr;
    for (const Pile& pile : piles) {
      const float distance = std::max(std::abs(pile.at.x - canvas.mouse.x), std::abs(pile.at.y - canvas.mouse.y));
      if (distance < nearest) std::tie(found, nearest) = std::pair(&pile, distance);
    }
    return found;
  };
  const Pile* const dots = nearest_of(m_dot_piles);
  if (const Pile* const spots = nearest_of(m_spot_piles)) {
    const Spot& spot = m_spots.known[spots->top];
    const MachineLog* const machine = history.machines.ById(spot.machine);
    if (machine == nullptr) return;
    Tooltip(Printable(NameOf(history.names, *subject.folds, m_spots_of)) + ": " + Counted(spots->count, "time") +
            " here\n" + (spots->count > 1 ? "First " : "") + Printable(FullLabelOf(history, *machine)) + ", in frame " +
            FrameAndTime(history, FrameOf(spot.at)) + ", at " + CoordinatesOf(spot.point));
    AddPictureToTooltip(subject, FrameOf(spot.at));
    if (canvas.clicked) selection.JumpTo(spot.machine, spot.at);
  } else if (dots != nullptr) {
    const Dot& dot =
        selected != nullptr && selected->machine == m_dots[dots->top].machine ? *selected : m_dots[dots->top];
    const MachineLog* const machine = history.machines.ById(dot.machine);
    if (machine == nullptr) return;
    Tooltip(DescribeDot(history, *machine, dot, frame) +
            (dots->count > 1 ? "\n" + Grouped(dots->count - 1) + " more here. Zoom in, or list them with Near." : ""));
    if (canvas.clicked) selection.Choose(dot.machine);
    if (canvas.right_clicked) selection.menu_request = {machine->id, machine->type, dot.state};
  }
}

}  // namespace statescope::detail
