#include "support/validate.hpp"

#include <vector>

namespace test {
namespace {

using namespace statescope::detail;

// Counts again what a Store keeps running totals of: the uses of each text, and the bytes of its series.
class Recount {
 public:
  explicit Recount(const Store& store) : m_store(store), m_uses(store.texts.IdCount()) {}

  // False if there is no such text.
  bool AddText(TextId id) {
    if (id >= m_uses.size() || (id != 0 && m_store.texts.Uses(id) == 0)) return false;
    ++m_uses[id];
    return true;
  }

  // False if an event names no text.
  bool AddSeries(const Series& series) {
    m_series_bytes += Store::BytesOf(series);
    for (std::size_t index = 0; series.HoldsText() && index < series.size(); ++index) {
      if (!AddText(series[index].Text())) return false;
    }
    return true;
  }

  std::string FindDifference() const {
    for (TextId id = 1; id < m_uses.size(); ++id) {
      const std::string text(m_store.texts[id]);
      if (m_store.texts.Uses(id) != m_uses[id]) {
        return "the text \"" + text + "\" counts " + std::to_string(m_store.texts.Uses(id)) + " uses, and has " +
               std::to_string(m_uses[id]);
      }
      if (m_uses[id] != 0 && m_store.texts.Find(text) != id) return "the text \"" + text + "\" cannot be looked up";
    }
    if (m_store.Charged() < 0) return "the store has been given back more bytes than it was charged";
    const std::size_t bytes = m_series_bytes + m_store.texts.Bytes() + static_cast<std::size_t>(m_store.Charged());
    if (bytes == m_store.Bytes()) return "";
    return "the store counts " + std::to_string(m_store.Bytes()) + " bytes, and has " + std::to_string(bytes);
  }

 private:
  const Store& m_store;
  std::vector<std::uint64_t> m_uses;
  std::size_t m_series_bytes = 0;
};

// Each check returns whether it holds. The first that fails leaves its description, and ends the walk, since later ones
// index with what earlier ones have checked.
class Validator {
 public:
  explicit Validator(const History& history)
      : m_history(history),
        m_names(history.names),
        m_recount(history.store),
        m_conditions_recount(history.machines.conditions.store),
        m_live_in_state(history.names.States().size()) {}

  std::string Run() {
    if (!CheckNames() || !CheckMachines() || !CheckLiveCounts() || !CheckProblems()) return m_broken;
    if (std::string difference = m_recount.FindDifference(); !difference.empty()) return difference;
    const std::string difference = m_conditions_recount.FindDifference();
    return difference.empty() ? "" : "conditions: " + difference;
  }

 private:
  bool Expect(bool holds, std::string_view otherwise) {
    if (!holds) m_broken = m_subject + ": " + std::string(otherwise);
    return holds;
  }
  bool IsType(TypeId id) const { return id < m_names.Types().size(); }
  bool IsState(StateId id) const { return id < m_names.States().size(); }
  bool IsSite(SiteId id) const { return id < m_names.Sites().size(); }

  bool CheckNames() {
    m_subject = "names";
    for (std::size_t id = 1; id < m_names.States().size(); ++id) {
      const StateInfo& state = m_names.States()[id];
      if (!Expect(IsType(state.type) && state.parent < id, "a state's type or parent is unknown")) return false;
    }
    for (const SiteInfo& site : m_names.Sites()) {
      if (!Expect(IsState(site.state), "a site's state is unknown")) return false;
    }
    for (const ConditionInfo& condition : m_history.machines.conditions.Infos()) {
      if (!Expect(IsSite(condition.site), "a condition's site is unknown")) return false;
    }
    return Expect(m_history.stats.size() == m_names.States().size(), "states and their statistics differ in number");
  }

  bool CheckMachines() {
    const MachineTable& table = m_history.machines;
    const std::vector<const MachineLog*> machines = table.InOrder();
    MachineId previous = 0;
    std::size_t live = 0;
    for (const MachineLog* machine : machines) {
      m_subject = "machine " + std::to_string(machine->id);
      if (!Expect(machine->id > previous && table.ById(machine->id) == machine, "it is out of place in the table") ||
          !CheckIdentity(*machine) || !CheckStatus(machine->status) || !CheckVisits(*machine) ||
          !CheckMarksAndWatches(*machine) || !CheckConditions(*machine) || !CheckTrack(*machine))
        return false;
      previous = machine->id;
      live += machine->IsLive() ? 1U : 0U;
      m_live_in_state[machine->status.current] += machine->IsLive() ? 1U : 0U;
    }
    m_subject = "the machine table";
    return Expect(machines.size() == table.All().size() && live == table.Live().size(), "its sizes are wrong");
  }

