#include "reading/field_reader.hpp"

#include "base/strings.hpp"
#include "captures/fields.hpp"

namespace statescope::detail {

Moment ReadMoment(ByteReader& in, std::uint64_t last_frame) {
  const Moment start = StartOf(in.Number(last_frame));
  return start + in.Number(kLastOrder + 1);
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

void FieldReader::ReadLiveStatus(MachineId id, Status& status) const {
  status.key = MachineKey{in.Number() ^ id};
  status.sequence = in.Number<std::uint32_t>(kSequenceMask);
  const int flags = in.Number<int>(2 * kStartUnknown - 1);
  status.frozen = (flags & 1) != 0;
  status.stay_reported = (flags & 2) != 0;
  status.wait_reported = (flags & 4) != 0;
  status.holder = static_cast<Holder>(flags % kStartUnknown >> kHolderShift);
  status.is_start_unknown = (flags & kStartUnknown) != 0;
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

ProblemEntry FieldReader::ReadProblem() const {
  ProblemEntry problem;
  const int kind = in.Number<int>(2 * kProblemStartUnknown - 1);
  problem.goes_round = (kind & kGoesRound) != 0;
  problem.is_at_most = (kind & kProblemAtMost) != 0;
  problem.is_start_unknown = (kind & kProblemStartUnknown) != 0;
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
