#include "overlay/workspace.hpp"

#include "base/strings.hpp"
#include "overlay/about_panel.hpp"
#include "overlay/machine_controls.hpp"
#include "overlay/popup_escape.hpp"

namespace statescope::detail {

void Workspace::HistoryReplaced() {
  m_machines.HistoryReplaced();
  m_history.HistoryReplaced();
  m_story.HistoryReplaced();
  m_graph.HistoryReplaced();
  m_why.HistoryReplaced();
  m_problems.HistoryReplaced();
  m_stats.HistoryReplaced();
  m_scene.HistoryReplaced();
  m_folds_throttle.Expire();
}

Workspace Workspace::ForNextRun() const {
  Workspace next;
  next.m_toolbar = m_toolbar;
  next.m_machines.TakeViewFrom(m_machines);
  next.m_history.TakeSearchFrom(m_history);
  next.m_graph.whole_type = m_graph.whole_type;
  next.layout = layout;
  next.m_saved_layout = m_saved_layout;
  next.m_graph_is_large = m_graph_is_large;
  return next;
}

bool Workspace::PointsOut(MachineId machine) const {
  // A game may draw its labels before the list or after it.
  const bool list_shows = ImGui::GetFrameCount() - m_list_drawn_in <= 1;
  return machine == selection.machine || (list_shows && machine == m_machines.hovered);
}

void Workspace::SyncLayout() {
  if (!saves_layout) return;
  layout.graph_of_type = m_graph.whole_type;
  layout.step_size = m_toolbar.step_size;
  layout.machines = m_machines.SaveView();
  std::optional<PanelLayout> loaded = m_saved_layout.Sync(layout);
  if (!loaded) return;
  layout = std::move(*loaded);
  m_graph.whole_type = layout.graph_of_type;
  m_toolbar.step_size = layout.step_size;
  m_machines.LoadView(layout.machines);
}

void Workspace::RefreshView(Subject& subject) {
  m_scene.KeepNearby(subject, selection, m_machines.options.filter);
  subject.preview = &m_scene.preview;
  const std::pair view(m_machines.options.filter, m_machines.folds_animations);
  m_view_revision += std::exchange(m_view, view) == view ? 0 : 1;
  subject.view_revision = m_view_revision;
  subject.folds = &m_folds;
  subject.filter = &m_machines.options.filter;
  m_folds_throttle.ExpireOnNewView(subject);
  if (!m_folds_throttle.IsDue(subject.history.revision, subject)) return;
  Folds earlier = std::exchange(m_folds, m_machines.folds_animations ? Folds(subject.history) : Folds());
  m_folds.LearnFrom(earlier);
  m_folds_throttle.Did(20000 + 32 * subject.history.names.States().size());
}

void Workspace::FollowWorld(const Subject& subject) {
  const std::optional<std::uint64_t> shown = subject.ShownFrame();
  if (std::exchange(m_shown_frame, shown) != shown && !m_cursor_leads)
    selection.JumpTo(0, shown ? EndOf(*shown) : kNever);
}

void Workspace::LeadWorld(Subject& subject) {
  for (const Command& command : subject.commands) m_cursor_leads &= !command.Shows();
  const bool scrubs = std::exchange(selection.is_scrubbed, false) && subject.CanScrub();
  const std::optional<std::uint64_t> frame = scrubs ? std::optional(selection.Frame(subject.history)) : std::nullopt;
  if (std::exchange(m_scrubbed_to, frame) == frame || !frame) return;
  m_cursor_leads = true;
  subject.Ask(Command::Of(CommandKind::Show, *frame));
}

void Workspace::Prepare(Subject& subject) {
  SyncLayout();
  RefreshView(subject);
  const History& history = subject.history;
  if (subject.controls != nullptr &&
      std::exchange(m_interruptions_seen, subject.controls->interruptions) != subject.controls->interruptions) {
    const std::optional<Stop>& stop = subject.controls->stop;
    selection.JumpTo(stop ? stop->machine : 0, kNever);
  }
  m_machines.SuggestSelection(subject, selection);
  FollowWorld(subject);
  if (!selection.IsLive() && FrameOf(selection.cursor) > history.Frame()) selection.GoLive();

  m_scene.Play(subject, selection);
  ReadKeys(subject);
  m_gamepad.Update(subject, selection, m_machines.options);

  time.Update(history.Frame() + 1);
  if (std::exchange(m_jumps_seen, selection.jumps) == selection.jumps) return;
  if (selection.IsLive()) {
    time.Follow();
  } else {
    time.Reveal(selection.Frame(history));
  }
  time.Update(history.Frame() + 1);
}

void Workspace::ReadGamepadWhileHidden(Subject& subject) {
  RefreshView(subject);
  m_gamepad.Update(subject, selection, m_machines.options);
  LeadWorld(subject);
}

void Workspace::Finish(Subject& subject) {
  const Happening mapped = selection.happening;
  m_menu.Draw(subject, selection, m_machines);
  if (!(selection.happening == mapped) && !m_scene_has_column) {
    layout.tab = Panel::Picture;
    m_graph_is_large = false;
  }
  m_source.Draw(subject.history, selection);
  LeadWorld(subject);
}

void Workspace::DrawOne(Subject& subject, Panel panel) {
  const EscapeClosesPopups escape(m_toolbar.keys);
  ImGui::PushID("statescope");
  ImGui::PushID(static_cast<int>(panel));
  Prepare(subject);
  // A window that sizes itself to its content has no room left to fill, so the panel then takes a default size.
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 size{room.x < Em(8) ? Em(40) : 0, room.y < Em(3) ? Em(14) : 0};
  if (panel == Panel::Toolbar) {
    DrawToolbarInPane(subject, size.x);
  } else if (const Pane pane{"##panel", size}) {
    if (panel == Panel::History) m_history.DrawSearch(false);
    Draw(subject, panel);
  }
  Finish(subject);
  ImGui::PopID();
  ImGui::PopID();
}

// The toolbar gets its own pane so that a click focuses that. Focusing the game's window might take the keyboard from
// the game.
void Workspace::DrawToolbarInPane(Subject& subject, float width) {
  const Pane pane("##toolbar", {width, std::max(m_toolbar_height, ImGui::GetFrameHeight())});
  if (!pane) return;
  Draw(subject, Panel::Toolbar);
  m_toolbar_height = ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y;
}

void Workspace::Draw(Subject& subject, Panel panel) {
  switch (panel) {
    case Panel::Toolbar:
      m_toolbar.Draw(subject, selection, time);
      return DrawNotices(subject);
    case Panel::Machines:
      m_list_drawn_in = ImGui::GetFrameCount();
      return m_machines.Draw(subject, selection, time);
    case Panel::History:
      return m_history.Draw(subject, selection);
    case Panel::Story:
      return m_story.Draw(subject, selection);
    case Panel::Problems:
      return m_problems.Draw(subject, selection);
    case Panel::Stats:
      return m_stats.Draw(subject, selection);
    case Panel::Picture:
      return m_scene.DrawPicture(subject, selection, time);
    case Panel::Map:
      return m_scene.DrawMap(subject, selection, time);
    case Panel::About:
      return DrawAbout(subject.history);
    case Panel::Breakpoints:
      return m_breakpoints.Draw(subject);
    case Panel::Graph:
      if (const MachineLog* const machine = SelectedOrHint(subject.history)) DrawGraph(subject, *machine, 0);
      return;
    case Panel::Why:
      if (const MachineLog* const machine = SelectedOrHint(subject.history, "why it is in its state"))
        m_why.Draw(subject, selection, *machine);
      return;
    case Panel::Watches:
      if (const MachineLog* const machine = SelectedOrHint(subject.history))
        m_watches.Draw(subject, selection, time, *machine);
      return;
  }
}

const MachineLog* Workspace::SelectedOrHint(const History& history, const std::string& to_see) const {
  const MachineLog* const machine = history.machines.ById(selection.machine);
  if (machine == nullptr) Paragraph("Select a machine to see " + to_see + ".", colour::Dim());
  return machine;
}

bool Workspace::DrawAll(Subject& subject, const WindowParts& window) {
  const EscapeClosesPopups escape(m_toolbar.keys);
  Prepare(subject);
  const Toolbar::Wish wish =
      m_toolbar.Draw(subject, selection, time, window, window.is_small ? m_problems.Count(subject) : 0);
  if (wish == Toolbar::Wish::Problems) {
    layout.tab = Panel::Problems;
    m_graph_is_large = false;
  }
  DrawNotices(subject, window.is_small);
  DrawBookmark(subject.history, selection);
  if (subject.history.machines.All().size() != 0) {
    if (!window.is_small) {
      // Inside a game the screen is already in sight, so the picture gets a column only in a wider window.
      DrawWithScene(subject, window.can_switch_view ? Em(84) : Em(66));
    } else if (const Pane pane{"##upper"}) {
      Draw(subject, Panel::Machines);
    }
    Finish(subject);
  }
  return wish != Toolbar::Wish::Nothing;
}

void Workspace::DrawWithScene(Subject& subject, float least_width) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  m_scene_has_column = room.x >= least_width && !ScenePanels::TitleFor(subject.history).empty();
  if (!m_scene_has_column) return DrawFull(subject);
  const float width = std::clamp(std::round(room.x * (1 - layout.scene_share)), Em(28), room.x - Em(12));
  if (const Pane pane{"##lists", {width, 0}}) DrawFull(subject);
  ImGui::SameLine(0, Em(0.2F));
  if (const float moved = Divider("##before_scene", Divides::Columns, room.y); moved != 0)
    layout.scene_share = std::clamp(1 - (width + moved) / room.x, 0.0F, 1.0F);
  ImGui::SameLine(0, Em(0.3F));
  if (const Pane pane{"##scene"}) m_scene.DrawBoth(subject, selection, time);
}

