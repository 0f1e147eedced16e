#include "views/event_page.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/strings.hpp"
#include "history/labels.hpp"
#include "history/reason.hpp"
#include "history/stays.hpp"

namespace statescope::detail {
namespace {

// Matches events against the words of a search. For each name it caches a bit mask of the words that the name contains.
class Search {
 public:
  Search(const History& history, std::string_view words) : m_history(history) {
    constexpr std::size_t kMostWords = 15;
    for (words = Trimmed(words); !words.empty() && m_words.size() < kMostWords;
         words = Trimmed(words.substr(m_words.back().size()))) {
      m_words.push_back(words.substr(0, words.find(' ')));
    }
    m_all = static_cast<Bits>((1U << m_words.size()) - 1);
    if (m_all == 0) return;
    m_in_site.resize(history.names.Sites().size());
    m_in_state.resize(history.names.States().size());
    m_in_text.resize(history.store.texts.IdCount());
  }

  using Bits = std::uint16_t;
  Bits InMachine(const MachineLog& machine) const { return m_all != 0 ? In(LabelOf(m_history, machine)) : Bits{0}; }

  const History& Source() const { return m_history; }

  bool Matches(Bits in_machine, const Series& series, std::size_t index) {
    if (in_machine == m_all) return true;
    const Names& names = m_history.names;
    const Event& event = series[index];
    const StateId other = names.StateAt(event.IsVisit()                         ? series.SiteBefore(index)
                                        : event.Kind() != EventKind::LinkedNote ? event.Extra()
                                                                                : SiteId{0});
    unsigned found = in_machine | InState(other) | InState(names.StateAt(event.Where()));
    found |= Cached(m_in_site[event.Where()], [&] { return In(names.PlaceOf(event.Where())); });
    found |= Cached(m_in_text[event.Text()], [&] { return In(ReadReason(m_history, event.Text()).Text()); });
    found |= Cached(m_in_kind[static_cast<std::size_t>(event.Kind())],
                    [&] { return In(kKindWords[static_cast<std::size_t>(event.Kind())]); });
    return (found & m_all) == m_all;
  }

 private:
  static constexpr Bits kKnown = 0x8000;
  static constexpr std::string_view kKindWords[] = {"",
                                                    "sampled",
                                                    "forced by the user",
                                                    "loaded",
                                                    "loaded sampled",
                                                    "",
                                                    "lost: overwritten by",
                                                    "cancelled",
                                                    "note:",
                                                    "frozen by the user",
                                                    "thawed by the user",
                                                    "stepped alone by the user",
                                                    "resumed",
                                                    "mispredicted before a rollback",
                                                    "note:"};

  Bits In(std::string_view text) const {
    unsigned bits = 0;
    for (std::size_t i = 0; i < m_words.size(); ++i) bits |= Mentions(text, m_words[i]) ? 1U << i : 0;
    return static_cast<Bits>(bits);
  }
  template <class Compute>
  static Bits Cached(Bits& slot, Compute&& compute) {
    if (slot == 0) slot = compute() | kKnown;
    return slot;
  }
  Bits InState(StateId state) {
    return Cached(m_in_state[state], [&] { return In(m_history.names.NameOf(state)); });
  }

  const History& m_history;
  std::vector<std::string_view> m_words;
  Bits m_all = 0;
  std::vector<Bits> m_in_site;
  std::vector<Bits> m_in_state;
  std::vector<Bits> m_in_text;
  Bits m_in_kind[std::size(kKindWords)] = {};
};

// Whether the event belongs in the row before it: it re-enters a state for the same reason, or continues a quick cycle
// of states.
bool IsRepeat(const History& history, const Series& series, std::size_t index) {
  constexpr std::size_t kLongestPeriod = 5;
  const Event& event = series[index];
  if (index > 0 && event.IsVisit() && IsAlike(history, event, series[index - 1])) return true;
  for (std::size_t period = 1; period <= std::min(kLongestPeriod, index); ++period) {
    if (series[index - period + 1].Frame() - series[index - period].Frame() > kQuickFrames) return false;
    if (IsAlike(history, event, series[index - period]) && (event.IsVisit() || period == 1)) return true;
  }
  return false;
}

// Walks one series backwards, a row at a time.
struct Cursor {
  const MachineLog* machine;
  const Series* series;
  Search::Bits in_machine;
  std::size_t first;
  std::size_t end;
  Moment at = 0;
  bool is_fold = false;

