#include "views/fault_details.hpp"

#include "history/labels.hpp"
#include "indexing/problem_finder.hpp"

namespace statescope::detail {

FaultDetails DetailsOf(const History& history, const Fault& fault) {
  const ProblemEntry& problem = fault.first;
  const MachineLog* const machine = history.machines.ById(problem.machine);
  // A stay begins with a request, which may have come a frame earlier.
  std::uint64_t request_frame = FrameOf(problem.first);
  if (machine != nullptr && (problem.kind == ProblemKind::Stuck || problem.kind == ProblemKind::OffChart)) {
    const std::size_t count = machine->visits.CountUntil(problem.first);
    if (count > 0) request_frame = machine->visits[count - 1].RequestFrame();
  }
  std::string silenced = history.names.Types()[problem.type].name;
  if (fault.machine_count <= 1) silenced = machine != nullptr ? LabelOf(history, *machine) : problem.name;
  return {TitleOf(problem.kind), request_frame, SilenceRule(silenced, problem.kind), LeadsOf(history, problem)};
}

}  // namespace statescope::detail
