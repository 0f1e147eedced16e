#include "analysis/stay_survey.hpp"

#include "history/stays.hpp"

namespace statescope::detail {
namespace {

constexpr std::uint64_t kLongestDitheringStay = 15;

// Walks one machine's visits.
class StayReader {
 public:
  using Example = StaySurvey::Example;

  StayReader(const History& history, const MachineLog& machine, StaySurvey& survey)
      : m_history(history), m_machine(machine), m_visits(machine.visits), m_survey(survey) {}

  void Read() {
    for (std::size_t index = 1; index < m_visits.size(); ++index) {
      if (!IsRepeat(m_history, m_machine, index)) EndStay(index);
    }
    EndLastStay();
    for (const auto& [states, example] : m_dithering) m_survey.dithering[states].push_back(example);
    for (const auto& [states, example] : m_undone) m_survey.undone[states].push_back(example);
  }

 private:
  StateId StateOf(std::size_t index) const { return m_history.names.StateAt(m_visits[index].Where()); }
  const StateInfo& InfoOf(StateId state) const { return m_history.names.States()[state]; }
  bool IsFirst(std::size_t index) const {
    return m_visits[index].Frame() <= FrameOf(m_machine.born) + 1 || (index == 0 && m_visits.Lost() == 0) ||
           IsStartUnknown(m_history, m_machine, index);
  }
  Example From(std::size_t first, std::uint64_t end_frame, SiteId exit) const {
    const Event visit = m_visits[first];
    return {m_machine.id, visit.Where(), exit, visit.at, FramesOfPlay(m_history, visit.Frame(), end_frame)};
  }

  void EndStay(std::size_t index) {
    const Event visit = m_visits[index];
    const StateId from = StateOf(m_stay);
    const StateId to = StateOf(index);
    const Example stay = From(m_stay, visit.Frame(), visit.Where());
    const bool counts = Event::IsOrdinary(visit.Kind()) && from != 0 && visit.Frame() != FrameOf(m_machine.born);
    // A change during a pause, as in a menu, says nothing of how long a state lasts.
    const bool is_paused = stay.frames == 0 && visit.Frame() != m_visits[m_stay].Frame();
    if (counts && !IsFirst(m_stay) && !is_paused) {
      constexpr std::uint64_t kMostFrames = 0xFFFFFFFF;
      const std::uint64_t key =
          std::uint64_t{from} << 48 | std::uint64_t{to} << 32 | std::min(stay.frames, kMostFrames);
      ++m_survey.ended.try_emplace(key, StaySurvey::Stays{stay}).first->second.count;
    }
    if (counts && stay.frames > StateStats::kLongStay) AddLongStay(stay);
    const bool turns_back = counts && to == m_before && to != from;
    const std::uint64_t frames = visit.Frame() - m_visits[m_stay].Frame();
    if (turns_back && frames == 0) ++m_undone.try_emplace({to, from}, stay).first->second.changes;
    FollowTurns(index, turns_back, frames);
    FollowRun(index, from, to);
    m_before = from;
    m_stay = index;
  }

  void FollowTurns(std::size_t index, bool turns_back, std::uint64_t stay) {
    const bool is_brief = stay != 0 && stay <= kLongestDitheringStay;
    if (!turns_back || !is_brief) {
      m_turning = is_brief ? m_stay : index;
      m_turns = is_brief ? 1 : 0;
      m_longest_turn = is_brief ? stay : 0;
      return;
    }
    ++m_turns;
    m_longest_turn = std::max(m_longest_turn, stay);
    if (m_turns < kFlappingChanges) return;
    Example& longest = m_dithering[std::minmax<StateId>({StateOf(m_stay), StateOf(index)})];
    if (m_turns <= longest.changes) return;
    longest = From(m_turning, m_visits[index].Frame(), m_visits[index].Where());
    longest.site = m_visits[m_stay].Where();
    longest.frames = m_visits[index].Frame() - FrameOf(longest.began);
    longest.changes = m_turns;
    longest.longest = m_longest_turn;
  }

  void FollowRun(std::size_t index, StateId from, StateId to) {
    if (InfoOf(from).run == InfoOf(to).run) {
      m_went_round |= InfoOf(to).step <= InfoOf(from).step;
      return;
    }
    EndRun(From(m_run, m_visits[index].Frame(), m_visits[index].Where()));
    m_run = index;
    m_went_round = false;
  }

  void EndRun(const Example& example) {
    if (m_run == m_stay || IsFirst(m_run) || m_history.names.Types()[m_machine.type].IsManaged()) return;
    StaySurvey::Run& run = m_survey.runs[InfoOf(StateOf(m_run)).run];
    if (m_went_round) {
      ++run.went_round;
      if (example.frames > StateStats::kLongStay) run.long_rounds.push_back(example);
    } else if (example.exit != 0) {
      ++run.played_once;
      run.longest_once = std::max(run.longest_once, example.frames);
    }
  }

  void EndLastStay() {
    const std::uint64_t end = FrameOf(std::min(m_machine.ended, m_history.Now()));
    EndRun(From(m_run, end, 0));
    const Example stay = From(m_stay, end, 0);
    const bool has_stopped = FramesNotRun(m_history, m_machine) != 0 || (m_machine.IsLive() && m_machine.status.frozen);
    if (StateOf(m_stay) != 0 && !has_stopped && StateOf(m_stay) == m_machine.status.current &&
        !m_history.IsMuted(m_machine) &&
        (m_machine.IsLive() ? FramesRunInState(m_history, m_machine) : stay.frames) > StateStats::kLongStay)
      AddLongStay(stay);
  }

  void AddLongStay(const Example& stay) {
    if (IsFirst(m_stay)) return m_survey.long_first_stays[StateOf(m_stay)].push_back(stay.frames);
    m_survey.long_stays[StateOf(m_stay)].push_back(stay);
  }

  const History& m_history;
  const MachineLog& m_machine;
  const Series& m_visits;
  StaySurvey& m_survey;

  // The visits that began the stay, the numbered run, and the stretch of turning back.
  std::size_t m_stay = 0;
  std::size_t m_run = 0;
  std::size_t m_turning = 0;
  StateId m_before = 0;
  bool m_went_round = false;
  std::uint64_t m_turns = 0;
  std::uint64_t m_longest_turn = 0;
  std::map<StaySurvey::StatePair, Example> m_dithering;
  std::map<StaySurvey::StatePair, Example> m_undone;
};

}  // namespace

std::size_t StaySurvey::Add(const History& history, const MachineLog& machine) {
  if (!machine.visits.empty()) StayReader(history, machine, *this).Read();
  return machine.visits.size();
}

}  // namespace statescope::detail