void Workspace::DrawFull(Subject& subject) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool is_narrow = room.x < Em(56);
  if (m_graph_is_large && subject.history.machines.ById(selection.machine) != nullptr) {
    if (const Pane pane{"##large"}) Draw(subject, Panel::Graph);
  } else if (room.y < Em(17)) {
    if (const Pane pane{"##only"})
      DrawTabs(subject, {Panel::Machines, Panel::History, Panel::Why, Panel::Story, Panel::Problems, Panel::Breakpoints,
                         Panel::Graph, Panel::Watches, Panel::Stats});
  } else {
    // The list's height only grows, so that the panels below keep still as machines come and go.
    if (!IsAimingBelow()) m_upper_ems = std::max(m_upper_ems, m_machines.WantedHeight(subject, selection) / Em());
    const float excess_rows = std::max(0.0F, std::ceil((m_upper_ems * Em() - room.y * 0.55F) / RowHeight()));
    const float wanted =
        layout.upper_share ? *layout.upper_share * room.y : m_upper_ems * Em() - excess_rows * RowHeight();
    const float height = std::clamp(std::round(wanted), Em(4), room.y - Em(6));
    if (const Pane pane{"##upper", {0, height}}) Draw(subject, Panel::Machines);
    if (const float moved = Divider("##between_rows", Divides::Rows, room.x); moved != 0)
      layout.upper_share = (height + moved) / room.y;
    DrawLower(subject, is_narrow);
  }
}

