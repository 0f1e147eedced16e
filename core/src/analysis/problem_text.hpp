// Problems in plain sentences.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// "Lost Goto"
std::string_view TitleOf(ProblemKind kind);
// "Guard 2 lost a Goto to S_CHASE"
std::string Headline(const History& history, const ProblemEntry& problem);
// The whole sentence, with its source lines.
std::string Message(const History& history, const ProblemEntry& problem);

// A line that is worth reading, and what happens there.
struct Lead {
  SiteId site;
  std::string_view role;
};
// The lines to read for a problem, likeliest first. Sites with no file are left out.
std::vector<Lead> LeadsOf(const History& history, const ProblemEntry& problem);

// The problems that are not silenced, oldest first.
std::vector<const ProblemEntry*> OpenProblems(const History& history);
std::vector<Problem> ListProblems(const History& history, std::string_view machine = {});

}  // namespace statescope::detail
