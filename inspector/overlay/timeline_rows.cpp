// Paints one machine's row of the timeline, and handles the pointer on it.
#include "base/strings.hpp"
#include "overlay/picture_panel.hpp"
#include "overlay/timeline.hpp"
#include "views/machine_list.hpp"
#include "views/visit_details.hpp"

namespace statescope::detail {

void Timeline::PaintRow(const MachineLog& machine, int level, Box row, const std::vector<ProblemEntry>& problems) {
  const Box strip = row.Between(m_lanes.left, m_lanes.right);
  const Box lane = strip.Inset(0, std::max(0.0F, std::floor((row.Height() - Em(1.25F)) / 2)));
  const int vertex_limit = m_canvas.draw->VtxBuffer.Size + m_vertices_per_row / 2;
  m_rows.emplace(machine.id, lane);
  if (level == 0) PaintGap(machine, lane);
  if (machine.muted) return;

  const bool is_clicked = machine.id == m_selection.machine && !m_selection.IsLive();
  const std::optional<Moment> clicked = is_clicked ? std::optional(m_selection.event) : std::nullopt;
  FindShownSpans(m_history, *m_subject.folds, machine, {m_axis, m_narrowest, Em(3), level, clicked}, m_shown);
  m_last_fill = 0;
  for (std::size_t i = 0; i < m_shown.spans.size(); ++i) {
    const Span& span = m_shown.spans[i];
    // A narrow span at the right edge moves left, so that all of it shows.
    const bool is_cut_off = span.right > m_axis.width && span.right - span.left <= m_narrowest;
    const Box box =
        lane.Between(PixelAt(is_cut_off ? span.left - (span.right - m_axis.width) : span.left), PixelAt(span.right));
    if (box.Width() <= 0 || !HasVertexRoom(m_canvas.draw)) continue;
    if (span.state == 0 && span.count == 1) {
      if (machine.visits[span.first].IsUnknown()) PaintMissing(box, "muted");
      continue;
    }
    if (span.state != 0) {
      PaintVisit(machine, span, box, m_shown.is_open[i], m_canvas.draw->VtxBuffer.Size < vertex_limit);
    } else {
      PaintBlock(machine, span, box);
      m_last_fill = 0;
    }
    if (m_canvas.Hovers(strip.Between(box.left, box.right))) Interact(machine, span);
  }
  if (level != 0) return;
  PaintMarks(machine, lane);
  for (const ProblemEntry& problem : problems) PaintProblem(machine, problem, lane);
}

Box Timeline::PaintChildren(const std::vector<MachineId>& children, Box row) {
  constexpr std::size_t kMostStrips = 3;
  const std::size_t count = std::min(children.size(), kMostStrips);
  if (count == 0) return row;
  const float pitch = count == kMostStrips ? Em(0.15F) : Em(0.22F);
  const float narrowest = 2 * m_narrowest;
  const Box rest{row.left, row.top + Hairline(), row.right, row.bottom - pitch * static_cast<float>(count)};
  const Names& names = m_history.names;
  for (std::size_t i = 0; i < count; ++i) {
    const MachineLog* const child = m_history.machines.ById(children[i]);
    if (child == nullptr || child->muted) continue;
    const float top = rest.bottom + pitch * static_cast<float>(i);
    FindSpans(m_history, *child, m_axis, narrowest, m_shown.spans);
    JoinSpans(
        m_history, *child, m_axis, narrowest, [&](StateId state) { return m_subject.folds->HeadOf(state); },
        m_shown.spans);
    for (const Span& span : m_shown.spans) {
      const float left = PixelAt(span.left);
      const float right = PixelAt(span.right);
      if (left < right && HasVertexRoom(m_canvas.draw))
        m_canvas.draw->AddRectFilled({left, top + Hairline()}, {right, top + pitch},
                                     span.state != 0 ? colour::OfState(names, span.state) : colour::Text());
    }
  }
  return {rest.left, rest.top + Hairline(), rest.right, rest.bottom};
}

void Timeline::PaintBirths(const std::vector<std::uint64_t>& frames, Box row) {
  const Box lane = row.Between(m_lanes.left, m_lanes.right).Inset(0, Em(0.35F));
  for (auto frame = std::lower_bound(frames.begin(), frames.end(), m_axis.FrameAt(0));
       frame != frames.end() && X(*frame) < lane.right && HasVertexRoom(m_canvas.draw);) {
    const float x = std::max(lane.left, std::floor(X(*frame)));
    m_canvas.draw->AddRectFilled({x, lane.top}, {x + 2 * Hairline(), lane.bottom}, colour::Dim());
    frame = std::upper_bound(frame + 1, frames.end(), m_axis.FrameAt(x - lane.left + m_narrowest));
  }
}

void Timeline::PaintProblem(const MachineLog& machine, const ProblemEntry& problem, Box lane) {
  for (const FrameRange stretch : StretchesOf(m_history, machine, problem, m_shown.spans)) {
    const float left = std::max(lane.left, X(stretch.first));
    const float right = std::min(lane.right, X(std::min(stretch.last, m_history.Frame()) + 1));
    if (left < right && HasVertexRoom(m_canvas.draw))
      m_canvas.draw->AddRectFilled({left, lane.bottom},
                                   {std::max(right, left + m_narrowest), lane.bottom + 2 * Hairline()}, colour::kAlarm);
  }
}

void Timeline::PaintMissing(Box box, const std::string& text) {
  compat::StrokeRect(m_canvas.draw, box.Min(), box.Max(), colour::Text(0.3F), 0, Hairline());
  PaintText(m_canvas.draw, box.Inset(Em(0.3F), 0), text, colour::Dim(), Align::Centre);
}

void Timeline::PaintGap(const MachineLog& machine, Box lane) {
  const Series& visits = machine.visits;
  if (machine.muted) {
    PaintText(m_canvas.draw, lane, "muted: no history is kept", colour::Dim());
    return;
  }
  if (visits.Lost() == 0) return;
  const std::uint64_t end = visits.empty() ? FrameOf(std::min(machine.ended, m_history.Now())) : visits[0].Frame();
  const Box gap = lane.Between(std::max(lane.left, X(FrameOf(machine.born))), std::min(lane.right, X(end)));
  if (gap.Width() <= 0) return;
  const std::string text = DroppedText(visits, "transition") + " dropped";
  PaintMissing(gap, text);
  if (m_canvas.Hovers(gap)) Tooltip(text + " to stay in the memory budget. A Context can give a larger one.");
}

void Timeline::PaintVisit(const MachineLog& machine, const Span& span, Box box, bool is_open, bool detailed) {
  const StateId state = span.state;
  if (box.Width() > 2 * m_hairline) box.right -= m_hairline;
  const bool is_wide = detailed && box.Width() > m_narrowest_label;
  const Names& names = m_history.names;
  const ImU32 own = colour::OfState(names, state);
  const bool looks_like_another =
      own == m_last_fill && span.first != 0 && names.StateAt(machine.visits.SiteBefore(span.first)) != state;
  const ImU32 fill = m_last_fill = looks_like_another ? colour::Shaded(own) : own;
  m_canvas.draw->AddRectFilled(box.Min(), box.Max(), IsGone(m_history, machine) ? colour::Faded(fill, 0.7F) : fill);
  if (!is_wide) return;
  const Box room = box.Inset(Em(0.25F), 0);
  const Folds& folds = *m_subject.folds;
  const bool is_parent = ShowsParent(names, machine, span);
  const std::size_t leaf = names.NameOf(state).size() - names.LeafOf(state).size();
  std::string label =
      is_open || is_parent ? names.NameOf(state) : folds.LabelOf(m_history, machine, state, {span.first, span.count});
  if (!is_open && !is_parent && TextWidth(label) > room.Width()) label = folds.NameOf(names, state);
  const std::string_view name =
      WithoutPrefixToFit(names, state, std::string_view(label).substr(std::min(leaf, label.size())), room.Width());
  // A name is left out if only a letter or two of it would fit.
  if (room.Width() >= Em(3) || TextWidth(name) <= room.Width()) PaintText(m_canvas.draw, room, name, colour::kOnState);
}

// Paints visits that are too narrow to draw as stripes. Neighbouring stripes differ, so that flapping shows at any
// zoom.
void Timeline::PaintBlock(const MachineLog& machine, const Span& span, Box box) {
  const Names& names = m_history.names;
  const auto stripes = std::max<std::size_t>(2, static_cast<std::size_t>(box.Width() / m_narrowest));
  const float width = box.Width() / static_cast<float>(stripes);
  StateId previous = 0;
  for (std::size_t i = 0; i < stripes; ++i) {
    const std::size_t offset = i * span.count / stripes;
    StateId state = names.StateAt(machine.visits[span.first + offset].Where());
    if (state == previous) state = names.StateAt(machine.visits[span.first + (offset + 1) % span.count].Where());
    const float left = std::floor(box.left + width * static_cast<float>(i));
    const float right = std::floor(box.left + width * static_cast<float>(i + 1));
    m_canvas.draw->AddRectFilled({left, box.top}, {std::max(left + 1, right - Hairline()), box.bottom},
                                 colour::OfState(names, state));
    previous = state;
  }
  if (box.Width() < Em(6)) return;
  // Leaving repeats out means reading each visit, which is too slow for a large block in every frame.
  constexpr std::size_t kMostRead = 2048;
  const bool has_repeats = m_subject.folds->HasRepeats(machine.type);
  if (has_repeats && span.count > kMostRead) return;
  const std::string count =
      "\xC3\x97" + Grouped(has_repeats ? CountSteps(m_history, machine, {span.first, span.count}) : span.count);
  const Box badge = box.Inset(std::max(0.0F, std::floor((box.Width() - ChipWidth(count)) / 2)), Hairline());
  m_canvas.draw->AddRectFilled(badge.Min(), badge.Max(), colour::Backdrop(), Em(0.2F));
  PaintText(m_canvas.draw, badge, count, colour::Text(), Align::Centre);
}

void Timeline::PaintMarks(const MachineLog& machine, Box lane) {
  const Series& marks = machine.Marks();
  const float size = Em(0.3F);
  const float spacing = std::max(2 * size, 3 * m_narrowest);
  for (std::size_t i = marks.CountBefore(StartOf(m_axis.FrameAt(0)));
       i < marks.size() && HasVertexRoom(m_canvas.draw);) {
    const Event& mark = marks[i];
    const float x = X(mark.Frame());
    if (x > lane.right) break;
    const Box sign{x - size, lane.top - Hairline(), x + size, lane.top + 1.4F * size};
    const ImU32 ink = mark.Kind() == EventKind::Lost           ? colour::kAlarm
                      : mark.Kind() == EventKind::Mispredicted ? colour::Warning()
                                                               : colour::Text();
    if (x >= lane.left) m_canvas.draw->AddTriangleFilled(sign.Min(), {sign.right, sign.top}, {x, sign.bottom}, ink);
    if (m_canvas.Hovers(sign)) Tooltip(TooltipOfMark(m_history, mark));
    if (m_canvas.Clicks(sign)) m_selection.JumpTo(machine.id, mark.at);
    i = std::max(i + 1, marks.CountUntil(EndOf(m_axis.FrameAt(x - lane.left + spacing))));
  }
}

void Timeline::Interact(const MachineLog& machine, const Span& span) {
  const VisitDetails details = FindVisitInSpan(m_history, *m_subject.folds, machine, span, FrameUnderMouse());
  const Event& visit = details.visit;
  const StateId state = details.state;
  Tooltip(details.tooltip);
  AddPictureToTooltip(m_subject, FrameUnderMouse());

  if (m_canvas.clicked) {
    m_selection.JumpTo(machine.id, m_axis.X(visit.Frame()) >= 0 ? visit.at : EndOf(FrameUnderMouse()));
    m_selection.event = visit.at;
  }
  if (m_canvas.right_clicked) {
    const bool is_parent = span.state != state && m_history.names.IsWithin(state, span.state);
    m_selection.menu_request = {machine.id, machine.type, is_parent ? span.state : state,
                                is_parent ? StateId{0} : details.from, visit.RequestFrame()};
  }
}

}  // namespace statescope::detail
