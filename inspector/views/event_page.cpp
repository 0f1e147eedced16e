#include "views/event_page.hpp"

#include <algorithm>
#include <queue>

#include "base/limits.hpp"
#include "history/stays.hpp"
#include "views/event_search.hpp"

namespace statescope::detail {
namespace {

// Whether the event belongs in the row before it: it re-enters a state for the same reason, or continues a quick cycle
// of states.
bool JoinsRowBefore(const History& history, const Series& series, std::size_t index) {
  constexpr std::size_t kLongestPeriod = 5;
  const Event event = series[index];
  if (index > 0 && event.IsVisit() && IsAlike(history, event, series[index - 1])) return true;
  for (std::size_t period = 1; period <= std::min(kLongestPeriod, index); ++period) {
    if (series[index - period + 1].Frame() - series[index - period].Frame() > kQuickFrames) return false;
    if (IsAlike(history, event, series[index - period]) && (event.IsVisit() || period == 1)) return true;
  }
  return false;
}

// Walks one series backwards, a row at a time. Its row is the events from `first` up to `end`.
struct Cursor {
  // After a rollback two events can share a moment, so ties are broken to keep the order stable.
  bool operator<(const Cursor& other) const {
    return std::tuple(at, machine->id, IsOfVisits()) < std::tuple(other.at, other.machine->id, other.IsOfVisits());
  }
  bool IsOfVisits() const { return series == &machine->visits; }

  const MachineLog* machine;
  const Series* series;
  EventSearch::Bits in_machine;
  std::size_t first;
  std::size_t end;
  Moment at = 0;
  bool is_fold = false;
};

// A machine that has not been read yet. None of its rows starts after `latest`.
struct Candidate {
  bool operator<(const Candidate& other) const { return latest < other.latest; }

  Moment latest;
  const MachineLog* machine;
  bool needs_new_match;  // It had no match for the earlier page, and only its new events can change that.
};

// No event of the machine is later than this. A manager has no repeats, so its status says so without a look at its
// visits, which in a crowd lie far apart in memory.
Moment LatestEventOf(const History& history, const MachineLog& machine) {
  const bool may_repeat = !history.names.Types()[machine.type].IsManaged() && !machine.visits.empty();
  const Moment visit = may_repeat ? machine.visits.back().at : std::max(machine.status.entered, machine.born);
  const bool has_marks = machine.extras != nullptr && !machine.extras->marks.empty();
  return has_marks ? std::max(visit, machine.extras->marks.back().at) : visit;
}

EventPage::Lessons BlankLessons(const History& history, const Folds& folds) {
  // In a game that rolls back, the latest frames may still be simulated again, so they do not count as read.
  const std::uint64_t unsettled = std::min(history.Frame(), history.rollbacks.depth != 0 ? kLongestResimulation : 0);
  return {StartOf(history.Frame() - unsettled), history.rewinds + history.names.Renames(), {}, folds.Heads(), {}};
}

// Reads one page by merging the series of several machines. History must not change while the reader exists.
class PageReader {
 public:
  PageReader(const History& history, const EventQuery& query, const Folds& folds, const EventPage* earlier)
      : m_history(history), m_query(query), m_folds(folds), m_search(history, query.search) {
    EventPage::Lessons& lessons = m_page.lessons = BlankLessons(history, folds);
    const bool is_valid = earlier != nullptr && earlier->lessons.rewrites == lessons.rewrites;
    if (is_valid && earlier->lessons.fold_heads == lessons.fold_heads) lessons.stretches = earlier->lessons.stretches;
    if (lessons.stretches == nullptr) lessons.stretches = std::make_shared<Stretches>();
    lessons.stretches->steps = 0;
    if (is_valid && earlier->has_older) m_likely_from = earlier->rows[0].event.at;
    if (is_valid && (!query.search.empty() || m_has_filter)) m_earlier = earlier;
  }

