#include "recording/live_replica.hpp"

#include "base/strings.hpp"
#include "history/labels.hpp"
#include "recording/reaches.hpp"

namespace statescope::detail {
namespace {

std::size_t TotalBytes(const Budgets& budgets) {
  return std::clamp(budgets.total_bytes, std::size_t{256} << 10, History::kUnlimited);
}

std::size_t ChunksFor(const Budgets& budgets) {
  constexpr std::size_t kLargestRing = std::size_t{64} << 20;  // A larger ring could wrap a machine's sequence number.
  const std::size_t wanted = budgets.ring_bytes != 0 ? budgets.ring_bytes : TotalBytes(budgets) / 8;
  return std::max<std::size_t>(2, std::min({wanted, TotalBytes(budgets) / 2, kLargestRing}) / sizeof(Chunk));
}

}  // namespace

LiveReplica::LiveReplica(const Budgets& budgets)
    : Replica(TotalBytes(budgets) - ChunksFor(budgets) * sizeof(Chunk)), ring(ChunksFor(budgets)) {
  history.has_pulse = true;
  history.pictures.budget = std::min(budgets.picture_bytes, PictureBook::kLargestBudget);
  history.problems.rules_version = ProblemFinder::kRulesVersion;
}

void LiveReplica::Drain() {
  sinks.CheckFile();
  MergeLanes(ring.Unindexed(), history, [this](Lane& lane, bool stalled) { Advance(lane, stalled); });
  ring.Recycle();
  history.store.Tidy();
  WarnOfWhatWasIndexed();
}

void LiveReplica::WarnOfWhatWasIndexed() {
  if (std::string& text = history.store.texts.foreign; !text.empty()) warnings.CheckEncoding(std::exchange(text, {}));
  if (const MachineId id = history.machines.positions.refused; id != 0 && !warnings.HasGiven(Warning::Position)) {
    const MachineLog* const machine = history.machines.ById(id);
    warnings.Give(Warning::Position,
                  (machine != nullptr ? LabelOf(history, *machine) : "a machine") +
                      " was given a position that is NaN or infinite; such positions are not kept, and "
                      "only this first one is reported");
  }
  if (history.machines.has_refused_watches && !warnings.HasGiven(Warning::Watches))
    warnings.Give(Warning::Watches, "there are more watches than the memory budget holds, so new ones are not kept");
  if (history.machines.conditions.has_refused && !warnings.HasGiven(Warning::Conditions))
    warnings.Give(
        Warning::Conditions,
        "a machine has over 256 conditions, or there are more than the memory budget holds, so new ones are not kept");
}

// Indexes one lane's records. They go to the sinks in unbroken runs, straight from the ring.
void LiveReplica::Advance(Lane& lane, bool stalled) {
  RingSlot* slot = lane.next;
  const RingSlot* unsent = slot;
  indexer.is_logged = !sinks.IsEmpty();
  for (; slot < lane.end; stalled = false) {
    if (Record::At(slot).Kind() != RecordKind::Watch && !copies.IsLooking())
      slot += indexer.ApplyRun(slot, lane.end) - slot;
    if (slot == lane.end) break;
    if (history.machines.IsCrowded()) history.machines.Keys().PrefetchAhead(slot, lane.end);
    const Record record = Record::At(slot);
    MachineLog* machine = history.machines.ByKey(KeyOf(record.stamp));
    if (STATESCOPE_RARELY(machine == nullptr)) {
      Log(std::exchange(unsent, slot), slot);
      machine = AdoptUnknown(record.stamp);
    }
    // An early record waits for its turn. An old one, from an object that was copied as raw bytes, never waits.
    if (machine != nullptr && !stalled && IsEarly(*machine, record.stamp)) break;
    if (machine != nullptr && IsFromThePast(*machine, record.stamp) && !warnings.HasGiven(Warning::RawCopy)) {
      warnings.Give(Warning::RawCopy, LabelOf(history, *machine) +
                                          " seems to have been copied as raw bytes, or used by two threads at "
                                          "once, so its history may be wrong");
    }

    if (STATESCOPE_RARELY(copies.IsLooking()) && machine != nullptr && copies.IsInShownWorld(*machine)) {
      machine->status.sequence = SequenceOf(record.stamp + kStampStep);
      machine = nullptr;
    }
    copies.ResolveLink(slot);
    if (machine != nullptr && record.Kind() == RecordKind::Set && machine->status.next &&
        definer.LacksAskingSite(*machine, record)) {
      Log(std::exchange(unsent, slot), slot);
      definer.DefineAskingSite(*machine, record);
    }
    if (machine != nullptr && record.Kind() == RecordKind::Name && record.Argument() > Names::kOverflow &&
        record.Argument() < history.names.Types().size() && record.Argument() != machine->type) {
      Log(std::exchange(unsent, slot), slot);
      definer.DefineSitesInNewType(*machine, static_cast<TypeId>(record.Argument()));
    }
    if (machine != nullptr && !record.IsValue()) {
      indexer.Apply(*machine, record);
    } else if (const std::uint32_t head = machine != nullptr ? indexer.ApplyValue(*machine, record) : 0) {
      slot->payload |= head;
    } else {
      Log(std::exchange(unsent, slot + record.Slots()), slot);
    }
    slot += record.Slots();
  }
  Log(unsent, slot);
  lane.next = slot;
  lane.chunk->drained = static_cast<std::uint64_t>(slot - lane.chunk->records);
}

void LiveReplica::Commit(const Record& record) {
  Record logged = record;
  MachineLog* const watched = record.IsValue() ? Find(record.stamp) : nullptr;
  if (watched != nullptr) {
    logged.head = indexer.ApplyValue(*watched, record);
  } else {
    indexer.Apply(record);
  }
  if (sinks.IsEmpty() || logged.head == 0) return;
  RingSlot slots[SlotsFor(kMaxTailBytes)];
  slots[record.Slots() - 1] = {};
  logged.WriteAt(slots);
  sinks.Send(slots, slots + record.Slots());
}

MachineLog* LiveReplica::Find(Stamp stamp) {
  if (FlagsOf(stamp) == kCopy || FlagsOf(stamp) == kMovedFrom) return nullptr;
  MachineLog* const machine = history.machines.ByKey(KeyOf(stamp));
  return machine != nullptr ? machine : AdoptUnknown(stamp);
}

MachineLog* LiveReplica::AdoptUnknown(Stamp stamp) {
  if (KeyOf(stamp) == MachineKey::Null) return nullptr;
  copies.AdoptDisplaced(KeyOf(stamp));
  if (on_unknown_machine && history.machines.ByKey(KeyOf(stamp)) == nullptr) on_unknown_machine(KeyOf(stamp));
  return history.machines.ByKey(KeyOf(stamp));
}

void LiveReplica::StartFrame(std::uint64_t frame, double seconds, std::optional<double> dt) {
  const std::uint64_t tail[] = {frame, BitCast<std::uint64_t>(seconds)};
  const std::uint32_t clock = !dt ? kRealTime : *dt == 0 ? kStill : 0;
  Commit(Record::Of(RecordKind::Frame, 0, clock, {reinterpret_cast<const char*>(tail), sizeof tail}));
  copies.FrameStarted();

  constexpr std::uint64_t kFramesPerLook = 256;
  ReviewDesign(frame % kFramesPerLook == 2);
  sinks.FrameStarted(frame);
}

void LiveReplica::ScanAll() {
  // Sweep only up to the frame before, since the present frame may yet reach a condition.
  SweepConditions(history.Frame() - (history.Frame() != 0 && !history.rollbacks.current ? 1 : history.Frame()),
                  Sweep::All);
  Commit(Record::Of(RecordKind::Scan, 0));
  ReviewDesign(true);
}

void LiveReplica::SweepConditions(std::uint64_t frame, Sweep sweep) {
  const auto report = [this](MachineKey key, ConditionId condition, std::uint64_t last_frame) {
    Commit(Record::Of(RecordKind::Unreached, key, condition, ByteWriter().Fixed(last_frame, 8).Bytes()));
  };
  if (sweep == Sweep::All) {
    reaches::Sweep(frame, report);
  } else {
    reaches::SweepSome(frame, report);
  }
}

void LiveReplica::GoBack(BackStep step, std::uint64_t frame) {
  Drain();
  const bool begins = step == BackStep::Resimulate || step == BackStep::CallHook;
  if (begins && frame != history.Frame()) RestartConditions();
  copies.SetRestoring(Restoring::Nothing);
  if (step == BackStep::Frame) copies.FrameStarted();
  Commit(Record::Of(RecordKind::GoBack, 0, static_cast<std::uint32_t>(step), ByteWriter().Number(frame).Bytes()));
  if (begins && history.rollbacks.current) copies.SetRestoring(Restoring::Past);
}

MachineLog& LiveReplica::Create(MachineKey key, TypeId type, std::string_view name, std::uint32_t number) {
  Commit(Record::Of(RecordKind::Create, key, type, ByteWriter().Fixed(number, 4).Raw(name).Bytes()));
  return *history.machines.ByKey(key);
}

void LiveReplica::SetRule(const Rule& rule) {
  Drain();
  if (rule.kind == RuleKind::Mute) RestartConditions();
  if (history.rules.All().size() == Rule::kMost)
    warnings.Give(Warning::Rules, "the limit of 1,024 mutes, silences and limits is reached; new ones are ignored");
  ByteWriter tail;
  rule.Write(tail);
  Commit(Record::Of(RecordKind::Rule, 0, 0, tail.Bytes()));
}

}  // namespace statescope::detail
