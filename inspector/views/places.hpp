// Finds where machines stood, and where things happened. Old positions are thinned out to save memory. A position that
// is uncertain for that reason is marked or left out, and never interpolated.
#pragma once

#include "analysis/folds.hpp"
#include "views/machine_filter.hpp"

namespace statescope::detail {

struct Place {
  Point point;
  std::uint64_t since = 0;  // The frame in which the machine got there.
  bool is_exact = true;     // False if the machine may have moved on, to a position that was not kept.
};
// Returns the machine's place at the end of that frame. A machine that has ended keeps its last place.
std::optional<Place> PlaceAt(const MachineLog& machine, std::uint64_t frame);

// A machine on the map.
struct Dot {
  MachineId machine = 0;
  Point point;
  StateId state = 0;
  bool is_exact = true;
  bool passes_filter = true;
};
// Empty if the machine was not part of the game then, or had no position.
std::optional<Dot> DotAt(const History& history, const MachineLog& machine, Moment cursor);
void FindDots(const History& history, const MachineFilter& filter, Moment cursor, std::vector<Dot>& dots);

// Returns the sorted ids of that machine and of those within `radius` of it. Height is ignored, as on the map.
std::vector<MachineId> MachinesNear(const History& history, const MachineLog& machine, Moment cursor, double radius);

// A link between two machines: a watch of the first that names the second, or a note on the second that names the
// first.
struct Arrow {
  MachineId from = 0;
  MachineId to = 0;
  std::uint64_t frame = 0;  // The ends are the machines' places in this frame: the note's, or for a watch the cursor's.
  std::string text;
};
// Returns arrows for the machine's watches at the cursor, and for its notes from frame `since` on. `with_causes` adds
// the notes that caused its current state.
std::vector<Arrow> ArrowsOf(const History& history, const MachineLog& machine, Moment cursor, std::uint64_t since,
                            bool with_causes);

// Something that the map can locate: any entry into `to`, or only the edge from `from` if that is not 0.
struct Happening {
  bool operator==(const Happening& other) const { return from == other.from && to == other.to; }

  StateId from = 0;
  StateId to = 0;
};
// "S_CHASE", or "S_PATROL -> S_CHASE".
std::string NameOf(const Names& names, const Folds& folds, Happening happening);

struct Spot {
  MachineId machine = 0;
  Moment at = 0;
  Point point;
};
struct Spots {
  std::vector<Spot> known;
  std::uint64_t unknown = 0;   // Occurrences whose place was not recorded or not kept.
  std::uint64_t filtered = 0;  // Occurrences in machines that the filter hides.
  std::size_t visits_read = 0;
};
// Returns every place where it happened in the whole run. The states of a fold count as one.
Spots FindSpots(const History& history, const Folds& folds, const MachineFilter& filter, Happening happening);

}  // namespace statescope::detail