  template <class GoesOn>
  void StepBackWhile(std::size_t& events_read, GoesOn&& goes_on) {
    for (; first > 0 && goes_on(first); --first) ++events_read;
  }

  bool Retreat(const Names& names, const Folds& folds, Search& search, std::size_t& events_read) {
    const auto continues = [&](std::size_t index) {
      return series == &machine->visits && folds.Continues(names, *machine, index);
    };
    const auto repeats = [&](std::size_t index) {
      return is_fold ? continues(index)
                     : IsRepeat(search.Source(), *series, index) && !continues(index) && !continues(index - 1) &&
                           !(index + 1 < series->size() && continues(index + 1));
    };
    for (const std::size_t start = first;;) {
      // Skip to the previous match first. If that is a repeat, the event that it repeats matches too, so no row is
      // missed.
      StepBackWhile(events_read, [&](std::size_t index) { return !search.Matches(in_machine, *series, index - 1); });
      if (first == 0) return false;
      end = first--;
      ++events_read;
      is_fold = continues(first) || (end < start && continues(end));
      StepBackWhile(events_read, repeats);
      while (end < start && repeats(end)) ++end;
      at = (*series)[first].at;
      if ((*series)[first].Kind() != EventKind::Placed || names.StateAt((*series)[first].Where()) == 0) return true;
    }
  }
};

EventRow RowAt(const History& history, const Folds& folds, const Cursor& cursor) {
  const Series& series = *cursor.series;
  const Series& visits = cursor.machine->visits;
  EventRow row;
  row.machine = cursor.machine->id;
  row.event = series[cursor.first];
  row.text = ReadReason(history, row.event.Text()).Text();
  row.count = cursor.end - cursor.first;
  row.last = series[cursor.end - 1].at;
  if (row.event.Kind() == EventKind::LinkedNote) row.text = (row.link = CauseIn(history, row.event)).text;
  if (!row.event.IsVisit()) {
    row.from = history.names.StateAt(visits.SiteBefore(visits.CountUntil(row.event.at)));
    return row;
  }
  row.from = row.event.IsTransition() ? StateBefore(history, series, cursor.first)
                                      : history.names.StateAt(series.SiteBefore(cursor.first));
  row.is_fold = cursor.is_fold;
  if (row.is_fold) row.count = CountSteps(history, *cursor.machine, {cursor.first, cursor.end - cursor.first});
  if (const std::vector<Cause> causes = CausesOf(history, *cursor.machine, cursor.first); !causes.empty()) {
    row.text += (row.text.empty() ? "" : ", ") + Joined(causes);
    row.link = causes.back();
  }
  if (cursor.first > 0 && !IsRepeat(history, *cursor.machine, cursor.first)) {
    const std::size_t began = FirstOfStay(history, *cursor.machine, cursor.first - 1);
    // Leave the length out after a fold, whose own row shows it, and after a stay whose start was dropped.
    if (!folds.Continues(history.names, *cursor.machine, began) && !IsRepeat(history, *cursor.machine, began))
      row.stayed = row.event.Frame() - series[began].Frame();
  }
  if (row.count > 1) row.partner = history.names.StateAt(series[cursor.first + 1].Where());
  return row;
}

std::vector<MachineId> Distinct(std::vector<MachineId> ids) {
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

std::uint64_t RewritesOf(const History& history) { return history.rewinds + history.names.Renames(); }

EventPage BlankPage(const History& history) {
  EventPage page;
  page.as_of = history.Now();
  page.revision = history.revision;
  // In a game that rolls back, the latest frames may still be simulated again, so they do not count as read.
  page.read_at =
      StartOf(history.Frame() - std::min(history.Frame(), history.rollbacks.depth != 0 ? kLongestResimulation : 0));
  page.rewrites = RewritesOf(history);
  return page;
}

std::optional<EarlierMatches> MatchesIn(const EventPage& page, const History& history, const EventQuery& query) {
  if (page.has_older || page.rewrites != RewritesOf(history) || query.until != kNever || !query.filter.IsEmpty() ||
      query.search.empty())
    return std::nullopt;
  std::vector<MachineId> ids;
  ids.reserve(page.rows.size());
  for (const EventRow& row : page.rows) ids.push_back(row.machine);
  return EarlierMatches{Distinct(std::move(ids)), page.read_at};
}

// Reads one page by merging the series of several machines. History must not change while the reader exists.
class PageReader {
 public:
  PageReader(const History& history, const EventQuery& query, const Folds& folds,
             const std::optional<EarlierMatches>& earlier)
      : m_history(history), m_query(query), m_folds(folds), m_earlier(earlier), m_search(history, query.search) {}

  // Adds a cursor at the latest matching row of the machine's visits, and another for its marks.
  void Add(const MachineLog& machine) {
    const Search::Bits in_machine = m_search.InMachine(machine);
    // A machine that had no match is skipped, unless its label matches, since it may have been renamed.
    if ((m_earlier && in_machine == 0 && StillHasNoMatch(machine, *m_earlier)) ||
        !m_query.filter.Passes(m_history, machine))
      return;
    for (const Series* series : {&machine.visits, &machine.Marks()}) {
      const std::size_t end = series->CountUntil(m_query.until);
      Cursor cursor{&machine, series, in_machine, end, end};
      if (Retreat(cursor)) cursors.push_back(cursor);
    }
  }

  EventPage Fill(EventPage page) {
    const auto is_earlier = [](const Cursor& a, const Cursor& b) {
      // After a rollback two events can share a moment, so ties are broken to keep the order stable.
      return std::tuple(a.at, a.machine->id, a.series == &a.machine->visits) <
             std::tuple(b.at, b.machine->id, b.series == &b.machine->visits);
    };
    std::make_heap(cursors.begin(), cursors.end(), is_earlier);
    while (!cursors.empty() && page.rows.size() < EventPage::kRows) {
      std::pop_heap(cursors.begin(), cursors.end(), is_earlier);
      page.rows.push_back(RowAt(m_history, m_folds, cursors.back()));
      if (Retreat(cursors.back())) {
        std::push_heap(cursors.begin(), cursors.end(), is_earlier);
      } else {
        cursors.pop_back();
      }
    }
    page.has_older |= !cursors.empty();
    page.events_read += events_read;
    std::reverse(page.rows.begin(), page.rows.end());
    return page;
  }

  std::vector<Cursor> cursors;
  std::size_t events_read = 0;

 private:
  bool Retreat(Cursor& cursor) { return cursor.Retreat(m_history.names, m_folds, m_search, events_read); }

  bool StillHasNoMatch(const MachineLog& machine, const EarlierMatches& earlier) {
    const auto has_new_match = [&](const Series& series) {
      for (std::size_t i = series.size(); i > 0 && series[i - 1].at >= earlier.read_at; --i, ++events_read) {
        if (m_search.Matches(0, series, i - 1)) return true;
      }
      return false;
    };
    return !std::binary_search(earlier.machines.begin(), earlier.machines.end(), machine.id) &&
           (machine.status.entered < earlier.read_at || !has_new_match(machine.visits)) &&
           !has_new_match(machine.Marks());
  }

  const History& m_history;
  const EventQuery& m_query;
  const Folds& m_folds;
  const std::optional<EarlierMatches>& m_earlier;
  Search m_search;
};

std::string CauseText(const History& history, const EventRow& row) {
  const auto with_text = [&](const char* word) { return word + (row.text.empty() ? "" : ": " + row.text); };
  switch (row.event.Kind()) {
    case EventKind::Sampled:
      return with_text("sampled");
    case EventKind::Forced:
      return "forced by the user";
    case EventKind::Loaded:
    case EventKind::SampledLoaded:
      return with_text("loaded");
    case EventKind::Lost:
      return "lost: overwritten by " + history.names.NameOf(history.names.StateAt(row.event.Extra()));
    case EventKind::Cancelled:
      return with_text("cancelled");
    case EventKind::Note:
    case EventKind::LinkedNote:
      return with_text("note");
    case EventKind::Mispredicted:
      return "mispredicted: it was in this state before the rollback";
    case EventKind::Resumed:
      return with_text("resumed");
    case EventKind::Placed:
      return row.event.Where() != 0 ? with_text("left for no state") : "ended";
    case EventKind::Frozen:
      return "frozen by the user";
    case EventKind::Thawed:
      return "thawed by the user";
    case EventKind::SteppedAlone:
      return "stepped alone by the user";
    default:
      return row.text;
  }
}

}  // namespace

std::optional<std::size_t> EventPage::Find(MachineId machine, Moment at) const {
  std::optional<std::size_t> holder;
  for (std::size_t i = 0; i < rows.size() && rows[i].event.at <= at; ++i) {
    const bool holds = rows[i].event.at == at || (rows[i].event.IsVisit() && at <= rows[i].last);
    if (rows[i].machine == machine && holds) holder = i;
  }
  return holder;
}

EventPage FindEvents(const History& history, const EventQuery& query, const Folds& folds, const EventPage* earlier) {
  const std::optional<EarlierMatches> matches = earlier != nullptr ? MatchesIn(*earlier, history, query) : std::nullopt;
  PageReader reader(history, query, folds, matches);
  if (query.machine == 0) history.machines.All().ForEach([&](const MachineLog& machine) { reader.Add(machine); });
  if (const MachineLog* const machine = history.machines.ById(query.machine)) reader.Add(*machine);
  return reader.Fill(BlankPage(history));
}

EventSurvey::EventSurvey(const History& history, const EventQuery& query, const EventPage& earlier)
    : totals(history),
      m_query(query),
      m_page(BlankPage(history)),
      m_earlier(MatchesIn(earlier, history, query)),
      m_walk(history.machines.All()) {
  m_query.until = std::min(query.until, history.Now());
}

bool EventSurvey::Read(const History& history, const Folds& folds, std::size_t count) {
  PageReader reader(history, m_query, folds, m_earlier);
  const auto read = [&](const MachineLog& machine) {
    reader.Add(machine);
    totals.Add(machine, m_page.as_of);
  };
  const bool is_complete = m_walk.Step(history.machines.All(), count, read);
  m_page.events_read += reader.events_read;
  for (const Cursor& cursor : reader.cursors) {
    m_latest.emplace_back(cursor.at, cursor.machine->id);
    std::push_heap(m_latest.begin(), m_latest.end(), std::greater<>());
    if (m_latest.size() <= EventPage::kRows) continue;
    std::pop_heap(m_latest.begin(), m_latest.end(), std::greater<>());
    m_latest.pop_back();
    m_page.has_older = true;
  }
  return is_complete;
}

std::optional<EventPage> EventSurvey::Page(const History& history, const Folds& folds) const {
  if (RewritesOf(history) != m_page.rewrites) return std::nullopt;
  std::vector<MachineId> ids;
  ids.reserve(m_latest.size());
  for (const auto& [at, id] : m_latest) ids.push_back(id);
  const std::optional<EarlierMatches> none;
  PageReader reader(history, m_query, folds, none);
  for (const MachineId id : Distinct(std::move(ids))) {
    if (const MachineLog* const machine = history.machines.ById(id)) reader.Add(*machine);
  }
  EventPage page = reader.Fill(m_page);
  if (!m_page.has_older) return page;
  // If some machines were dropped during the survey, the page reaches further back than planned, to a time when the
  // series that were left out have rows too. That incomplete part is removed.
  const auto is_too_old = [&](const EventRow& row) { return row.event.at < m_latest.front().first; };
  page.rows.erase(page.rows.begin(), std::find_if_not(page.rows.begin(), page.rows.end(), is_too_old));
  if (page.rows.size() < EventPage::kRows / 10) return std::nullopt;
  return page;
}

std::string WhyOf(const History& history, const EventRow& row) {
  std::string cause = CauseText(history, row);
  if (row.count == 1) return cause;
  if (row.is_fold)
    return Counted(row.count, "step") + " to frame " + std::to_string(FrameOf(row.last)) +
           (cause.empty() ? "" : ": " + cause);
  std::string repeats = "\xC3\x97" + Grouped(row.count);  // The multiplication sign is in every ImGui font.
  if (row.event.IsVisit()) {
    const bool reenters = row.partner == history.names.StateAt(row.event.Where());
    repeats += reenters ? ", re-entered" : ", flapping with " + history.names.NameOf(row.partner);
  }
  return cause.empty() ? repeats : repeats + (row.event.IsVisit() ? ": " : " ") + cause;
}

std::string RowText(const History& history, const EventRow& row) {
  const Names& names = history.names;
  const MachineLog* const machine = history.machines.ById(row.machine);
  std::string text = std::to_string(row.event.Frame());
  for (const std::string& column :
       {machine != nullptr ? LabelOf(history, *machine) : "", names.NameOf(row.from),
        names.NameOf(names.StateAt(row.event.Where())), row.stayed ? std::to_string(*row.stayed) : "",
        WhyOf(history, row), names.PlaceOf(row.event.Where())}) {
    text += "\t" + Printable(column);
  }
  return text;
}

}  // namespace statescope::detail
