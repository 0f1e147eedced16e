#include "reading/read_replica.hpp"

#include <cstring>

#include "captures/format.hpp"
#include "reading/fresh_judge.hpp"
#include "reading/log_reader.hpp"

namespace statescope::detail {

std::vector<RingSlot> AlignedSlots(std::string_view bytes) {
  std::vector<RingSlot> slots(bytes.size() / sizeof(RingSlot));
  if (!slots.empty()) std::memcpy(slots.data(), bytes.data(), slots.size() * sizeof(RingSlot));
  return slots;
}

bool ForEachRecordIn(std::string_view section, std::string_view body, const std::function<void(const Record&)>& visit) {
  if (section == tag::kLog) return ForEachLogRecord(body, visit);
  const std::vector<RingSlot> slots = AlignedSlots(body);
  ForEachRecord(slots.data(), slots.data() + slots.size(), visit);
  return true;
}

bool ReadReplica::ApplyRecords(std::string_view section, std::string_view body) {
  const bool is_sound = ForEachRecordIn(section, body, [this](const Record& record) {
    if (MachineCount() <= kMaxMachines) Apply(record);
  });
  history.store.Tidy();
  history.is_partial |= !is_sound;
  return is_sound;
}

void ReadReplica::Conclude() {
  indexer.going_back.End();
  if (std::exchange(history.problems.rules_version, ProblemFinder::kRulesVersion) != ProblemFinder::kRulesVersion)
    FreshJudge(history, indexer.problems).Judge();
  indexer.problems.ScanAll();
}

}  // namespace statescope::detail