// Whether the pointer has lately moved over the lower panels. The list does not grow then, or a button would move from
// under the pointer.
bool Workspace::IsAimingBelow() {
  constexpr double kSecondsToAim = 2;
  const ImVec2 pointer = ImGui::GetIO().MousePos;
  if (pointer.x != m_pointer.x || pointer.y != m_pointer.y) m_aims_until = ImGui::GetTime() + kSecondsToAim;
  m_pointer = pointer;
  return m_lower.Contains(pointer) && ImGui::GetTime() < m_aims_until;
}

void Workspace::DrawLower(Subject& subject, bool is_narrow) {
  std::vector<Panel> tabs{Panel::History, Panel::Why, Panel::Story, Panel::Problems, Panel::Breakpoints};
  if (is_narrow) tabs.insert(tabs.end(), {Panel::Graph, Panel::Watches});
  tabs.push_back(Panel::Stats);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  m_lower = {corner.x, corner.y, corner.x + room.x, corner.y + room.y};
  const float width = is_narrow ? room.x : std::clamp(std::round(room.x * layout.left_share), Em(20), room.x - Em(16));
  if (const Pane pane{"##tabs", {width, 0}}) DrawTabs(subject, tabs);
  if (is_narrow) return;
  ImGui::SameLine(0, Em(0.2F));
  if (const float moved = Divider("##between_columns", Divides::Columns, room.y); moved != 0)
    layout.left_share = (width + moved) / room.x;
  ImGui::SameLine(0, Em(0.4F));
  if (const Pane pane{"##selected"}) DrawSelected(subject);
}

