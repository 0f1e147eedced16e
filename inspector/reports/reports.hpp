// Prints the reports of info, check, why and diff. A function that returns bool returns true if it found nothing wrong.
#pragma once

#include <ostream>

#include "reading/open.hpp"
#include "views/diff.hpp"

namespace statescope::detail {

void PrintInfo(const std::string& path, const Capture& capture, std::ostream& out);
// Prints the part of PrintInfo that needs no file. `heading` goes above the live machines.
void PrintSummary(const History& history, const char* heading, std::ostream& out);
// With a baseline, only faults that the baseline lacks are printed. Hints follow the problems, and never change the
// result.
bool PrintProblems(const Capture& capture, std::ostream& out, const History* baseline, bool all_hints);

// Explains the first few of these machines that were alive in that frame. If none was, it explains the others.
void PrintWhy(const History& history, std::vector<const MachineLog*> machines, std::uint64_t frame, std::ostream& out);

struct NamedRun {
  const std::string& path;
  const History& history;
};
bool PrintDiff(NamedRun a, NamedRun b, DiffOptions options, std::ostream& out);

}  // namespace statescope::detail
