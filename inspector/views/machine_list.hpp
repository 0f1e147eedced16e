// The views work out what the panels and the `statescope` command show: rows, spans, graphs and statistics. They use no
// ImGui, so the overlay, the viewer and the command share them, and tests need no window. A view only reads History,
// and keeps no index in it. The exceptions are current_game.hpp, which is the overlay's way to the running game, and
// last_frame.hpp, which adjusts a finished run.
//
// Views run on the game's thread, so their cost matters. A timeline costs as much as its pixels. A list glances at
// every machine, and reads the events only of those that have changed. What a view keeps between frames holds ids,
// since History may drop a machine. Many views report how much they read, so that a panel can refresh a costly one less
// often.
//
// This header lists the rows beside the timelines. Pinned machines come first, then the others in the chosen order,
// with children under their parents. Similar short-lived machines, machines that never change, and machines that are
// gone come last, in groups.
#pragma once

#include "views/machine_survey.hpp"

namespace statescope::detail {

struct MachineRow {
  static constexpr int kLastLevel = 3;

  MachineRowKind kind = MachineRowKind::Machine;
  MachineId machine = 0;
  TypeId type = 0;
  int depth = 0;
  std::size_t count = 0;  // A group's size, a machine's number of children, a watch's index or a condition's id.
  bool open = false;
  int level = 0;                        // A machine with nested states has a row for each level of them.
  std::string summary{};                // The text beside a group's title.
  std::vector<std::uint64_t> births{};  // The frames in which a group's machines were created, in order.
  std::vector<MachineId> children{};    // The first few children, if they are collapsed into this row.
  bool has_unpolled = false;            // Some of this group's machines have not ended, but are no longer polled.
  bool has_problem = false;             // Some machine in this group of gone or unchanged machines has a problem.
};

// Returns the state's ancestor at that level of nesting, or the state itself at the last level. Returns 0 if the state
// is not nested that deeply.
StateId StateAtLevel(const Names& names, StateId state, int level);

// Fills `rows` in place, which saves a large allocation each time a crowd is listed.
void ListMachines(const History& history, const ListOptions& options, const Folds& folds, const MachineSurvey& survey,
                  std::vector<MachineRow>& rows);
std::vector<MachineRow> ListMachines(const History& history, const ListOptions& options, const Folds& folds = {});
// Counts the type's machines by state, as in "2 S_PATROL, 1 S_CHASE", largest count first. For a past moment it has to
// read every machine.
std::string CountByState(const History& history, TypeId type, Moment at = kNever);

}  // namespace statescope::detail
