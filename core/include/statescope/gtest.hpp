// These GoogleTest matchers check what your machines did, and print the story of the run when they fail. To use them,
// include this header and link GTest::gmock.
//
//   EXPECT_THAT("Guard 2", statescope::WentThrough({"S_LISTEN", "S_CHASE"}));
//   EXPECT_THAT(statescope::kWholeGame, statescope::HadNoProblems());
//
// The first argument is the name of a machine or of a type. A name that the run does not have fails to match.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <set>
#include <statescope/history.hpp>
#include <statescope/problems.hpp>

namespace statescope {

/// Use this in place of a name to check every machine.
constexpr const char* kWholeGame = "";

namespace detail {

#if STATESCOPE_ENABLED
STATESCOPE_API std::vector<std::uint64_t> MachinesCalled(Text machine);
STATESCOPE_API bool EntersStateCalled(const Transition& transition, Text state);
STATESCOPE_API std::vector<Problem> ProblemsOf(Text machine);
#else
inline std::vector<std::uint64_t> MachinesCalled(Text /*machine*/) { return {}; }
inline bool EntersStateCalled(const Transition& /*transition*/, Text /*state*/) { return false; }
inline std::vector<Problem> ProblemsOf(Text /*machine*/) { return {}; }
#endif

// A misspelt name must fail, or HadNoProblems would pass for it.
inline bool IsKnown(const std::string& machine, testing::MatchResultListener& listener) {
  if (machine.empty() || !MachinesCalled(machine).empty()) return true;
  listener << "but no machine or type has that name";
  return false;
}

MATCHER_P(WentThroughStates, states,
          (negation ? "did not go through " : "went through ") + testing::PrintToString(states)) {
  const std::string machine(arg);
  if (!IsKnown(machine, *result_listener)) return false;
  std::map<std::uint64_t, std::size_t> reached;
  for (const std::uint64_t id : MachinesCalled(machine)) reached[id] = 0;
  std::size_t furthest = 0;
  for (const Transition& transition : Transitions()) {
    const auto found = reached.find(transition.machine_id);
    if (found == reached.end()) continue;
    const auto enters = [&](const std::string& state) {
      return state == transition.to ||
             (transition.to.find('/') != std::string::npos && EntersStateCalled(transition, state));
    };
    // One transition can match several steps, because it may enter both a parent state and its child.
    std::set<std::string> entered;
    for (std::size_t& step = found->second;
         step < states.size() && enters(states[step]) && entered.insert(states[step]).second;)
      ++step;
    if (found->second > furthest) furthest = found->second;
  }
  if (furthest < states.size()) *result_listener << "which did not go on to " << states[furthest] << "; ";
  if (result_listener->IsInterested()) *result_listener << "the story:\n" << Story(machine);
  return furthest == states.size();
}

MATCHER(HadNoProblem, negation ? "had a problem" : "had no problems") {
  const std::string machine(arg);
  if (!IsKnown(machine, *result_listener)) return false;
  const std::vector<Problem> problems = ProblemsOf(machine);
  for (const Problem& problem : problems) *result_listener << "\nframe " << problem.frame << ": " << problem.message;
  if (result_listener->IsInterested()) *result_listener << "\nthe story:\n" << Story(machine);
  return problems.empty();
}

}  // namespace detail

/// Matches if any one machine of that name or type entered these states in this order. Other states may come between
/// them. Entering the nested state "Air/Fall" from outside "Air" counts as entering "Air" too.
inline auto WentThrough(const std::vector<std::string>& states) { return detail::WentThroughStates(states); }
/// Matches if no machine of that name or type has a problem. Silenced problems do not count.
inline auto HadNoProblems() { return detail::HadNoProblem(); }

}  // namespace statescope
