#include "overlay/history_panel.hpp"

#include "base/strings.hpp"
#include "views/problem_marks.hpp"
#include "views/time_text.hpp"

namespace statescope::detail {

void HistoryPanel::DrawSearch(bool continues_line) {
  const float width =
      std::min(Em(13), continues_line && RestOfLine() >= Em(6.5F) ? RestOfLine() : ImGui::GetContentRegionAvail().x);
  if (continues_line) ContinueAtRight(width);
  if (TextField("##search", "Search history", m_query.search, width)) ShowEndOfPage(kNever);
}

void HistoryPanel::ShowEndOfPage(Moment until) {
  m_query.until = until;
  m_is_held = false;
  m_scroller.FollowEnd();
}

void HistoryPanel::Load(const Subject& subject) {
  const History& history = subject.history;
  m_page = FindEvents(history, m_query, *subject.folds, m_loaded == m_query ? &m_page : nullptr, m_rows_wanted);
  m_loaded = m_query;
  m_scroller.unloaded_rows = m_page.has_older ? EventPage::kRows - std::min(EventPage::kRows, m_page.rows.size()) : 0;
  m_loaded_at = history.Now();
  const std::size_t work = m_page.events_read + 16 * m_page.rows.size() + 8 * history.machines.All().size();
  // An older page seldom changes, so it may be refreshed as rarely as the graph is.
  m_query.until == kNever ? m_throttle.DidList(work) : m_throttle.Did(work);
}

void HistoryPanel::LoadInPlace(const Subject& subject) {
  if (m_scroller.IsAtEnd() || m_scroller.End() > m_page.rows.size() || m_page.rows.empty()) return Load(subject);
  const MachineId machine = m_page.rows[m_scroller.First()].machine;
  const Moment top = m_page.rows[m_scroller.First()].event.at;
  const Moment bottom = m_page.rows[m_scroller.End() - 1].event.at;
  const Moment old_end = std::min(m_query.until, m_loaded_at);
  Load(subject);
  // A full page drops its oldest row for each new one. Once that would take the rows in view, the page ends earlier.
  for (const Moment until : {old_end, bottom}) {
    if (ReachesBackTo(top)) break;
    m_is_held = m_is_held || m_query.until == kNever;
    m_query.until = until;
    Load(subject);
  }
  const std::size_t row = RowAt(machine, top);
  m_scroller.SetFirst(row);
  if (m_is_held) m_scroller.Reveal(row);
}

bool HistoryPanel::ReachesBackTo(Moment moment) const { return !m_page.has_older || m_page.rows[0].event.at <= moment; }

std::size_t HistoryPanel::RowAt(MachineId machine, Moment at) const {
  return m_page.Find(machine, at).value_or(NearestRow(m_page.rows, at, [](const EventRow& row) {
    return row.event.at;
  }));
}

// While the list follows a running game, only its last rows are in view, so the rest load when the user points at it.
// That is done only once a whole page is known to be full, or Older would be offered with nothing older to show. With a
// filter that is never known for long, since a machine's rows go when it leaves the state that the filter names.
std::size_t HistoryPanel::RowsWanted(const Subject& subject, const Selection& selection) const {
  constexpr std::size_t kSpareRows = 20;
  const bool follows_game = !subject.IsStill() && selection.IsLive() && m_query.until == kNever && m_scroller.IsAtEnd();
  const bool overflows = m_loaded == m_query && m_page.has_older && m_query.filter.IsEmpty();
  const bool is_hovered =
      ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  return follows_game && overflows && !is_hovered ? m_scroller.End() - m_scroller.First() + kSpareRows
                                                  : EventPage::kRows;
}

void HistoryPanel::Refresh(const Subject& subject, const Selection& selection) {
  const History& history = subject.history;
  m_query.machine = m_selected_only ? selection.machine : 0;
  m_query.filter = *subject.filter;
  const bool jumped = std::exchange(m_jumps_seen, selection.jumps) != selection.jumps;
  if ((jumped && selection.IsLive()) || (m_is_held && m_scroller.IsAtEnd())) ShowEndOfPage(kNever);
  if (m_query.until > history.Now()) m_query.until = kNever;
  // New folds or a rewind can change any row, and how many there are.
  const std::uint64_t view = subject.view_revision + history.rewinds;
  if (std::exchange(m_view_seen, view) != view) m_loaded.reset();

  const std::size_t rows_before = std::exchange(m_rows_wanted, RowsWanted(subject, selection));
  if (!(m_loaded == m_query) || m_rows_wanted > rows_before) m_throttle.Expire();
  const std::uint64_t revision = history.revision + history.machines.revision;
  if (m_throttle.IsDue(revision, subject)) LoadInPlace(subject);
  if (m_totals_throttle.IsDue(revision, subject)) {
    constexpr std::size_t kWorkToCountAMachine = 12;
    m_totals = CountTotals(history);
    m_totals_throttle.Did(kWorkToCountAMachine * history.machines.All().size());
  }
  if (jumped && !selection.IsLive()) FollowCursor(subject, selection);
}

void HistoryPanel::FollowCursor(const Subject& subject, const Selection& selection) {
  constexpr std::uint64_t kFramesOfContext = 120;
  const auto covers = [&] { return !m_page.rows.empty() && ReachesBackTo(selection.event); };
  Moment newest = 0;
  for (const EventRow& row : m_page.rows) newest = std::max(newest, row.last);
  for (const Moment until : {kNever, EndOf(FrameOf(selection.event) + kFramesOfContext), selection.event}) {
    if (until == kNever ? covers() && selection.event <= newest : covers()) break;
    m_query.until = until;
    m_is_held = false;
    Load(subject);
  }
  m_scroller.Reveal(RowAt(selection.machine, selection.event));
}

void HistoryPanel::Measure(const History& history) {
  const Names& names = history.names;
  const auto grow = [](float& ems, float pixels) { ems = std::max(ems, pixels / Em()); };
  m_frame_width = SteadyWidth(std::to_string(history.Frame())) / Em();
  const std::string whole_seconds = Decimal(std::ceil(history.times.At(history.Frame())), 12);
  m_time_width = history.HasGameTime() ? SteadyWidth(whole_seconds + ".00 s") / Em() : 0;
  for (std::size_t i = m_scroller.First(); i < m_scroller.End(); ++i) {
    const EventRow& row = m_page.rows[i];
    if (const MachineLog* const machine = history.machines.ById(row.machine))
      grow(m_machine_width, TextWidth(FullLabelOf(history, *machine)));
    grow(m_state_width,
         std::max(ChipWidth(names.NameOf(row.from)), ChipWidth(names.NameOf(names.StateAt(row.event.Where())))));
    grow(m_where_width, TextWidth(names.PlaceOf(row.event.Where())));
  }
}

HistoryPanel::Columns HistoryPanel::LayOut(Box row) const {
  const float gap = Em(0.6F);
  const auto fit = [&](float ems, const char* title, float most) {
    return std::max(Em(std::min(ems, most)) + 1, TextWidth(title)) + gap;
  };
  const float frame = fit(m_frame_width, "Frame", 12);
  const float machine = fit(m_machine_width, "Machine", 12);
  const float to = fit(m_state_width, "From", 12);
  const float where = fit(m_where_width, "Where", 12) - gap;
  float time = m_time_width > 0 ? fit(m_time_width, "0.017 s", 12) : 0;
  float from = to;
  float stayed = fit(0, "Stayed", 0) + gap;
  row.Take(Em(0.3F));
  // In a narrow panel, the reason matters more than the seconds, the stay and the previous state.
  const auto left_for_why = [&] { return row.Width() - frame - time - machine - from - to - stayed - where; };
  if (left_for_why() < Em(12)) time = 0;
  if (left_for_why() < Em(8)) stayed = 0;
  if (left_for_why() < Em(8)) from = 0;
  const float squeeze = std::min(1.0F, std::max(0.0F, row.Width() - frame) / (machine + to + where + Em(5)));
  const float why = squeeze < 1 ? Em(5) * squeeze : left_for_why();
  Columns columns{row.Take(frame),
                  row.Take(time),
                  row.Take(machine * squeeze),
                  row.Take(from),
                  row.Take(to * squeeze),
                  row.Take(stayed),
                  row.Take(why),
                  row};
  for (Box* column : {&columns.frame, &columns.time, &columns.machine, &columns.from, &columns.to, &columns.why})
    column->right -= gap;
  columns.stayed.right -= 2 * gap;
  return columns;
}

void HistoryPanel::Draw(Subject& subject, Selection& selection) {
  const History& history = subject.history;
  Refresh(subject, selection);
  const bool has_footer = ImGui::GetContentRegionAvail().y > 4 * RowHeight() + ImGui::GetFrameHeightWithSpacing();
  {
    Canvas canvas("##history", has_footer ? ImGui::GetFrameHeightWithSpacing() : 0);
    const Box list{canvas.box.left, canvas.box.top + Em(1.3F), canvas.box.right, canvas.box.bottom};
    m_scroller.Update(canvas, list, list, m_page.rows.size());
    Measure(history);
    const Columns titles = LayOut({list.left, canvas.box.top, list.right - Scroller::BarWidth(), list.top});
    for (const auto& [box, title] : {std::pair(titles.frame, "Frame"),
                                     {titles.time, "Time"},
                                     {titles.machine, "Machine"},
                                     {titles.from, "From"},
                                     {titles.to, "To"},
                                     {titles.why, "Why"},
                                     {titles.where, "Where"}}) {
      PaintText(canvas.draw, box, title, colour::Dim());
    }
    PaintText(canvas.draw, titles.stayed, "Stayed", colour::Dim(), Align::Right);
    if (m_page.rows.empty())
      PaintText(canvas.draw, m_scroller.RowBox(list, 0).Inset(Em(0.3F), 0),
                !m_query.search.empty()     ? "No row matches the search."
                : !m_query.filter.IsEmpty() ? "No row is of a machine that the filter shows."
                : m_totals.lost != 0        ? "No row has been kept."
                                            : "Nothing has happened yet.",
                colour::Dim());

    std::optional<std::size_t> current;
    if (!selection.IsLive()) current = m_page.Find(selection.machine, selection.event);
    for (std::size_t i = m_scroller.First(); i < m_scroller.End(); ++i) {
      const Box box = m_scroller.RowBox(list, i);
      canvas.PaintRowBackground(box, current == i || m_page.rows[i].event.at == selection.event);
      DrawRow(subject, selection, canvas, m_page.rows[i], box);
    }
  }
  if (has_footer) DrawFooter(history);
}

void HistoryPanel::DrawRow(const Subject& subject, Selection& selection, Canvas& canvas, const EventRow& row, Box box) {
  const History& history = subject.history;
  const Names& names = history.names;
  const Columns columns = LayOut(box);
  const Event& event = row.event;
  const MachineLog* const machine = history.machines.ById(row.machine);
  const StateId to = names.StateAt(event.Where());
  const bool is_suspect = IsSuspect(row);

  PaintText(canvas.draw, columns.frame, std::to_string(event.Frame()), colour::Text());
  if (columns.time.Width() > 0)
    PaintText(canvas.draw, columns.time, SecondsText(history.times.At(event.Frame())), colour::Dim());
  if (canvas.Hovers(columns.frame) && history.HasGameTime()) Tooltip("Frame " + FrameAndTime(history, event.Frame()));
  canvas.PaintName(columns.machine, machine != nullptr ? FullLabelOf(history, *machine) : "(dropped)", colour::Text());
  const auto chip = [&](Box area, StateId state, Chip style) {
    const Folds::Fold* const fold = event.IsVisit() ? subject.folds->FoldOf(state) : nullptr;
    return fold != nullptr ? PaintChip(canvas.draw, area, names, subject.folds->HeadOf(state), style, fold->name)
                           : PaintChip(canvas.draw, area, names, state, style);
  };
  const Box from_chip = chip(columns.from, row.from, Chip::Filled);
  const Box to_chip = chip(columns.to, to, event.IsVisit() ? Chip::Filled : Chip::Outlined);
  if (canvas.Hovers(from_chip) || canvas.Hovers(to_chip))
    Tooltip(Printable(names.NameOf(canvas.Hovers(to_chip) ? to : row.from)));
  if (row.stayed) canvas.PaintCell(columns.stayed, std::to_string(*row.stayed), colour::Text(), Align::Right);
  if (row.stayed && *row.stayed <= event.Frame() && canvas.Hovers(columns.stayed))
    Tooltip(FramesAndTime(history, event.Frame() - *row.stayed, *row.stayed));
  // A note has no state, stay or line to show, so its text takes their room too.
  const bool is_note = to == 0 && !event.IsVisit() && event.Where() == 0;
  if (canvas.PaintLinkedCell(is_note ? box.Between(columns.to.left, box.right) : columns.why, WhyOf(history, row),
                             row.link.machine != 0 ? row.link.text : "",
                             is_suspect ? colour::Warning() : colour::Text()))
    selection.Follow(row.link);
  if (canvas.PaintLink(columns.where, names.PlaceOf(event.Where()))) selection.source_request = event.Where();

  if (canvas.Clicks(box)) selection.JumpTo(row.machine, event.at);
  if (machine == nullptr || !canvas.OpensMenu(box)) return;
  MenuTarget target{row.machine, machine->type, to, row.from, event.RequestFrame()};
  if (canvas.Hovers(from_chip) || to == 0) target = {row.machine, machine->type, row.from, 0, event.RequestFrame()};
  target.row_text = RowText(history, row);
  selection.menu_request = target;
}

void HistoryPanel::DrawFooter(const History& history) {
  const bool is_paged = m_page.has_older || m_query.until != kNever;
  float buttons = 0;
  for (const char* label : {"Selected only", "Copy", "Older", "Latest"}) {
    if (is_paged || label[0] == 'S' || label[0] == 'C') buttons += ButtonWidth(label) + ImGui::GetStyle().ItemSpacing.x;
  }
  const std::string extent =
      m_query.until < history.Now() ? "Rows up to frame " + std::to_string(FrameOf(m_query.until)) + "; " : "";
  LineLabel(extent + Describe(m_totals), colour::Dim(), std::max(1.0F, ImGui::GetContentRegionAvail().x - buttons - 1));
  ContinueAtRight(buttons - ImGui::GetStyle().ItemSpacing.x);
  if (is_paged) {
    if (Button("Older", {"Show the thousand rows before these", m_page.has_older ? "" : "These are the oldest rows."}))
      ShowEndOfPage(m_page.rows[0].event.at - 1);
    ImGui::SameLine();
    if (Button("Latest", {"Show the latest rows"})) ShowEndOfPage(kNever);
    ImGui::SameLine();
  }
  if (Button("Selected only", {"Show the rows of the selected machine alone", {}, m_selected_only}))
    m_selected_only = !m_selected_only;
  ImGui::SameLine();
  if (!Button("Copy", {"Copy these rows, with tabs between the columns. Right-click a row to copy it alone."})) return;
  std::string text = "Frame\tMachine\tFrom\tTo\tStayed\tWhy\tWhere\n";
  for (const EventRow& row : m_page.rows) text += RowText(history, row) + "\n";
  ImGui::SetClipboardText(text.c_str());
}

}  // namespace statescope::detail