  EventPage Read(std::size_t rows) {
    FindCandidates(m_likely_from, kNever);
    m_page.rows.reserve(rows);
    while (m_page.rows.size() < rows && FindLatestRow()) {
      Cursor cursor = m_cursors.top();
      m_cursors.pop();
      m_page.rows.push_back(RowFor(m_history, m_folds, *cursor.machine, *cursor.series,
                                   {cursor.first, cursor.end - cursor.first}, cursor.is_fold));
      if (Retreat(cursor)) m_cursors.push(cursor);
    }
    while (m_cursors.empty() && HasCandidateFrom(0)) OpenLatestCandidate();
    m_page.has_older = !m_cursors.empty();
    std::reverse(m_page.rows.begin(), m_page.rows.end());
    std::sort(m_page.lessons.matched.begin(), m_page.lessons.matched.end());
    m_page.events_read += m_page.lessons.stretches->steps;
    m_page.lessons.stretches->Prune(2 * (m_history.machines.All().size() + EventPage::kRows));
    return std::move(m_page);
  }

 private:
  // Adds the machines whose latest row may start in that span of time, which leaves out `before` itself.
  void FindCandidates(Moment from, Moment before) {
    std::size_t next_matched = 0;
    const auto has_matched = [&](MachineId id) {
      const std::vector<MachineId>& matched = m_earlier->lessons.matched;
      while (next_matched < matched.size() && matched[next_matched] < id) ++next_matched;
      return next_matched < matched.size() && matched[next_matched] == id;
    };
    const auto consider = [&](const MachineLog& machine) {
      const Moment latest = LatestEventOf(m_history, machine);
      const bool needs_new_match = m_earlier != nullptr && !has_matched(machine.id) && !MayMatchAnew(machine);
      const bool has_no_match = needs_new_match && latest < m_earlier->lessons.read_at;
      if (has_no_match && !m_earlier->has_older) return;
      const Moment reach = std::min({latest, m_query.until, has_no_match ? BeforeEarlierPage() : kNever});
      if (reach < from || reach >= before) return;
      machine.visits.PrefetchLatest();
      m_candidates.push({reach, &machine, needs_new_match && !has_no_match});
    };
    if (m_query.machine == 0) m_history.machines.All().ForEach(consider);
    if (const MachineLog* const machine = m_history.machines.ById(m_query.machine)) consider(*machine);
  }

  // A machine with no new match can have a row only up to this moment.
  Moment BeforeEarlierPage() const { return std::max<Moment>(m_earlier->rows[0].event.at, 1) - 1; }

  // Whether an unread machine may have a row at or after that moment.
  bool HasCandidateFrom(Moment moment) {
    const bool has_likely = !m_candidates.empty() && m_candidates.top().latest >= m_likely_from;
    if (!has_likely && moment < m_likely_from) FindCandidates(0, std::exchange(m_likely_from, 0));
    return !m_candidates.empty() && m_candidates.top().latest >= moment;
  }

  bool HasNewMatch(const MachineLog& machine, EventSearch::Bits in_machine) {
    const Moment since = m_earlier->lessons.read_at;
    for (const Series* series : {&machine.visits, &machine.Marks()}) {
      for (std::size_t i = series->size(); i > 0 && (*series)[i - 1].at >= since; --i, ++m_page.events_read) {
        if (m_search.Matches(in_machine, *series, i - 1)) return true;
      }
    }
    return false;
  }

  // Whether the machine's old events may have begun to match, through a new label or a new state that passes the
  // filter.
  bool MayMatchAnew(const MachineLog& machine) const {
    const Moment since = m_earlier->lessons.read_at;
    if (machine.status.entered >= since && m_has_filter) return true;
    const bool was_renamed = machine.extras != nullptr && !machine.extras->earlier_names.empty() &&
                             machine.extras->earlier_names.back().until >= since;
    // The first machine of a name gets "#1" when the second one is made.
    return machine.born >= since || was_renamed ||
           (m_seeks_first && machine.ordinal == 1 && m_history.store.texts.Namesakes(machine.name) > 1);
  }

  // Reads machines until the top cursor has the latest row of all. Returns false if no row is left.
  bool FindLatestRow() {
    while (HasCandidateFrom(m_cursors.empty() ? 0 : m_cursors.top().at)) OpenLatestCandidate();
    return !m_cursors.empty();
  }

