// The slow path of STATESCOPE_WHEN.
#include "api/reasons.hpp"
#include "api/session.hpp"
#include "api/writer.hpp"
#include "recording/reaches.hpp"
#include "recording/site_cache.hpp"

namespace statescope::detail {
namespace {

STATESCOPE_COLD ConditionId DefineCondition(const ConditionQuery& condition) {
  const LockedSession session;
  LiveReplica& replica = session->replica;
  const ConditionId id = replica.definer.ConditionFor(
      {std::string(View(condition.text)), replica.definer.SiteFor(0, View(condition.site.file), condition.site.line),
       condition.comparison, condition.left.kind, condition.right.kind});
  if (id != 0) CacheSite(condition.place, id);
  g_signals.has_conditions = true;
  return id;
}

void WriteCheck(Stamp stamp, std::uint32_t argument, const ConditionQuery& condition) {
  constexpr std::size_t kLongestText = 255;
  const std::uint64_t operands[] = {condition.left.bits, condition.right.bits};
  char tail[sizeof operands + 1 + 2 * kLongestText];
  std::memcpy(tail, operands, sizeof operands);
  std::size_t size = condition.comparison != Comparison::Absent ? sizeof operands : 0;
  if (condition.left.text.size() + condition.right.text.size() != 0) {
    const std::size_t left_size = Cut(Whole(condition.left.text), kLongestText).copy(tail + size + 1, kLongestText);
    tail[size] = static_cast<char>(left_size);
    size += 1 + left_size;
    size += Cut(Whole(condition.right.text), kLongestText).copy(tail + size, kLongestText);
  }
  WriteRecord(Record::Of(RecordKind::Condition, stamp, argument, {tail, size}));
}

}  // namespace

void RecordCondition(Handle& handle, const ConditionQuery& condition) noexcept {
  if (IsUnrecorded() || (!handle.IsReady() && !handle.Claim(nullptr))) return;
  const MachineKey key = KeyOf(handle.stamp);
  if (key == MachineKey::Null) return;
  if (!condition.holds && HoldsReasons()) reasons::Drop(key);
  auto id = static_cast<ConditionId>(FindSite(condition.place));
  if (id == 0) id = DefineCondition(condition);
  // The inline path must never take a true one for a false one.
  constexpr std::uint64_t kHoldsSalt = 0x8EBC6AF09C88C6E3U;
  const std::uint64_t digest = Digest(key, condition.place, condition.values) + (condition.holds ? kHoldsSalt : 0);
  const reaches::News news = id != 0 ? reaches::Reach(key, id, condition.place, digest) : reaches::News{false, false};
  if (news.has_changed || news.gap > 1) {
    const auto gap = static_cast<std::uint32_t>(std::min(news.gap, kLongestGap));
    WriteCheck(handle.NoteStamp(),
               id | (condition.holds ? kHolds : 0) | (news.is_untracked ? kUntracked : 0) | gap << kGapShift,
               condition);
  }
  if (condition.holds && id != 0) reasons::Hold(handle, id, condition);
}

}  // namespace statescope::detail
