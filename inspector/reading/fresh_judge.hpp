// Finds the problems of an old capture again by today's rules, since the release that wrote it had other rules.
#pragma once

#include <set>

#include "indexing/problem_finder.hpp"

namespace statescope::detail {

class FreshJudge {
 public:
  FreshJudge(History& history, ProblemFinder& finder) : m_history(history), m_finder(finder) {}

  void Judge();

 private:
  void ReplayChanges(MachineLog& machine);
  void JudgeRepeatedStay(MachineLog& machine, std::set<SiteId>& reported_sites);
  void Reconsider(ProblemEntry& problem, std::vector<ProblemEntry>& unseen);

  History& m_history;
  ProblemFinder& m_finder;
};

}  // namespace statescope::detail
