#include "captures/fields.hpp"

namespace statescope::detail {

void WriteMoment(ByteWriter& out, Moment moment) {
  out.Number(FrameOf(moment)).Number(moment - StartOf(FrameOf(moment)));
}

void WriteStay(ByteWriter& out, const Status& status) {
  out.Number(status.site);
  WriteMoment(out, status.entered);
  out.Number(status.frozen_frames).Number(status.next.site);
  if (!status.next) return;
  WriteMoment(out, status.next.at);
  out.Number(status.next.reason).Number(status.next.kind);
}

void WriteLiveStatus(ByteWriter& out, MachineId id, const Status& status) {
  out.Number(FirstStamp(status.key) ^ id).Number(status.sequence);
  out.Number((status.frozen ? 1 : 0) | (status.stay_reported ? 2 : 0) | (status.wait_reported ? 4 : 0) | kHasMore |
             (status.is_polled ? 16 : 0) | (status.counts_from_entry ? 32 : 0) |
             static_cast<int>(status.holder) << kHolderShift | (status.is_start_unknown ? kStartUnknown : 0));
  const QuickRun& quick = status.quick;
  out.Number(status.still_before).Number(status.last_pulse);
  out.Number(quick.counted).Number(quick.settled_since).Number(quick.settled);
  out.Number(status.previous).Number(status.updates_per_frame);
  const std::uint32_t small_fields = quick.changes | quick.settled_changes << 4U | quick.in_frame << 8U |
                                     static_cast<std::uint32_t>(quick.settled_before) << 16U;
  out.Number(small_fields != 0);
  if (small_fields != 0) out.Number(quick.frames).Number(small_fields).Number(quick.problem);
}

void WriteStats(ByteWriter& out, const StateStats& stats) {
  out.Number(stats.exits).Number(stats.longest).Number(stats.usual_exit);
  out.Number(stats.usual_exit_lead + kHasMoreStats).Number(stats.reentries);
  // The zeros fill fields that only older versions of the problem rules used.
  out.Number(0).Number(0).Number(stats.shortest).Number(stats.exit_frames).Number(stats.last_exit_frame).Number(0);
}

void WriteProblem(ByteWriter& out, const ProblemEntry& problem) {
  out.Number(static_cast<int>(problem.kind) + (problem.goes_round ? kGoesRound : 0) +
             (problem.is_at_most ? kProblemAtMost : 0) + (problem.is_start_unknown ? kProblemStartUnknown : 0))
      .Number(problem.machine)
      .Number(problem.type)
      .String(problem.name);
  out.Number(problem.site).Number(problem.other);
  WriteMoment(out, problem.first);
  WriteMoment(out, problem.last);
  out.Number(problem.count).Number(problem.frames).Number(problem.expected);
  out.Number(problem.counted_to != 0 ? problem.counted_to + 1 : problem.past_limit ? 1 : 0).Number(problem.unlisted);
}

}  // namespace statescope::detail
