// Finds the rows of the history table. A page holds the latest events that match a query, and repeated events share a
// row.
#pragma once

#include <memory>

#include "analysis/transitions.hpp"
#include "views/event_row.hpp"
#include "views/machine_filter.hpp"
#include "views/stretches.hpp"

namespace statescope::detail {

struct EventQuery {
  MachineId machine = 0;  // 0 means every machine.
  std::string search;     // Every word must be in the row.
  Moment until = kNever;
  MachineFilter filter{};

  bool operator==(const EventQuery& other) const {
    return machine == other.machine && search == other.search && until == other.until && filter == other.filter;
  }
};

struct EventPage {
  static constexpr std::size_t kRows = 1000;

  // Returns the index of the row that holds this machine's event.
  std::optional<std::size_t> Find(MachineId machine, Moment at) const;

  std::vector<EventRow> rows;  // Oldest first.
  bool has_older = false;
  std::size_t events_read = 0;

  // What reading this page has shown, which the next page for the same query need not read again.
  struct Lessons {
    Moment read_at = 0;          // Events before this moment were there to be read, and no rollback can change them.
    std::uint64_t rewrites = 0;  // How many rewinds and renamings of states there had been by then.
    std::vector<MachineId> matched;  // Sorted. No other machine had a match from the page's first row up to `read_at`.
    std::vector<StateId> fold_heads;
    std::shared_ptr<Stretches> stretches;
  } lessons;
};

// Finds the latest `rows` rows. It glances at every machine, and reads only those whose latest event could reach the
// page. `earlier` is a page for the same query. It never changes the result, but saves reading old events again.
EventPage FindEvents(const History& history, const EventQuery& query, const Folds& folds = {},
                     const EventPage* earlier = nullptr, std::size_t rows = EventPage::kRows);

}  // namespace statescope::detail
