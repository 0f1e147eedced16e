#include "overlay/machines_panel.hpp"

#include "views/held_rows.hpp"

namespace statescope::detail {
namespace {

void PaintTitles(const Canvas& canvas, const History& history, const Selection& selection,
                 const MachineColumns& titles) {
  if (selection.IsLive()) {
    PaintText(canvas.draw, titles.current, TextWidth("Current") <= titles.current.Width() ? "Current" : "Now",
              colour::Dim());
  } else {
    const std::string frame = std::to_string(selection.Frame(history));
    const bool fits = TextWidth("At frame " + frame) <= titles.current.Width();
    PaintText(canvas.draw, titles.current, (fits ? "At frame " : "At ") + frame, colour::Link());
  }
  PaintText(canvas.draw, titles.next, "Next", colour::Dim());
  PaintText(canvas.draw, titles.frames, "Frames", colour::Dim(), Align::Right);
}

}  // namespace

float MachinesPanel::WantedHeight(const Subject& subject, const Selection& selection) {
  if (m_rows.empty()) Refresh(subject, selection);
  constexpr std::size_t kFewestRows = 2;
  constexpr std::size_t kMostRows = 200;
  return ImGui::GetFrameHeight() + Em(0.2F) +
         RowHeight() * static_cast<float>(std::clamp(m_rows.size(), kFewestRows, kMostRows));
}

void MachinesPanel::KeepUp(const Subject& subject) {
  const History& history = subject.history;
  const bool reads_all = m_throttle.IsExpired() || subject.IsStill();
  // Any event can change the order, or what the filter matches. Machines also stop being recent as time passes, so the
  // list is refreshed every few frames even with no events.
  constexpr std::uint64_t kFramesPerLook = 16;
  if (!m_throttle.IsDue(history.machines.revision + history.revision + history.problems.revision +
                            history.Frame() / kFramesPerLook + m_releases,
                        subject)) {
    if (m_rows_are_behind) ArrangeRows(subject);
    return;
  }
  const std::set<MachineId> pinned_before = std::exchange(options.pinned, m_pins.Find(history));
  if (reads_all || options.pinned != pinned_before) {
    m_survey.ReadAll(history, options, *subject.folds);
  } else {
    m_survey.ReadChanges(history, options, *subject.folds);
  }
  m_throttle.DidList(8 * history.machines.All().size() + m_survey.visits_read);
  m_rows_are_behind = true;
  if (reads_all || !m_throttle.IsCostly()) ArrangeRows(subject);
}

void MachinesPanel::ArrangeRows(const Subject& subject) {
  ListMachines(subject.history, options, *subject.folds, m_survey, m_next_rows);
  if (m_holds_rows) HoldRows(m_rows, m_scroller.End(), m_clicked_row, m_next_rows);
  m_rows.swap(m_next_rows);
  m_rows_are_held = m_holds_rows;
  m_has_new_rows = true;
  m_rows_are_behind = false;
  m_clicked_row.reset();
}

void MachinesPanel::Refresh(const Subject& subject, const Selection& selection) {
  const History& history = subject.history;
  const auto is_selected = [&](const MachineRow& row) { return row.machine == selection.machine; };
  const bool newly_selected = std::exchange(options.selected, selection.machine) != selection.machine;
  const bool newly_chosen = newly_selected && selection.machine != selection.suggested;
  if (newly_chosen) m_throttle.Expire();
  if (!m_holds_rows && std::exchange(m_rows_are_held, false)) ++m_releases;
  if (newly_selected && std::none_of(m_rows.begin(), m_rows.end(), is_selected)) ListChanged();
  if (std::exchange(m_listed_view, subject.view_revision) != subject.view_revision) ListChanged();
  if (std::exchange(m_listed_order, options.order) != options.order) {
    ListChanged();
    m_scroller = {};
  }
  KeepUp(subject);
  if (newly_chosen) {
    const auto row =
        std::find_if(m_rows.begin() + static_cast<std::ptrdiff_t>(std::min(m_scroller.First(), m_rows.size())),
                     m_rows.end(), is_selected);
    const auto found = row != m_rows.end() ? row : std::find_if(m_rows.begin(), m_rows.end(), is_selected);
    if (found != m_rows.end() && selection.machine != 0)
      m_scroller.Reveal(static_cast<std::size_t>(found - m_rows.begin()));
  }

  m_problems_throttle.HurryOnChange(history.problems.revision);
  if (!m_problems_throttle.IsDue(history.problems.revision + (m_problems.MachineCount() == 0 ? 0 : history.revision),
                                 subject))
    return;
  m_problems = ProblemsByMachine(history);
  m_problems_throttle.Did(64 * m_problems.MachineCount());
}

void MachinesPanel::SuggestSelection(const Subject& subject, Selection& selection) {
  const History& history = subject.history;
  if (selection.machine != selection.suggested) return;
  // The suggestion must not change while the pointer is on a panel. The toolbar is not a pane, so it can still change
  // while the user steps from there. Panels that are drawn singly each call this, and the one under the pointer may
  // come last, so the hold lasts into the next frame.
  constexpr ImGuiHoveredFlags kEvenIfBusy = ImGuiHoveredFlags_AllowWhenBlockedByActiveItem;
  const bool is_on_pane =
      ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | kEvenIfBusy) && !ImGui::IsWindowHovered(kEvenIfBusy);
  if (is_on_pane || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) m_aims_until = ImGui::GetFrameCount() + 1;
  if (selection.machine != 0 && (!selection.IsLive() || ImGui::GetFrameCount() <= m_aims_until)) return;
  if (m_rows.empty() || ImGui::GetFrameCount() > m_drawn_in + 1) Refresh(subject, selection);
  if (!std::exchange(m_has_new_rows, false) && selection.machine != 0) return;

