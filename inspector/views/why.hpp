// Why a machine is in its state, and why it has not left.
#pragma once

#include "analysis/causes.hpp"
#include "analysis/condition_facts.hpp"
#include "analysis/folds.hpp"

namespace statescope::detail {

struct Why {
  struct Watch {
    std::string name;
    Cause value;
  };

  std::string headline;  // "Guard 2 has been in S_SEARCH for 900 frames, since frame 120."
  std::string arrival;   // "It left S_CHASE after 45 frames for S_SEARCH: lost the player (guard.cpp:62)."
  SiteId arrival_site = 0;
  Moment arrival_at = kNever;
  std::vector<Cause> causes;
  // If the arrival had no reason, the conditions tested in the frame of its request.
  std::vector<ConditionFacts> lead_up;
  std::vector<std::string> remarks;  // Anything else that keeps the machine there, or is about to move it.
  std::vector<Watch> links;          // The machine's watches that name other machines.
  std::vector<ConditionFacts> conditions;
  std::string in_place_of_conditions;
  std::size_t visits_read = 0;  // How much work this took, so that a panel can pace its refreshes.
};

Why FindWhy(const History& history, const Folds& folds, const MachineLog& machine, Moment at);
// Returns the whole explanation as lines of printable text.
std::string WhyText(const History& history, const Why& why);
// "last reached at frame 40", "the closest was 11, at frame 400", or nothing.
std::string RemarkOn(const ConditionFacts& facts);

}  // namespace statescope::detail