  // Adds a cursor at the latest matching row of the machine's visits, and another for its marks.
  void OpenLatestCandidate() {
    const Candidate candidate = m_candidates.top();
    const MachineLog& machine = *candidate.machine;
    m_candidates.pop();
    if (!m_query.filter.Passes(m_history, machine)) return;
    const EventSearch::Bits in_machine = m_search.InMachine(machine);
    if (candidate.needs_new_match && !HasNewMatch(machine, in_machine)) {
      if (m_earlier->has_older) m_candidates.push({std::min(candidate.latest, BeforeEarlierPage()), &machine, false});
      return;
    }
    const std::size_t cursors_before = m_cursors.size();
    for (const Series* series : {&machine.visits, &machine.Marks()}) {
      const std::size_t end = series->CountUntil(m_query.until);
      Cursor cursor{&machine, series, in_machine, end, end};
      if (Retreat(cursor)) m_cursors.push(cursor);
    }
    if (m_cursors.size() != cursors_before) m_page.lessons.matched.push_back(machine.id);
  }

  // Moves the cursor to the matching row before its own, and returns whether there is one.
  bool Retreat(Cursor& cursor) {
    enum Test : std::uint32_t { Repeats, StaysPut, ContinuesFold, HasNoMatch };
    const Series& series = *cursor.series;
    const auto step_back = [&](std::uint32_t test, const auto& goes_on) {
      const Stretches::Key key{cursor.machine->id, 2 * test + (cursor.IsOfVisits() ? 1 : 0)};
      cursor.first = m_page.lessons.stretches->StepBack(key, series, cursor.first, goes_on);
    };
    const auto continues = [&](std::size_t index) {
      return cursor.IsOfVisits() && m_folds.Continues(m_history.names, *cursor.machine, index);
    };
    const auto repeats = [&](std::size_t index) {
      return cursor.is_fold ? continues(index)
                            : JoinsRowBefore(m_history, series, index) && !continues(index) && !continues(index - 1) &&
                                  !(index + 1 < series.size() && continues(index + 1));
    };
    for (const std::size_t start = cursor.first;;) {
      // Skip to the previous match first. If that is a repeat, the event that it repeats matches too, so no row is
      // missed.
      step_back(HasNoMatch + cursor.in_machine,
                [&](std::size_t index) { return !m_search.Matches(cursor.in_machine, series, index - 1); });
      if (cursor.first == 0) return false;
      cursor.end = cursor.first--;
      ++m_page.events_read;
      cursor.is_fold = continues(cursor.first) || (cursor.end < start && continues(cursor.end));
      // Whether the present stay continues a fold may yet change, so its start must not lie deep inside a stretch.
      if (cursor.is_fold)
        step_back(StaysPut,
                  [&](std::size_t index) { return continues(index) && IsRepeat(m_history, *cursor.machine, index); });
      step_back(cursor.is_fold ? ContinuesFold : Repeats, repeats);
      while (cursor.end < start && repeats(cursor.end)) ++cursor.end;
      const Event event = series[cursor.first];
      cursor.at = event.at;
      // Being placed in a state is no row of its own, but the fold that goes on from there is.
      if (event.Kind() != EventKind::Placed || m_history.names.StateAt(event.Where()) == 0 || cursor.is_fold)
        return true;
    }
  }

  const History& m_history;
  const EventQuery& m_query;
  const Folds& m_folds;
  EventSearch m_search;
  bool m_has_filter = !m_query.filter.IsEmpty();
  bool m_seeks_first = (m_query.search + m_query.filter.text).find_first_of("#1") != std::string::npos;
  const EventPage* m_earlier = nullptr;  // Null unless it tells which machines have no match.
  EventPage m_page;
  std::priority_queue<Candidate> m_candidates;
  // A page seldom starts before the earlier one did, so the machines that have been quiet since are at first
  // left out.
  Moment m_likely_from = 0;

  std::priority_queue<Cursor> m_cursors;
};

}  // namespace

std::optional<std::size_t> EventPage::Find(MachineId machine, Moment at) const {
  std::optional<std::size_t> holder;
  for (std::size_t i = 0; i < rows.size() && rows[i].event.at <= at; ++i) {
    const bool holds = rows[i].event.at == at || (rows[i].event.IsVisit() && at <= rows[i].last);
    if (rows[i].machine == machine && holds) holder = i;
  }
  return holder;
}

EventPage FindEvents(const History& history, const EventQuery& query, const Folds& folds, const EventPage* earlier,
                     std::size_t rows) {
  return PageReader(history, query, folds, earlier).Read(rows);
}

}  // namespace statescope::detail
