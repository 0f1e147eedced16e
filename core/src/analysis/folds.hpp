// A fold shows as one state several that are only the pictures of an animation, such as RUN1 to RUN4. Folds are guessed
// from how the states are used: a numbered run that plays through, or a short loop that is nearly always taken.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// Visits that are shown as one.
struct Stay {
  std::size_t first = 0;
  std::size_t count = 0;
};

// How many of those visits are shown as steps: the first, and each later one that is no repeat.
std::size_t CountSteps(const History& history, const MachineLog& machine, Stay stay);

class Folds {
 public:
  struct Fold {
    std::string name;
    std::size_t size = 0;
    bool has_repeats = false;
  };

  // This constructor folds nothing.
  Folds() = default;
  explicit Folds(const History& history);

  bool IsOn() const { return !m_heads.empty(); }
  // The first state of that state's fold, or the state itself if it is in none.
  StateId HeadOf(StateId state) const { return state < m_heads.size() && m_heads[state] != 0 ? m_heads[state] : state; }
  // Two Folds with the same heads fold the same states.
  const std::vector<StateId>& Heads() const { return m_heads; }
  // Null for a state that is in no fold.
  const Fold* FoldOf(StateId state) const;
  // The name of the state's fold, such as "POSS_RUN", or else its own name.
  const std::string& NameOf(const Names& names, StateId state) const;
  // The name for those visits, with a multiplication sign and a count where they go round a fold or re-enter a
  // manager's state. A stay with repeats is one plain stay.
  std::string LabelOf(const History& history, const MachineLog& machine, StateId state, Stay stay) const;

  // Whether that visit belongs to the stay before it, as the next step of a fold or as a repeat with any reason.
  bool Continues(const Names& names, const MachineLog& machine, std::size_t index) const;
  // Whether that many frames in one state of a fold mean that the animation has stopped, where it usually goes on.
  bool HasStopped(StateId state, std::uint64_t frames) const {
    return state < m_patience.size() && m_patience[state] != 0 && frames > m_patience[state] &&
           FoldOf(state) != nullptr;
  }
  // Whether that visit is a step within a fold, and the machine has stopped there ever since.
  bool StopsAt(const Names& names, const MachineLog& machine, std::size_t index) const;
  bool FoldsAnyOf(TypeId type) const { return m_types.count(type) != 0; }
  bool HasRepeats(TypeId type) const { return m_repeating_types.count(type) != 0; }

  // Keeps what `earlier` has learned of long stays, if it folded the same states. The overlay makes its folds anew
  // every few frames, and would otherwise read an hour of a torch's flicker each time.
  void LearnFrom(Folds& earlier);

  // Shows the states of that fold one by one.
  void Open(StateId head);

 private:
  friend Stay StayFrom(const History& history, const Folds& folds, const MachineLog& machine, std::size_t first,
                       std::size_t end);

  // Caches that the visits between `first` and `last` continue one stay. Both indices include the dropped visits.
  struct LongStay {
    std::uint64_t first;
    std::uint64_t last;
    Event last_visit;  // If the visit at `last` is no longer this one, the game has gone back.
  };

  mutable std::unordered_map<MachineId, LongStay> m_long_stays;
  std::vector<StateId> m_heads;
  // For each state, the frames after which HasStopped() is true, or 0 for never.
  std::vector<std::uint32_t> m_patience;
  std::uint64_t m_frame = 0;
  std::map<StateId, Fold> m_folds;
  std::set<TypeId> m_types;
  std::set<TypeId> m_repeating_types;
};

// "stopped going round LEFT loop, and stayed in PASS", for a visit that a fold stops at.
std::string StopPhrase(const History& history, const Folds& folds, const MachineLog& machine, std::size_t index);

// The stay that goes on from that visit, as far as `end`.
Stay StayFrom(const History& history, const Folds& folds, const MachineLog& machine, std::size_t first,
              std::size_t end);
// The visit that began the stay which that one is part of, as far as History still has it. Unlike StayFrom, this breaks
// a stay wherever the animation stopped for a while.
std::size_t StartOfStay(const History& history, const Folds& folds, const MachineLog& machine, std::size_t index);

}  // namespace statescope::detail
