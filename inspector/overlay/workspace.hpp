// The overlay draws the views with Dear ImGui. The same panels serve a running game, the viewer and the web page,
// because each panel is given only a Subject (what to show) and a Selection (the user's place in it). Panels never
// change History. They queue commands, which run after all drawing, since a command may index new records and so move
// what a panel is reading.
//
// The overlay is a guest in the game. It uses the game's ImGui context, font and style, leaves the keyboard to the
// game, and knows nothing of its renderer. Each costly view has a Throttle, so that the time per frame hardly depends
// on the size of History. Rows and buttons keep still under the pointer, so that a click lands where it was aimed while
// the game runs.
//
// The Workspace owns all the panels, and lays them out in a window.
#pragma once

#include <statescope/inspector.hpp>

#include "overlay/breakpoints_panel.hpp"
#include "overlay/context_menu.hpp"
#include "overlay/gamepad.hpp"
#include "overlay/graph_panel.hpp"
#include "overlay/history_panel.hpp"
#include "overlay/layout.hpp"
#include "overlay/problems_panel.hpp"
#include "overlay/scene_panels.hpp"
#include "overlay/source_popup.hpp"
#include "overlay/stats_panel.hpp"
#include "overlay/story_panel.hpp"
#include "overlay/throttle.hpp"
#include "overlay/toolbar.hpp"
#include "overlay/watches_panel.hpp"
#include "overlay/why_panel.hpp"

namespace statescope::detail {

class Workspace {
 public:
  Workspace() = default;
  explicit Workspace(Keys keys) { m_toolbar.keys = keys; }

  // Each fills the rest of the current window. DrawAll returns whether the user asked for the window's other view.
  bool DrawAll(Subject& subject, const WindowParts& window = {});
  void DrawOne(Subject& subject, Panel panel);
  // DrawAll and DrawOne do these themselves, so call them only when neither is drawn.
  void SyncLayout();
  void ReadKeys(Subject& subject) { m_toolbar.HandleKeys(subject, selection, time); }
  void ReadGamepadWhileHidden(Subject& subject);

  // Whether this machine is selected, or its row is under the pointer.
  bool PointsOut(MachineId machine) const;

  // Call this when the same run has been read into a new History. The user's place and choices stay.
  void HistoryReplaced();
  // Returns a workspace for another run of the same game. It keeps the layout and the filters, but nothing that names a
  // machine or a frame.
  Workspace ForNextRun() const;

  Selection selection;
  TimeView time;
  PanelLayout layout;
  bool saves_layout = true;  // The settings hold only one layout, so a second workspace on the screen clears this.

 private:
  void RefreshView(Subject& subject);
  void FollowWorld(const Subject& subject);
  void LeadWorld(Subject& subject);
  void Prepare(Subject& subject);
  void Finish(Subject& subject);
  void Draw(Subject& subject, Panel panel);
  void DrawToolbarInPane(Subject& subject, float width);
  void DrawWithScene(Subject& subject, float least_width);
  void DrawFull(Subject& subject);
  void DrawTabs(Subject& subject, std::vector<Panel> tabs);
  bool IsAimingBelow();
  void DrawLower(Subject& subject, bool is_narrow);
  void DrawSelected(Subject& subject);
  void DrawGraph(Subject& subject, const MachineLog& machine, float spare);
  const MachineLog* SelectedOrHint(const History& history, const std::string& to_see = "its graph and watches") const;

  Toolbar m_toolbar;
  MachinesPanel m_machines;
  HistoryPanel m_history;
  StoryPanel m_story;
  ProblemsPanel m_problems;
  BreakpointsPanel m_breakpoints;
  GraphPanel m_graph;
  WatchesPanel m_watches;
  WhyPanel m_why;
  StatsPanel m_stats;
  ScenePanels m_scene;
  ContextMenu m_menu;
  SourcePopup m_source;
  Gamepad m_gamepad;

  Folds m_folds;
  Throttle m_folds_throttle;
  std::pair<MachineFilter, bool> m_view;
  std::uint64_t m_view_revision = 0;

  SavedLayout m_saved_layout;
  bool m_graph_is_large = false;
  bool m_scene_has_column = false;
  float m_upper_ems = 0;
  Box m_lower;
  ImVec2 m_pointer;
  double m_aims_until = 0;
  int m_list_drawn_in = 0;  // The ImGui frame in which the machine list was last drawn.
  std::uint64_t m_jumps_seen = 0;
  std::uint64_t m_interruptions_seen = 0;
  std::optional<std::uint64_t> m_shown_frame;
  std::optional<std::uint64_t> m_scrubbed_to;
  bool m_cursor_leads = false;  // The last rewind came from dragging the ruler, and not from a button.
  float m_toolbar_height = 0;
};

}  // namespace statescope::detail
