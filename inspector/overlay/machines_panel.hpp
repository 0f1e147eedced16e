// A row per machine: its name, its current and next state, and its timeline.
#pragma once

#include "overlay/machine_cells.hpp"
#include "overlay/throttle.hpp"
#include "overlay/timeline.hpp"
#include "views/machine_list.hpp"
#include "views/pins.hpp"
#include "views/problem_marks.hpp"

namespace statescope::detail {

class MachinesPanel {
 public:
  void Draw(Subject& subject, Selection& selection, TimeView& time);
  // Returns the height that would show every row.
  float WantedHeight(const Subject& subject, const Selection& selection);
  // Selects the machine at the top of the list, until somebody chooses one.
  void SuggestSelection(const Subject& subject, Selection& selection);
  void TogglePin(const History& history, const MachineLog& machine);

  // Copies the other panel's view options, except those that hold the id of a machine or a type.
  void TakeViewFrom(const MachinesPanel& other);
  // The View menu's choices and the pins as one line, such as "sort:busiest pin:Hero". Loading ignores unknown words.
  std::string SaveView() const;
  void LoadView(std::string_view line);

  ListOptions options;
  bool folds_animations = true;
  MachineId hovered = 0;  // The machine whose row was under the pointer when the list was last drawn.
  // Call this when the user changes what is listed. The rows may then move even while the pointer is over them.
  void ListChanged() {
    m_throttle.Expire();
    m_holds_rows = false;
  }
  void HistoryReplaced() {
    m_throttle.Expire();
    m_problems_throttle.Expire();
    m_past_counts.clear();
    m_survey = {};
  }

 private:
  void KeepUp(const Subject& subject);
  void ArrangeRows(const Subject& subject);
  void Refresh(const Subject& subject, const Selection& selection);
  void DrawHeader(const History& history, Selection& selection, const MachineColumns& titles);

  // This is in machines_panel_menu.cpp.
  void DrawViewMenu(const History& history, Selection& selection);

  // These are in machines_panel_rows.cpp.
  void Measure(const Subject& subject, Moment cursor);
  void DrawGroup(const History& history, Selection& selection, const Canvas& canvas, const MachineRow& row, Box box);
  void DrawMachine(const Subject& subject, Selection& selection, const Canvas& canvas, Timeline& timeline,
                   const MachineLog& machine, std::size_t index, Box box);
  void DrawName(const History& history, const Canvas& canvas, const MachineLog& machine, const MachineRow& row,
                Box box) const;
  // Each of these draws a switch at the right of `name`, and returns the box that it covers.
  Box DrawTrackSwitch(const Canvas& canvas, const MachineLog& machine, Box name);
  Box DrawChildSwitch(const History& history, const Selection& selection, const Canvas& canvas, const MachineRow& row,
                      Box name);
  void DrawTrack(const History& history, Selection& selection, Canvas& canvas, const TimeView& time,
                 const MachineLog& machine, const MachineRow& row, Box box) const;
  std::string CountsFor(const History& history, TypeId type, Moment cursor);

  std::vector<MachineRow> m_rows;
  MachineSurvey m_survey;
  ProblemsByMachine m_problems;
  std::map<TypeId, std::string> m_past_counts;
  Moment m_counted_at = kNever;
  Throttle m_problems_throttle;
  Throttle m_throttle{Throttle::Turn::Machines};
  Pins m_pins;
  Scroller m_scroller;
  MachineColumnNeeds m_needs;
  StayStarts m_stay_starts;
  std::vector<MachineRow> m_next_rows;  // Scratch space, kept to avoid allocating it each time.
  ListOptions::Order m_listed_order = ListOptions::Order::Active;
  std::uint64_t m_listed_view = 0;
  bool m_holds_rows = false;       // The pointer is over the rows, so they must not move.
  bool m_rows_are_held = false;    // The rows were kept in place, so they may be out of order.
  bool m_rows_are_behind = false;  // The survey has been read since the rows were arranged.
  bool m_has_new_rows = false;     // The rows have changed since a selection was last suggested.
  std::uint64_t m_releases = 0;    // How often the pointer has left held rows. Each time, the list is sorted again.
  std::optional<std::size_t> m_clicked_row;
  int m_aims_until = -1;  // Until this ImGui frame, the suggested selection does not change.
  int m_drawn_in = -1;    // The ImGui frame in which the list was last drawn.
};

}  // namespace statescope::detail