  bool CheckIdentity(const MachineLog& machine) {
    const MachineTable& table = m_history.machines;
    const bool is_live = machine.IsLive();
    if (!Expect(m_recount.AddText(machine.name), "its name is no text")) return false;
    m_subject += " (" + std::string(m_history.NameOf(machine)) + ")";
    return Expect(IsType(machine.type), "its type is unknown") &&
           Expect(m_recount.AddText(machine.status.next.reason), "its request's reason is no text") &&
           Expect(machine.ordinal <= m_history.store.texts.Namesakes(machine.name), "its ordinal was never given") &&
           Expect(machine.born <= machine.ended && FrameOf(machine.born) <= LastFrameOf(machine) &&
                      LastFrameOf(machine) <= m_history.Frame(),
                  "its life ends before it begins, or lies in the future") &&
           Expect(FrameOf(machine.status.entered) <= LastFrameOf(machine), "its stay begins after its life") &&
           Expect((table.Live().Find(machine.id) == &machine) == is_live, "the live list is wrong about it") &&
           Expect((table.ByKey(machine.status.key) == &machine) == is_live, "the index of keys is wrong about it");
  }

  bool CheckStatus(const Status& status) {
    return Expect(
               IsSite(status.site) && IsSite(status.next.site) && IsState(status.current) && IsState(status.previous),
               "its status names an unknown site or state") &&
           Expect(m_names.StateAt(status.site) == status.current, "its state is not that of its site");
  }

  std::uint64_t LastFrameOf(const MachineLog& machine) const {
    return machine.IsLive() ? m_history.Frame() : FrameOf(machine.ended);
  }

  // A capture of format 2 may have lost a visit's order within its frame, so a life is compared by frames.
  bool CheckSeries(const MachineLog& machine, const Series& series, const char* what, Recount& recount) {
    bool is_in_order = true;
    // The lowest bit of a moment is a flag.
    for (std::size_t i = 1; i < series.size(); ++i) is_in_order &= series[i - 1].at / 2 <= series[i].at / 2;
    const auto frames = [](std::uint64_t first, std::uint64_t last) {
      return "frames " + std::to_string(first) + " to " + std::to_string(last);
    };
    if (!is_in_order) return Expect(false, std::string("its ") + what + " are out of order");
    if (!series.empty() &&
        (series[0].Frame() < FrameOf(machine.born) || series.back().Frame() > LastFrameOf(machine))) {
      return Expect(false, std::string("its ") + what + ", in " + frames(series[0].Frame(), series.back().Frame()) +
                               ", reach outside its life, in " + frames(FrameOf(machine.born), LastFrameOf(machine)));
    }
    // A file's reader refuses one that is later than its machine's end.
    if (&recount == &m_recount && !series.empty() && series.back().at / 2 > machine.ended / 2)
      return Expect(false, std::string("its ") + what + " go on after its end");
    return Expect(recount.AddSeries(series), "an event's text is no text");
  }

  bool CheckKindsAndSites(const Series& series, bool holds_visits) {
    bool has_right_kinds = true;
    bool has_known_sites = IsSite(series.SiteBefore(0));
    for (std::size_t index = 0; index < series.size(); ++index) {
      const Event event = series[index];
      const bool has_two_sites = event.Kind() == EventKind::Lost || event.Kind() == EventKind::Cancelled;
      has_right_kinds &= event.Kind() <= kLastEventKind && event.IsVisit() == holds_visits;
      has_known_sites &= IsSite(event.Where()) && (!has_two_sites || IsSite(event.Extra()));
    }
    return Expect(has_right_kinds, "an event is of the wrong kind for its series") &&
           Expect(has_known_sites, "an event's site is unknown");
  }