  const auto is_present = [&](MachineId id) {
    const MachineLog* const machine = history.machines.ById(id);
    return machine != nullptr && !IsGone(history, *machine);
  };
  const auto top =
      std::find_if(m_rows.begin(), m_rows.end(), [&](const MachineRow& row) { return is_present(row.machine); });
  if (top != m_rows.end()) {
    selection.machine = top->machine;
  } else if (!is_present(selection.machine)) {
    // Every row is a group, or the list is of machines that are gone.
    history.machines.All().ForEach([&](const MachineLog& machine) {
      if (selection.machine == 0 || (!IsGone(history, machine) && !is_present(selection.machine)))
        selection.machine = machine.id;
    });
  }
  selection.suggested = selection.machine;
}

void MachinesPanel::TogglePin(const History& history, const MachineLog& machine) {
  m_pins.Toggle(history, machine);
  options.pinned = m_pins.Find(history);
  ListChanged();
}

void MachinesPanel::DrawHeader(const History& history, Selection& selection, const MachineColumns& titles) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float gap = Em(0.2F);
  const float width = titles.name.Width() - ButtonWidth("View") - 2 * gap;
  const char* const hint = "Filter machines";
  TextField("##filter", ButtonWidth(hint) <= width ? hint : "Filter", options.filter.text, width);
  ImGui::SameLine(0, gap);
  DrawViewMenu(history, selection);
  ImGui::SetCursorScreenPos(start);
}

void MachinesPanel::Draw(Subject& subject, Selection& selection, TimeView& time) {
  const History& history = subject.history;
  // If the list was hidden in the last frame, the pointer is no longer holding its rows.
  if (ImGui::GetFrameCount() > std::exchange(m_drawn_in, ImGui::GetFrameCount()) + 1) m_holds_rows = false;
  Refresh(subject, selection);
  Measure(subject, selection.cursor);

  const ImVec2 start = ImGui::GetCursorScreenPos();
  const Box header{start.x, start.y, start.x + ImGui::GetContentRegionAvail().x - Scroller::BarWidth(),
                   start.y + ImGui::GetFrameHeight()};
  const MachineColumns titles = m_needs.LayOut(header);
  DrawHeader(history, selection, titles);  // The header comes before the canvas, so that its controls get the mouse.

  Canvas canvas("##machines");
  PaintTitles(canvas, history, selection, titles);
  const Box list{canvas.box.left, header.bottom + Em(0.2F), canvas.box.right, canvas.box.bottom};
  m_scroller.Update(canvas, list, list.Between(list.left, titles.lanes.left), m_rows.size());
  m_holds_rows = canvas.Hovers(list) || canvas.held;
  Timeline timeline(subject, selection, time, canvas, titles.lanes,
                    list.Between(titles.lanes.left, titles.lanes.right));
  if (m_rows.empty() && history.machines.All().size() != 0)
    PaintText(canvas.draw, m_scroller.RowBox(list, 0),
              options.filter.text.empty() ? "The View menu hides every machine."
                                          : "No machine, type or current state matches the filter.",
              colour::Dim());

  hovered = 0;
  for (std::size_t i = m_scroller.First(); i < m_scroller.End(); ++i) {
    const MachineRow& row = m_rows[i];
    const Box box = m_scroller.RowBox(list, i);
    const MachineLog* const machine = history.machines.ById(row.machine);
    if (canvas.Hovers(box)) hovered = row.machine;
    if (canvas.Clicks(box)) m_clicked_row = i;
    canvas.PaintRowBackground(box, row.kind == MachineRowKind::Machine && row.machine == selection.machine);
    if (row.machine == 0) {
      DrawGroup(history, selection, canvas, row, box);
      timeline.PaintBirths(row.births, box);
    } else if (machine != nullptr && row.kind == MachineRowKind::Machine) {
      DrawMachine(subject, selection, canvas, timeline, *machine, i, box);
    } else if (machine != nullptr) {
      DrawTrack(history, selection, canvas, time, *machine, row, box);
    }
  }
  timeline.Finish();
}

}  // namespace statescope::detail
