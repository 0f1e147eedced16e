// Counts the visits, stays and edges of one run, a machine at a time. The tally holds no pointers into History, so the
// game may run on between two machines. Statistics turns its ids into names.
#pragma once

#include <unordered_map>

#include "history/history.hpp"

namespace statescope::detail {

// Points to one example of a stay or an edge, so that a report can say where to look.
struct Sighting {
  // "Guard 2, frame 393 (guard.cpp:42)"
  std::string Described() const;

  MachineId machine = 0;  // 0 for none.
  Moment at = 0;
  SiteId site = 0;
  std::uint64_t frames = 0;

  // Statistics fills these in, so that they outlast the run's History.
  std::size_t run = 0;
  std::string label{};
  std::string place{};
};

// The lengths of one state's stays, in frames.
class Stays {
 public:
  void Add(std::uint64_t frames, MachineId machine, const Event& entry);
  void Add(const Stays& others);

  // With an even count, this is the lower of the two middle lengths.
  std::uint64_t Median() const { return LengthAt((count - 1) / 2); }
  // Returns the length at index `rank` when the stays are sorted shortest first, or 0 if there is no such stay.
  std::uint64_t LengthAt(std::uint64_t rank) const;
  std::uint64_t CountBetween(std::uint64_t least, std::uint64_t most) const;

  std::uint64_t count = 0;
  Sighting shortest;
  Sighting longest;

 private:
  std::unordered_map<std::uint64_t, std::uint64_t> m_by_length;
};

// A stay in a parent state includes the stays in its children. `exits` counts only edges from the parent itself.
struct StateFigures {
  std::uint64_t visits = 0;
  std::uint64_t exits = 0;
  Stays finished;            // Stays that ended with an ordinary change, or with their machine.
  Stays ended_with_machine;  // The finished stays that ended with their machine.
  Stays unfinished;          // Stays cut short by the end of the run, or by a load.
  bool was_entered = false;  // This may be true with no visits, if they were dropped.
  bool is_pushed = false;
};

struct EdgeFigures {
  std::uint64_t count = 0;
  std::uint64_t machines = 0;
  Sighting first;
  bool is_judged = false;  // The edge was taken at least once after the frame in which its machine was created.
};

struct ConditionFigures {
  bool was_true = false;
  bool was_false = false;
};

struct StayTally {
  struct Edge : EdgeFigures {
    MachineId last_machine = 0;
  };

  // Returns how many events it read.
  std::size_t Add(const History& history, const MachineLog& machine);

  std::map<TypeId, std::uint64_t> machines;
  std::vector<StateFigures> states;               // Indexed by StateId.
  std::unordered_map<std::uint32_t, Edge> edges;  // The key is `from << 16 | to`.
  std::map<std::pair<TypeId, ConditionId>, ConditionFigures> conditions;
  std::set<TypeId> types_with_gaps;  // Types that have lost events to the budget or to a mute.
};

}  // namespace statescope::detail
