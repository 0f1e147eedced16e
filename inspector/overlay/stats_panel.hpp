#pragma once

#include "overlay/canvas.hpp"
#include "overlay/throttle.hpp"
#include "views/statistics.hpp"

namespace statescope::detail {

// The table that `statescope stats` prints. It reads all of History, so that is done only while it is in sight, and a
// part in each frame while the game runs.
class StatsPanel {
 public:
  void Draw(Subject& subject, Selection& selection);
  void HistoryReplaced();

 private:
  struct Row {
    enum class Kind { Type, State, Edge, OffChart, Never };

    Kind kind = Kind::Type;
    std::string text;
    std::uint64_t count = 0;
    std::uint64_t median = 0;
    Sighting shortest{};  // For an edge, this is the first time that it was taken.
    Sighting longest{};
    Sighting unfinished{};
  };

  void Refresh(const Subject& subject);
  void ListRows(const Subject& subject);
  void AddRows(const std::string& type, const TypeFigures& figures, const Coverage& coverage);
  static void DrawRow(Canvas& canvas, Box box, float column, const Row& row, Selection& selection);

  std::vector<Row> m_rows;
  StayTally m_tally;               // The tally that m_walk is filling.
  std::set<TypeId> m_shown_types;  // The types that have a machine that passes the filter.
  std::optional<MachineWalk> m_walk;
  std::size_t m_work = 0;
  Throttle m_throttle;
  Scroller m_scroller;
};

}  // namespace statescope::detail
