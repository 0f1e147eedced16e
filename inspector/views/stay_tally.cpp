#include "views/stay_tally.hpp"

#include <algorithm>
#include <utility>

#include "history/stays.hpp"

namespace statescope::detail {
namespace {

// Walks one machine's visits.
class VisitCounter {
 public:
  VisitCounter(const History& history, const MachineLog& machine, StayTally& tally)
      : m_history(history), m_machine(machine), m_visits(machine.visits), m_tally(tally) {
    FindFreezes();
  }

  void Count() {
    for (std::size_t index = 0; index < m_visits.size(); ++index) {
      const Event visit = m_visits[index];
      const StateId from = m_history.names.StateAt(m_visits.SiteBefore(index));
      const StateId to = m_history.names.StateAt(visit.Where());
      if (IsRepeat(m_history, m_machine, visit.Kind(), from, to)) continue;
      // A Placed visit after the machine's first frame means that a mute hid how it reached the state, which is a gap.
      if (visit.Kind() == EventKind::Placed && to != 0 && visit.Frame() != FrameOf(m_machine.born))
        m_tally.types_with_gaps.insert(m_machine.type);
      if (from != 0 && to != 0 && Event::IsOrdinary(visit.Kind())) AddEdge(from, to, visit);
      EndStays(from, to, visit);
      for (StateId state = to; state != 0 && !GoesOn(state, from, to); state = Around(state)) {
        ++m_tally.states[state].visits;
        if (visit.IsEdge()) m_open.push_back({state, visit});
      }
    }
    AddLastStays();
  }

 private:
  struct OpenStay {
    StateId state;
    Event entry;
  };

  // Returns the parent whose stay includes this state's. A pushed state has none, since it interrupts the state below
  // it.
  StateId Around(StateId state) const {
    const StateInfo& info = m_history.names.States()[state];
    return info.is_pushed ? StateId{0} : info.parent;
  }
  bool IsPartOf(StateId state, StateId outer) const {
    while (state != 0 && state != outer) state = Around(state);
    return state != 0;
  }
  // Whether a stay in `state` lasts through the change from `from` to `to`. Re-entering a state starts a new stay.
  bool GoesOn(StateId state, StateId from, StateId to) const {
    return IsPartOf(from, state) && IsPartOf(to, state) && !(state == from && state == to);
  }

  void FindFreezes() {
    const Series& marks = m_machine.Marks();
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const bool is_frozen = !m_freezes.empty() && m_freezes.back().last == kLastFrame;
      if (marks[i].Kind() == EventKind::Frozen && !is_frozen) m_freezes.push_back({marks[i].Frame(), kLastFrame});
      if (marks[i].Kind() == EventKind::Thawed && is_frozen) m_freezes.back().last = marks[i].Frame();
    }
  }

  std::uint64_t FramesOfStay(std::uint64_t first, std::uint64_t last) const {
    std::uint64_t frames = FramesOfPlay(m_history, first, last);
    auto freeze =
        std::partition_point(m_freezes.begin(), m_freezes.end(), [&](FrameRange each) { return each.last <= first; });
    for (; freeze != m_freezes.end() && freeze->first < last; ++freeze)
      frames -= std::min(frames, FramesOfPlay(m_history, std::max(first, freeze->first), std::min(last, freeze->last)));
    return frames;
  }

  void AddEdge(StateId from, StateId to, const Event& visit) {
    ++m_tally.states[from].exits;
    StayTally::Edge& edge = m_tally.edges[std::uint32_t{from} << 16 | to];
    if (edge.count == 0 || visit.at < edge.first.at) edge.first = {m_machine.id, visit.at, visit.Where()};
    ++edge.count;
    edge.is_judged |= visit.Frame() != FrameOf(m_machine.born);
    edge.machines += std::exchange(edge.last_machine, m_machine.id) != m_machine.id ? 1 : 0;
  }

  void EndStays(StateId from, StateId to, const Event& exit) {
    // A Tracker that leaves its state for none ends a stay too.
    const bool is_in_play = Event::IsOrdinary(exit.Kind()) || (to == 0 && exit.Where() != 0);
    // A state that a constructor passes through says nothing about how long that state lasts.
    const bool counts = is_in_play && exit.Frame() != FrameOf(m_machine.born);
    std::size_t kept = 0;
    for (const OpenStay stay : m_open) {
      if (exit.IsEdge() && GoesOn(stay.state, from, to)) {
        m_open[kept++] = stay;
      } else if (counts) {
        const Event& entry = stay.entry;
        m_tally.states[stay.state].finished.Add(FramesOfStay(entry.Frame(), exit.Frame()), m_machine.id, entry);
      }
    }
    m_open.resize(kept);
  }

