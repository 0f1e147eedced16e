// Groups problems into faults, so that the same problem in many machines is listed once. It also finds facts about a
// machine that are worth showing but are not problems.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

struct Fault {
  // Returns a text that identifies this fault in another run or build too, where ids and line numbers differ.
  std::string Identity(const History& history) const;
  // The first machine's message, and how many have the fault.
  std::string Message(const History& history) const;

  struct Occurrence {
    bool operator<(const Occurrence& other) const { return at != other.at ? at < other.at : machine < other.machine; }

    Moment at;
    MachineId machine;
  };
  // Returns each occurrence that History still holds, oldest first.
  std::vector<Occurrence> Occurrences(const History& history) const;

  ProblemEntry first;
  std::vector<MachineId> machines;  // In order of id.
  std::uint64_t machine_count = 0;  // This includes machines that the budget has dropped.
};

// Returns the faults that are not silenced, oldest first.
std::vector<Fault> OpenFaults(const History& history);

// "not updated for at least 40 frames", "updated twice a frame", or empty.
std::string FactAbout(const History& history, const MachineLog& machine);

}  // namespace statescope::detail
