// What the Problems panel shows and offers for one fault, beside its message.
#pragma once

#include "analysis/problem_text.hpp"
#include "views/faults.hpp"

namespace statescope::detail {

struct FaultDetails {
  std::string_view title;
  std::uint64_t request_frame = 0;  // Rewinding to just before this frame lets the user watch the fault happen.
  Rule silence;                     // It covers the machine, or its whole type if several machines have the fault.
  std::vector<Lead> leads;
};
FaultDetails DetailsOf(const History& history, const Fault& fault);

}  // namespace statescope::detail