  bool CheckVisits(const MachineLog& machine) {
    const Series& visits = machine.visits;
    if (!CheckSeries(machine, visits, "visits", m_recount) || !CheckKindsAndSites(visits, true)) return false;
    // A muted machine's visits stop, while its status goes on.
    if (!machine.IsLive() || machine.muted) return true;
    return Expect(m_names.StateAt(visits.SiteBefore(visits.size())) == machine.status.current,
                  "its state is not that of its last visit");
  }

  bool CheckMarksAndWatches(const MachineLog& machine) {
    if (!CheckSeries(machine, machine.Marks(), "marks", m_recount) || !CheckKindsAndSites(machine.Marks(), false))
      return false;
    for (const WatchLog* watch : machine.Watches()) {
      if (!Expect(m_recount.AddText(watch->name), "a watch's name is no text") ||
          !CheckSeries(machine, watch->samples, "watched values", m_recount))
        return false;
    }
    for (const ProblemEntry& problem : machine.UnlistedProblems()) {
      if (!CheckProblem(problem)) return false;
    }
    return true;
  }

  bool CheckConditions(const MachineLog& machine) {
    for (const ConditionLog* log = machine.conditions; log != nullptr; log = log->next) {
      if (!Expect(log->id != 0 && log->id < m_history.machines.conditions.Infos().size(), "a condition is unknown"))
        return false;
      for (const Series* series : {&log->outcomes, &log->left, &log->right}) {
        if (!CheckSeries(machine, *series, "conditions", m_conditions_recount) ||
            !Expect(series->empty() || series->back().at <= log->recorded, "a check is later than its log says"))
          return false;
      }
    }
    return true;
  }

  bool CheckTrack(const MachineLog& machine) {
    const Track* const track = machine.track;
    if (track == nullptr) return true;
    const std::vector<Track*>& tracks = m_history.machines.positions.Tracks();
    const auto is_out_of_order = [](const Position& a, const Position& b) { return a.frame >= b.frame; };
    const std::vector<Position>& positions = track->positions;
    return Expect(track->machine == &machine && track->place < tracks.size() && tracks[track->place] == track,
                  "the list of tracks is wrong about it") &&
           Expect(positions.empty() ? track->latest.frame == Position::kLastFrame
                                    : track->latest.point == positions.back().point &&
                                          track->latest.frame == positions.back().frame &&
                                          track->latest.has_gap == positions.back().has_gap,
                  "its track's copy of the last position is stale") &&
           Expect(std::adjacent_find(positions.begin(), positions.end(), is_out_of_order) == positions.end() &&
                      (positions.empty() || positions.back().frame <= m_history.Frame()),
                  "its positions are out of order, or lie in the future");
  }

  bool CheckLiveCounts() {
    for (std::size_t state = 0; state < m_live_in_state.size(); ++state) {
      m_subject = "state " + m_names.States()[state].name;
      if (!Expect(m_history.stats[state].live == m_live_in_state[state], "its count of live machines is wrong"))
        return false;
    }
    return true;
  }

  // Its machine may have been dropped.
  bool CheckProblem(const ProblemEntry& problem) {
    return Expect(problem.machine != 0 && IsType(problem.type) && IsSite(problem.site) && IsSite(problem.other),
                  "a problem names no machine, or an unknown type or site") &&
           Expect(problem.count == 0 ||
                      (FrameOf(problem.first) <= FrameOf(problem.last) && FrameOf(problem.last) <= m_history.Frame()),
                  "a problem ends before it begins, or lies in the future");
  }

  bool CheckProblems() {
    m_subject = "the problem log";
    const ProblemLog& log = m_history.problems;
    for (const ProblemEntry& problem : log.Entries()) {
      if (!CheckProblem(problem) || !Expect(log.Lists(problem), "a problem is missing from its index")) return false;
    }
    for (const MachineLog* machine : m_history.machines.InOrder()) {
      const QuickRun& run = machine->status.quick;
      if (!Expect(run.counted == 0 || run.problem == ProblemLog::kUnlisted || run.problem < log.Entries().size(),
                  "a machine's flapping is counted by an entry that is not there"))
        return false;
    }
    return true;
  }

  const History& m_history;
  const Names& m_names;
  Recount m_recount;
  Recount m_conditions_recount;
  std::vector<std::uint32_t> m_live_in_state;
  std::string m_subject;
  std::string m_broken;
};

}  // namespace

std::string FindBrokenInvariant(const History& history) { return Validator(history).Run(); }

}  // namespace test
