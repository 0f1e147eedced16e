// Records the game's pictures, and what it says about the run.
#include "recording/live_replica.hpp"

namespace statescope::detail {

// The sinks get all the parts at once, so that no checkpoint falls between two of them.
void LiveReplica::AddPicture(std::string_view bytes) {
  sinks.CheckFile();
  history.pictures.Add({history.Frame(), std::string(bytes)}, history.problems);
  if (sinks.IsEmpty()) return;
  std::vector<RingSlot> slots;
  for (std::size_t start = 0; start < bytes.size(); start += kMaxTailBytes) {
    const std::uint32_t argument =
        (start == 0 ? kFirstPart : 0) | (start + kMaxTailBytes >= bytes.size() ? kLastPart : 0);
    const Record part = Record::Of(RecordKind::Picture, 0, argument, bytes.substr(start, kMaxTailBytes));
    slots.resize(slots.size() + part.Slots());
    part.WriteAt(&slots[slots.size() - part.Slots()]);
  }
  sinks.Send(slots.data(), slots.data() + slots.size());
}

void LiveReplica::Describe(const Description& description) {
  const Description* const known = history.facts.Find(description.key);
  if (known != nullptr && known->value == description.value) return;
  if (description.key.empty())
    return warnings.Give(Warning::Descriptions, "Describe was given an empty key, and keeps nothing without one");
  if (known == nullptr && history.facts.Descriptions().size() == RunFacts::kMostDescriptions)
    return warnings.Give(Warning::Descriptions,
                         "Describe has been given 256 keys, which is the limit; new ones are ignored");
  warnings.CheckEncoding(description.key);
  warnings.CheckEncoding(description.value);
  ByteWriter tail;
  description.Write(tail);
  Commit(Record::Of(RecordKind::Describe, 0, 0, tail.Bytes()));
}

void LiveReplica::SetYUp(bool up) {
  if (history.facts.is_y_up != up) Commit(Record::Of(RecordKind::YUp, 0, up ? 1 : 0));
}

}  // namespace statescope::detail