void Workspace::DrawTabs(Subject& subject, std::vector<Panel> tabs) {
  constexpr const char* kTitles[] = {"",        "Machines", "History", "Story", "Problems", "Breakpoints", "Graph",
                                     "Watches", "Why",      "Stats",   "",      "",         "About"};
  // The picture and the map share a tab.
  const std::string scene = m_scene_has_column ? "" : ScenePanels::TitleFor(subject.history);
  if (!scene.empty()) tabs.push_back(Panel::Picture);
  if (HasAbout(subject)) tabs.push_back(Panel::About);
  const Panel shown = layout.tab && std::count(tabs.begin(), tabs.end(), *layout.tab) != 0 ? *layout.tab : tabs[0];
  for (const Panel tab : tabs) {
    if (tab == Panel::Breakpoints && subject.Breakpoints() == nullptr) continue;
    const std::size_t count = tab == Panel::Problems      ? m_problems.Count(subject)
                              : tab == Panel::Breakpoints ? subject.Breakpoints()->size()
                                                          : 0;
    const std::string title = tab == Panel::Picture ? scene : kTitles[static_cast<int>(tab)];
    const std::string label = (count != 0 ? title + " (" + Grouped(count) + ")###" : title + "###").append(title);
    if (tab != tabs[0]) ContinueLine(ButtonWidth(label.c_str()));
    const bool warns = tab == Panel::Problems && count != 0 && tab != shown;
    if (Button(label.c_str(), {{}, {}, tab == shown, false, 0, warns ? colour::Warning() : 0})) layout.tab = tab;
  }
  if (shown == Panel::History) m_history.DrawSearch(true);
  if (shown == Panel::Picture) return m_scene.DrawBoth(subject, selection, time);
  Draw(subject, shown);
}

void Workspace::DrawSelected(Subject& subject) {
  const MachineLog* const machine = SelectedOrHint(subject.history);
  if (machine == nullptr) return;
  const float room = ImGui::GetContentRegionAvail().y;
  const float rows = std::min(static_cast<float>(machine->Watches().size()), std::floor(room * 0.35F / RowHeight()));
  DrawGraph(subject, *machine, rows > 0 ? rows * RowHeight() + 2 * ImGui::GetStyle().ItemSpacing.y + 1 : 0);
  if (rows <= 0) return;
  ImGui::Separator();
  m_watches.Draw(subject, selection, time, *machine);
}

void Workspace::DrawGraph(Subject& subject, const MachineLog& machine, float spare) {
  DrawMachineControls(subject, selection, machine);
  const Pane pane("##graph", {0, std::max(1.0F, ImGui::GetContentRegionAvail().y - spare)});
  if (!pane) return;

  const ImVec2 start = ImGui::GetCursorScreenPos();
  const auto toggle = [](bool& value, const char* text, const char* hint) {
    if (Link(text)) value = !value;
    Hint(hint);
  };
  toggle(m_graph.whole_type, m_graph.whole_type ? "Show this machine" : "Show whole type",
         "Switch between this machine's graph and that of every machine of its type");
  const char* const size = m_graph_is_large ? "Shrink" : "Enlarge";
  ContinueAtRight(TextWidth(size));
  toggle(m_graph_is_large, size, "Drag pans the graph, the wheel zooms, and a double-click fits it");
  ImGui::SetCursorScreenPos({start.x, start.y + Em()});
  m_graph.Draw(subject, selection, machine);
}

}  // namespace statescope::detail
