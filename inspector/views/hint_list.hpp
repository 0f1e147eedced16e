// The hints of a run, for the Problems panel. Finding them reads all of History, so a search can be spread over frames.
// The hints of the last finished search stay on show meanwhile.
#pragma once

#include "analysis/hints.hpp"

namespace statescope::detail {

class HintList {
 public:
  bool IsSearching() const { return m_walk.has_value(); }
  void StartSearch(const History& history);
  // Reads one frame's share of the machines, or all that are left. If that ends the search, it returns how much work
  // the whole search took.
  std::optional<std::size_t> ContinueSearch(const History& history, bool to_the_end);

  // Returns the most telling hint first. A new rule or problem takes its hint away at once, with no new search.
  const std::vector<HintEntry>& Hints(const History& history);

 private:
  std::vector<HintEntry> m_hints;
  StaySurvey m_finished;
  StaySurvey m_unfinished;
  std::optional<MachineWalk> m_walk;
  std::size_t m_work = 0;
  std::optional<std::size_t> m_chosen_for;  // How many rules and problems there were when m_hints was chosen.
};

struct HintDetails {
  // A button that settles the hint by adding a rule.
  struct Offer {
    std::string label;
    std::string_view effect;
    Rule rule;
  };

  std::string message;
  std::vector<Offer> offers;
  SiteId site = 0;  // The source line to look at.
};
HintDetails DetailsOf(const History& history, const HintEntry& hint);

// Returns the lines of code that set those rules in every run.
std::vector<std::string> CodeToKeep(const std::vector<Rule>& rules);

}  // namespace statescope::detail
