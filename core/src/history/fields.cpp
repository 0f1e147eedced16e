#include "history/fields.hpp"

#include "base/strings.hpp"

namespace statescope::detail {

namespace {

// Version 1 never set these bits, which lie in a status's flags, in a problem's kind, and above `usual_exit_lead`.
constexpr int kHasMore = 8;
constexpr int kGoesRound = 8;
constexpr int kHolderShift = 6;
constexpr std::uint32_t kHasMoreStats = 1U << 16;

}  // namespace

void WriteMoment(ByteWriter& out, Moment moment) {
  out.Number(FrameOf(moment)).Number(moment - StartOf(FrameOf(moment)));
}

Moment ReadMoment(ByteReader& in, std::uint64_t last_frame) {
  const Moment start = StartOf(in.Number(last_frame));
  return start + in.Number(kLastOrder + 1);
}

void WriteStay(ByteWriter& out, const Status& status) {
  out.Number(status.site);
  WriteMoment(out, status.entered);
  out.Number(status.frozen_frames).Number(status.next.site);
  if (!status.next) return;
  WriteMoment(out, status.next.at);
  out.Number(status.next.reason).Number(status.next.kind);
}

Status FieldReader::ReadStay() const {
  Status status;
  status.site = ReadSite();
  status.current = names.StateAt(status.site);
  status.entered = ReadPast();
  status.frozen_frames = in.Number<std::uint32_t>();
  if (const SiteId next = ReadSite())
    status.next = {ReadPast(), in.Number<TextId>(), next, in.Choice(RequestKind::Deferred)};
  return status;
}

void WriteLiveStatus(ByteWriter& out, MachineId id, const Status& status) {
  out.Number(FirstStamp(status.key) ^ id).Number(status.sequence);
  out.Number((status.frozen ? 1 : 0) | (status.stay_reported ? 2 : 0) | (status.wait_reported ? 4 : 0) | kHasMore |
             (status.is_polled ? 16 : 0) | (status.counts_from_entry ? 32 : 0) |
             static_cast<int>(status.holder) << kHolderShift);
  const QuickRun& quick = status.quick;
  out.Number(status.still_before).Number(status.last_pulse);
  out.Number(quick.counted).Number(quick.settled_since).Number(quick.settled);
  out.Number(status.previous).Number(status.updates_per_frame);
  const std::uint32_t small_fields = quick.changes | quick.settled_changes << 4U | quick.in_frame << 8U |
                                     static_cast<std::uint32_t>(quick.settled_before) << 16U;
  out.Number(small_fields != 0);
  if (small_fields != 0) out.Number(quick.frames).Number(small_fields).Number(quick.problem);
}

void FieldReader::ReadLiveStatus(MachineId id, Status& status) const {
  status.key = MachineKey{in.Number() ^ id};
  status.sequence = in.Number<std::uint32_t>(kSequenceMask);
  const auto flags = in.Number<std::uint8_t>();
  status.frozen = (flags & 1) != 0;
  status.stay_reported = (flags & 2) != 0;
  status.wait_reported = (flags & 4) != 0;
  status.holder = static_cast<Holder>(flags >> kHolderShift);
  // Older captures hold other numbers in these fields. That is harmless, since their problems are found afresh.
  QuickRun& quick = status.quick;
  quick.problem = ProblemLog::kUnlisted;
  if ((flags & kHasMore) != 0) {
    status.is_polled = (flags & 16) != 0;
    status.counts_from_entry = (flags & 32) != 0;
    status.still_before = in.Number<std::uint32_t>();
    status.last_pulse = in.Number<std::uint32_t>();
    quick.counted = in.Number<std::uint32_t>();
    quick.settled_since = in.Number<std::uint32_t>();
    quick.settled = ReadSite();
    status.previous = in.Number<StateId>(names.States().size() - 1);
    status.updates_per_frame = in.Number<std::uint8_t>();
  }
  if (in.Number(kFlappingChanges) == 0) return;
  quick.frames = in.Number<std::uint8_t>();
  const auto small_fields = in.Number<std::uint32_t>();
  quick.changes = std::min<std::uint8_t>(small_fields % 16, kFlappingChanges);
  quick.settled_changes = std::min<std::uint8_t>((small_fields >> 4U) % 16, kFlappingChanges);
  quick.in_frame = std::min(static_cast<std::uint8_t>(small_fields >> 8U), kChangesInOneFrame);
  quick.settled_before = static_cast<StateId>(small_fields >> 16U);
  quick.problem = in.Number<std::uint16_t>();
}

void WriteStats(ByteWriter& out, const StateStats& stats) {
  out.Number(stats.exits).Number(stats.longest).Number(stats.usual_exit);
  out.Number(stats.usual_exit_lead + kHasMoreStats).Number(stats.reentries);
  // The zeros fill fields that only older versions of the problem rules used.
  out.Number(0).Number(0).Number(stats.shortest).Number(stats.exit_frames).Number(stats.last_exit_frame).Number(0);
}

StateStats FieldReader::ReadStats() const {
  StateStats stats{in.Number(), in.Number(kLastFrame), 0, ReadSite()};
  const auto lead = in.Number<std::uint32_t>(2 * kHasMoreStats - 1);
  stats.usual_exit_lead = static_cast<std::uint16_t>(lead);
  if (lead < kHasMoreStats) return stats;
  stats.reentries = in.Number<std::uint32_t>();
  for (int unused = 0; unused < 2; ++unused) in.Number();
  stats.shortest = in.Number<std::uint32_t>();
  stats.exit_frames = static_cast<std::uint32_t>(std::min(in.Number(), StateStats::kFewestExits));
  stats.last_exit_frame = in.Number<std::uint32_t>();
  in.Number();
  return stats;
}

void WriteProblem(ByteWriter& out, const ProblemEntry& problem) {
  out.Number(static_cast<int>(problem.kind) + (problem.goes_round ? kGoesRound : 0))
      .Number(problem.machine)
      .Number(problem.type)
      .String(problem.name);
  out.Number(problem.site).Number(problem.other);
  WriteMoment(out, problem.first);
  WriteMoment(out, problem.last);
  out.Number(problem.count).Number(problem.frames).Number(problem.expected);
  out.Number(problem.counted_to != 0 ? problem.counted_to + 1 : problem.past_limit ? 1 : 0).Number(problem.unlisted);
}

ProblemEntry FieldReader::ReadProblem() const {
  ProblemEntry problem;
  const int kind = in.Number<int>(2 * kGoesRound - 1);
  problem.goes_round = kind >= kGoesRound;
  problem.kind = static_cast<ProblemKind>(std::min(kind % kGoesRound, static_cast<int>(ProblemKind::OffChart)));
  problem.machine = in.Number();
  problem.type = ReadType();
  problem.name = in.String(kMaxTextBytes);
  problem.site = ReadSite();
  problem.other = ReadSite();
  problem.first = ReadPast();
  problem.last = ReadPast();
  problem.count = in.Number();
  problem.frames = in.Number();
  problem.expected = in.Number();
  const std::uint64_t limit = in.Number(kLastFrame);
  problem.past_limit = limit != 0;
  problem.counted_to = limit > 1 ? limit - 1 : 0;
  problem.unlisted = in.Number();
  return problem;
}

}  // namespace statescope::detail
