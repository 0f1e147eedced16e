// Decides when a breakpoint stops the game. Events are tested as they are indexed. Pending requests and long stays are
// tested at the end of the frame, when EndFrame returns the stop, if there is one.
#pragma once

#include <map>
#include <unordered_map>

#include "commands/control_state.hpp"
#include "indexing/listener.hpp"

namespace statescope::detail {

class Breakpoints final : public Listener {
 public:
  explicit Breakpoints(History& history) : m_history(history) {}

  const std::vector<Breakpoint>& List() const { return m_list; }
  // Adds the breakpoint. If there is one with the same condition and origin, that one is updated and keeps its hits.
  void Set(const Breakpoint& breakpoint);
  void Remove(const Breakpoint& breakpoint);
  void RemoveAll(Origin origin);
  // Stops the game once, when this machine next enters a state. 0 means any machine, and no value cancels the stop.
  void StopAtNextChange(std::optional<MachineId> machine, Origin origin = Origin::Code) {
    m_next_change = machine;
    m_next_change_origin = origin;
  }
  bool AwaitsChange() const { return m_next_change.has_value(); }

  bool IsArmed() const { return m_next_change || m_any.is_enabled; }
  bool HasTrap() const { return m_any.traps; }
  bool BreaksOnProblems() const { return m_any.is_on_problems; }
  bool ShouldTrap(const MachineLog& machine, StateId to) const;
  // Has EndFrame test every pending request, so that those made before a breakpoint was set count too.
  void ReviewPending();

  std::optional<Stop> EndFrame();
  // Call this when a resimulation begins. An event that has already hit a breakpoint does not hit it again.
  void FramesRunAgain() { ++m_pass; }
  // Call this after a rewind. The same events then do hit again, since the user has gone back to see them.
  void ForgetHits() {
    m_hits.clear();
    m_last_frame_ended = m_history.Frame();
  }

  void Requested(const MachineLog& machine) override;
  void Entering(const MachineLog& machine, StateId state, bool announced) override;
  void ValueChanged(const MachineLog& machine, const WatchLog& log, Event before, Event after) override;
  void ConditionChanged(const MachineLog& machine, const ConditionInfo& condition, const Check& check) override;
  void ProblemBegan(const MachineLog& machine, const ProblemEntry& problem) override;

 private:
  // Each field says whether it is true of at least one enabled breakpoint.
  struct Summary {
    bool is_enabled = false;
    bool traps = false;
    bool is_on_problems = false;
  };

  void Index(std::size_t place);
  void Reindex();
  bool IsConcernedWith(StateId state) const override;
  bool Matches(const Breakpoint& breakpoint, const MachineLog& machine, StateId to) const;
  bool CheckTransition(const MachineLog& machine, StateId to, std::string_view verb);
  // Identifies an event across resimulations, by its frame and a description. A machine's id would not do, since a
  // machine that was made in the resimulated frames is made again with a new id.
  using EventName = std::pair<std::uint64_t, std::string>;
  void Hit(Breakpoint& breakpoint, const MachineLog& machine, const std::string& what,
           std::optional<EventName> event = {});
  void CheckEndedStay(const MachineLog& machine, StateId to);
  void CheckLongStays(Breakpoint& breakpoint);
  void AnnouncePending(MachineLog& machine);

  History& m_history;
  std::vector<Breakpoint> m_list;
  std::unordered_multimap<std::size_t, std::size_t> m_places;  // Maps the hash of a condition to its index in m_list.
  Summary m_any;
  std::vector<MachineId> m_requesters;
  std::uint64_t m_last_frame_ended = 0;
  struct EarlierHit {
    std::uint64_t pass;
    std::uint64_t frame;
  };
  std::map<std::pair<std::uint64_t, std::size_t>, EarlierHit> m_hits;  // By the event's frame, and a hash of the rest.
  std::size_t m_hits_when_tidied = 0;
  // Counts resimulations, to tell an event that happens twice in a frame from one that is run again.
  std::uint64_t m_pass = 0;
  bool m_review_all = false;
  std::optional<MachineId> m_next_change;
  Origin m_next_change_origin = Origin::Code;
  std::optional<Stop> m_stop;
};

}  // namespace statescope::detail
