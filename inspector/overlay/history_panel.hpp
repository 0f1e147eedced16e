#pragma once

#include "overlay/canvas.hpp"
#include "overlay/throttle.hpp"
#include "views/event_page.hpp"

namespace statescope::detail {

// The table of transitions, lost requests and notes.
class HistoryPanel {
 public:
  HistoryPanel() { m_scroller.sticks_to_end = true; }

  // With `continues_line`, the search box goes on the current line if it fits.
  void DrawSearch(bool continues_line);
  void Draw(Subject& subject, Selection& selection);
  void HistoryReplaced() {
    m_loaded.reset();
    m_totals_throttle.Expire();
  }
  void TakeSearchFrom(const HistoryPanel& other) {
    m_query.search = other.m_query.search;
    m_selected_only = other.m_selected_only;
  }

 private:
  struct Columns {
    Box frame;
    Box time;
    Box machine;
    Box from;
    Box to;
    Box stayed;
    Box why;
    Box where;
  };

  // Goes to the page that ends at that moment.
  void ShowEndOfPage(Moment until);
  void Refresh(const Subject& subject, const Selection& selection);
  std::size_t RowsWanted(const Subject& subject, const Selection& selection) const;
  void Load(const Subject& subject);
  // As Load(), but a user who has scrolled up goes on seeing the same rows.
  void LoadInPlace(const Subject& subject);
  bool ReachesBackTo(Moment moment) const;
  std::size_t RowAt(MachineId machine, Moment at) const;
  void FollowCursor(const Subject& subject, const Selection& selection);
  void Measure(const History& history);
  Columns LayOut(Box row) const;
  void DrawRow(const Subject& subject, Selection& selection, Canvas& canvas, const EventRow& row, Box box);
  void DrawFooter(const History& history);

  EventQuery m_query;
  std::optional<EventQuery> m_loaded;
  Moment m_loaded_at = 0;
  std::uint64_t m_view_seen = 0;
  // The page stopped taking new rows, which would have pushed out those in view. Scrolling to its end lets them in.
  bool m_is_held = false;
  bool m_selected_only = false;
  EventPage m_page;
  Totals m_totals;
  std::size_t m_rows_wanted = EventPage::kRows;
  Throttle m_totals_throttle{Throttle::Turn::Totals};
  Throttle m_throttle{Throttle::Turn::History};
  Scroller m_scroller;
  std::uint64_t m_jumps_seen = 0;
  // The widths of the columns, in ems. They only grow, so that the columns keep still.
  float m_frame_width = 0;
  float m_time_width = 0;  // 0 where the game passes no dt.
  float m_machine_width = 0;
  float m_state_width = 0;
  float m_where_width = 0;
};

}  // namespace statescope::detail