  // Whether the machine ended as part of play. A game destroys all its machines when it quits or loads an earlier
  // world, and that says nothing about how long their stays would have lasted.
  bool EndedInPlay() const {
    const std::uint64_t frame = FrameOf(m_machine.ended);
    const auto is_then = [&](const TimeJump& jump) { return jump.rewound_from == 0 && FrameOf(jump.at) == frame; };
    return frame < m_history.Frame() && !m_machine.WasReplaced() &&
           std::none_of(m_history.time_jumps.begin(), m_history.time_jumps.end(), is_then);
  }

  void AddLastStays() {
    if (m_history.IsMuted(m_machine)) return;
    const bool is_finished = EndedInPlay();
    const std::uint64_t end = FrameOf(std::min(m_machine.ended, m_history.Now()));
    if (is_finished && end == FrameOf(m_machine.born)) return;
    std::uint64_t not_run = 0;
    if (FramesNotRun(m_history, m_machine) != 0) {
      const std::uint64_t frames = FramesOfStay(FrameOf(m_machine.status.entered), end);
      not_run = frames - std::min(frames, FramesRunInState(m_history, m_machine));
    }
    for (const OpenStay stay : m_open) {
      const Event& entry = stay.entry;
      std::uint64_t frames = FramesOfStay(entry.Frame(), end);
      frames -= std::min(frames, not_run);
      StateFigures& figures = m_tally.states[stay.state];
      (is_finished ? figures.finished : figures.unfinished).Add(frames, m_machine.id, entry);
      if (is_finished) figures.ended_with_machine.Add(frames, m_machine.id, entry);
    }
  }

  const History& m_history;
  const MachineLog& m_machine;
  const Series& m_visits;
  StayTally& m_tally;
  std::vector<FrameRange> m_freezes;
  // The stays in the current state and its parents. A stay whose start is unknown, as after a load, is left out.
  std::vector<OpenStay> m_open;
};

// Returns how many outcomes it read.
std::size_t NoteOutcomes(const ConditionLog& log, ConditionFigures& figures) {
  // Dropped outcomes may have been true or false, so neither result can be reported as missing.
  if (log.outcomes.Lost() != 0) figures = {true, true};
  std::size_t read = 0;
  for (; read < log.outcomes.size() && !(figures.was_true && figures.was_false); ++read) {
    figures.was_true |= log.OutcomeAt(read) == Outcome::True;
    figures.was_false |= log.OutcomeAt(read) == Outcome::False;
  }
  return read;
}

}  // namespace

std::string Sighting::Described() const {
  return label + ", frame " + std::to_string(FrameOf(at)) + (place.empty() ? "" : " (" + place + ")");
}

void Stays::Add(std::uint64_t frames, MachineId machine, const Event& entry) {
  if (count == 0 || frames < shortest.frames) shortest = {machine, entry.at, entry.Where(), frames};
  if (count == 0 || frames > longest.frames) longest = {machine, entry.at, entry.Where(), frames};
  ++count;
  ++m_by_length[frames];
}

void Stays::Add(const Stays& others) {
  if (others.count == 0) return;
  if (count == 0 || others.shortest.frames < shortest.frames) shortest = others.shortest;
  if (count == 0 || others.longest.frames > longest.frames) longest = others.longest;
  count += others.count;
  for (const auto& [frames, times] : others.m_by_length) m_by_length[frames] += times;
}

std::uint64_t Stays::LengthAt(std::uint64_t rank) const {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> lengths(m_by_length.begin(), m_by_length.end());
  std::sort(lengths.begin(), lengths.end());
  for (const auto& [frames, times] : lengths) {
    if (rank < times) return frames;
    rank -= times;
  }
  return 0;
}

std::uint64_t Stays::CountBetween(std::uint64_t least, std::uint64_t most) const {
  std::uint64_t between = 0;
  for (const auto& [frames, times] : m_by_length) between += frames >= least && frames <= most ? times : 0;
  return between;
}

std::size_t StayTally::Add(const History& history, const MachineLog& machine) {
  states.resize(std::max(states.size(), history.names.States().size()));
  ++machines[machine.type];
  if (machine.visits.Lost() != 0 || history.IsMuted(machine)) types_with_gaps.insert(machine.type);
  VisitCounter(history, machine, *this).Count();
  std::size_t read = machine.visits.size() + machine.Marks().size() + 1;
  for (const ConditionLog* log = machine.conditions; log != nullptr; log = log->next)
    read += NoteOutcomes(*log, conditions[{machine.type, log->id}]);
  return read;
}

}  // namespace statescope::detail
