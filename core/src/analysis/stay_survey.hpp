// Reads machines' visits, and gathers the facts that hints are made from: how long stays last, and where a machine
// dithers or undoes a change. It judges nothing. It keeps no pointers, so History may change between calls to Add().
#pragma once

#include <map>
#include <unordered_map>

#include "history/history.hpp"

namespace statescope::detail {

struct StaySurvey {
  // One stay, or one stretch of stays.
  struct Example {
    MachineId machine = 0;
    SiteId site = 0;  // The line that began it.
    SiteId exit = 0;  // The line that ended it. It is 0 if the stay goes on, or lasted until the machine ended.
    Moment began = 0;
    std::uint64_t frames = 0;
    std::uint64_t changes = 0;  // How many changes the dithering had, or how often a change was undone.
    std::uint64_t longest = 0;  // The longest stay within the dithering.
  };
  struct Stays {
    Example first;
    std::uint64_t count = 0;
  };
  // A numbered run, such as ATTACK1 to ATTACK4, in a machine with no manager.
  struct Run {
    std::uint64_t played_once = 0;
    std::uint64_t longest_once = 0;
    std::uint64_t went_round = 0;
    std::vector<Example> long_rounds;
  };
  using StatePair = std::pair<StateId, StateId>;

  // Returns how many visits it read.
  std::size_t Add(const History& history, const MachineLog& machine);

  // Stays that have ended, by their state, the next state and their length.
  std::unordered_map<std::uint64_t, Stays> ended;
  // Stays of over 300 frames, ended or not, by state.
  std::map<StateId, std::vector<Example>> long_stays;
  // The lengths of long first stays are kept apart, since an object that is never used stays as it was made.
  std::map<StateId, std::vector<std::uint64_t>> long_first_stays;
  std::map<StateId, Run> runs;
  // Each machine's longest stretch of turning back between two states.
  std::map<StatePair, std::vector<Example>> dithering;
  // Each machine's changes from the first state to the second and back, within one frame.
  std::map<StatePair, std::vector<Example>> undone;
};

}  // namespace statescope::detail
