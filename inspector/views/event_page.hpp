// Finds the rows of the history table. A page holds the latest events that match a query, and repeated events share a
// row.
#pragma once

#include <optional>

#include "analysis/causes.hpp"
#include "analysis/folds.hpp"
#include "analysis/transitions.hpp"
#include "views/machine_filter.hpp"

namespace statescope::detail {

struct EventRow {
  MachineId machine = 0;
  Event event{};  // The row does not keep this event's text alive, so read `text` instead.
  std::string text;
  StateId from = 0;
  std::optional<std::uint64_t> stayed;
  std::uint64_t count = 1;  // How many events the row stands for, including repeats.
  Moment last = 0;          // When the last of those events happened.
  bool is_fold = false;     // The row is one stay in a fold, and `count` is its number of steps.
  StateId partner = 0;      // The other state of the pair, if the machine is flapping.
  Cause link;               // The last machine that `text` names.
};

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
  Moment as_of = 0;
  std::uint64_t revision = 0;  // History's revision when the page was read.
  Moment read_at = 0;          // Events before this moment were all read, and no rollback can change them.
  std::uint64_t rewrites = 0;  // How many rewinds and renamings of states there had been by then.
};

// The machines in which an earlier search found matches. No other machine had one before `read_at`.
struct EarlierMatches {
  std::vector<MachineId> machines;  // Sorted by id.
  Moment read_at;
};

// `earlier` is a page for the same query and folds. If it had every match, only the machines in it are read again
// from their start, so a rare search does not read all of History each time.
EventPage FindEvents(const History& history, const EventQuery& query, const Folds& folds = {},
                     const EventPage* earlier = nullptr);

// Does the work of FindEvents for all machines, spread over many frames. Events after the survey's start are left out.
class EventSurvey {
 public:
  EventSurvey(const History& history, const EventQuery& query, const EventPage& earlier);

  // Reads up to `count` more machines, and returns whether the survey is complete.
  bool Read(const History& history, const Folds& folds, std::size_t count);
  // Empty if History has gone back since the start, or most of the rows that were found have gone.
  std::optional<EventPage> Page(const History& history, const Folds& folds) const;

  Totals totals;  // Leaves out machines that were dropped before the survey reached them.

 private:
  EventQuery m_query;
  EventPage m_page;  // The page's other fields. Page() adds the rows.
  std::optional<EarlierMatches> m_earlier;
  // A heap of the latest row of each series. It keeps only the newest kRows, since no other series can reach the page.
  std::vector<std::pair<Moment, MachineId>> m_latest;
  MachineWalk m_walk;
};

// What the Why column says.
std::string WhyOf(const History& history, const EventRow& row);
// The row's columns, separated by tabs.
std::string RowText(const History& history, const EventRow& row);

}  // namespace statescope::detail
