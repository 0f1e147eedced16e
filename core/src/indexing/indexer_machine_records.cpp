// The records that a machine writes besides its requests and entries: notes, watches, positions, names and its end.
#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "history/reason.hpp"
#include "indexing/indexer.hpp"

namespace statescope::detail {

void Indexer::ApplyOther(MachineLog& machine, const Record& record) {
  switch (record.Kind()) {
    case RecordKind::Name:
      return SetName(machine, Cut(record.tail), record.Argument());
    case RecordKind::Ran:
      if (record.Argument() == kPolled) machine.status.is_polled = true;
      return NoteRunning(machine, record.Argument() != kPolled ? record.Argument() : 0);
    case RecordKind::Cancel:
      if (machine.status.next && !record.tail.empty()) {
        m_history.store.texts.Release(
            std::exchange(machine.status.next.reason, m_history.store.Keep(Cut(record.tail))));
      }
      return Withdraw(machine, EventKind::Cancelled, OwnSite(machine, SiteIn(record)));

    case RecordKind::End:
      return End(machine);
    case RecordKind::Note:
      return AddMark(machine, EventKind::Note, 0, m_history.store.Keep(Cut(record.tail)));
    case RecordKind::LinkedNote:
      return AddLinkedNote(machine, record);
    case RecordKind::Condition:
      return AddCheck(machine, record);
    case RecordKind::Watch:
    case RecordKind::Position:
      ApplyValue(machine, record);
      return;
    case RecordKind::Parent:
      return SetParent(machine, MachineKey{ByteReader(record.tail).Fixed(8)});
    case RecordKind::Deferred:
      if (machine.status.next) machine.status.next.kind = RequestKind::Deferred;
      return;
    case RecordKind::ChainCut:
      if (machine.status.next && !machine.muted) problems.ChainCut(machine);
      return;
    default:
      return;
  }
}

std::uint32_t Indexer::ApplyValue(MachineLog& machine, const Record& record) {
  // An unchanged value is still logged once in a long while. A crash file's reader tells new records from old by their
  // sequence numbers, so the number in the log must never fall behind by half its range.
  constexpr std::uint32_t kMostUnreported = 1U << 20;
  const std::uint32_t unchanged = SequenceOf(record.stamp) % kMostUnreported == kMostUnreported - 1 ? record.head : 0;
  machine.status.sequence = (SequenceOf(record.stamp) + 1) & kSequenceMask;
  if (going_back.IsInHook()) going_back.Join(machine);
  const PastClock clock(m_history, machine);
  if (record.Kind() == RecordKind::Position) return ApplyPosition(machine, record) ? record.head : unchanged;
  const std::uint32_t head = ApplyWatch(machine, record);
  return head != 0 ? head : unchanged;
}

bool Indexer::ApplyPosition(MachineLog& machine, Record record) {
  Point point;
  if (record.tail.size() != sizeof point) return false;
  std::memcpy(&point, record.tail.data(), sizeof point);
  return m_history.machines.positions.Move(machine, m_history.Frame(), point);
}

std::uint32_t Indexer::ApplyWatch(MachineLog& machine, const Record& record) {
  ByteReader tail(record.tail);
  const auto kind = static_cast<ValueKind>(record.Argument() & 0xFF);
  std::uint64_t data = tail.Fixed(8);
  const std::string_view name = Cut(tail.Raw(record.Argument() % kWatchJudged >> 8));
  if (tail.Failed() || kind > ValueKind::Link || machine.muted) return 0;
  machine.status.has_values = true;
  WatchLog* const watch = m_history.machines.WatchOf(machine, name, kind);
  if (watch == nullptr) {
    const bool is_at_limit = machine.Watches().size() == WatchLog::kMostPerMachine;
    return is_at_limit && std::exchange(m_history.over_watched, machine.id) != machine.id ? record.head : 0;
  }

  Series& samples = watch->samples;
  const Request& next = machine.status.next;
  const bool seems_late = next && (FrameOf(next.at) < m_history.Frame() ||
                                   (FrameOf(watch->pushed) == FrameOf(next.at) && watch->pushed <= next.at));
  const bool late = (record.Argument() & kWatchJudged) != 0 ? (record.Argument() & kWatchLate) != 0 : seems_late;
  watch->pushed = m_history.Now();
  if (kind == ValueKind::Link) {
    const MachineKey key{data};
    const MachineId linked = LinkedId(key);
    const bool is_same = !samples.empty() && watch->LinkOf(samples.back()) == linked;
    if (is_same && (linked != 0 || m_history.TextOf(samples.back().Text()) == LinkedLabel(key, tail.Rest()))) return 0;
    data = linked << 24 | m_history.store.Keep(Cut(LinkedLabel(key, tail.Rest())));
  } else if (samples.HoldsText()) {
    const std::string_view text = Cut(tail.Rest());
    const bool same_text = !samples.empty() && m_history.TextOf(samples.back().Text()) == text;
    if (same_text && samples.back().data >> 24 == (data << 24 >> 24)) return 0;
    data = data << 24 | m_history.store.Keep(text);
  } else if (!samples.empty() && samples.back().data == data) {
    return 0;
  }

  const Event sample{m_history.Tick() | (late ? WatchLog::kLate : 0), data};
  if (problems.listener != nullptr && !samples.empty())
    problems.listener->ValueChanged(machine, *watch, samples.back(), sample);
  m_history.store.Push(samples, sample);
  return record.head | (kWatchJudged | (late ? kWatchLate : 0)) << 8;
}

SiteId Indexer::TwinOf(SiteId site, TypeId type) {
  if (std::exchange(m_renames_seen, m_history.names.Renames()) != m_history.names.Renames()) m_twins.clear();
  SiteId& twin = m_twins[std::uint32_t{type} << 16 | site];
  if (twin == 0) twin = TranslateSite(m_history, site, type);
  return twin;
}

void Indexer::SetName(MachineLog& machine, std::string_view name, std::uint32_t type) {
  const std::vector<TypeInfo>& types = m_history.names.Types();
  const bool has_new_type = type > Names::kOverflow && type < types.size() && type != machine.type &&
                            types[type].form == types[machine.type].form;
  if (!has_new_type && (name.empty() || (machine.number == 0 && m_history.NameOf(machine) == name))) return;
  RememberName(machine);
  // A number from the C API is unique only within its type, so a machine with a new type is renamed, and loses it.
  if (name.empty() && machine.number != 0) name = types[type].name;
  if (!name.empty() && (machine.number != 0 || m_history.NameOf(machine) != name)) {
    // If it had the old name only in the frame of its birth, as in a base class's constructor, give the ordinal back.
    if (FrameOf(machine.born) == m_history.Frame()) m_history.GiveBackOrdinal(machine);
    m_history.machines.Rename(machine, name);
    m_history.AssignOrdinal(machine);
  }
  if (has_new_type) {
    Retype(m_history, machine, static_cast<TypeId>(type));
    TranslateStatus(m_history, machine);
  }
  machine.muted = m_history.IsMuted(machine);
  m_history.PlaceInCurrentState(machine);
  if (has_new_type) problems.JudgeByChart(machine);
}

void Indexer::SetParent(MachineLog& machine, MachineKey parent_key) {
  const MachineLog* const parent = m_history.machines.ById(LinkedId(parent_key));
  if (parent == nullptr || !parent->IsLive() || parent == &machine || parent->id == machine.parent) return;
  RememberName(machine);
  machine.parent = parent->id;
  ++m_history.machines.revision;
}

// Keeps the present name for going back. That is needless in the frame of birth: going back further erases the machine.
void Indexer::RememberName(MachineLog& machine) {
  if (FrameOf(machine.born) == m_history.Frame()) return;
  m_history.machines.AddEarlierName(machine, {m_history.Now(), std::string(m_history.NameOf(machine)), machine.type,
                                              machine.ordinal, machine.number, machine.parent});
}

void Indexer::End(MachineLog& machine) {
  // A machine that ends while the world is being restored may yet be brought back by its saved copy.
  const bool is_replaced = going_back.IsRestoring() && !machine.status.has_gone_back;
  if (is_replaced) {
    if (!going_back.IsInHook()) m_history.rollbacks.types.insert(machine.type);
    m_history.machines.ExtrasOf(machine).replaced_by_frame = m_history.rollbacks.current->first_frame;
  } else {
    problems.Check(machine);
  }
  const Series& visits = machine.visits;
  const bool did_nothing = (visits.empty() || (visits.size() == 1 && !visits[0].IsTransition())) &&
                           machine.Marks().empty() && machine.Watches().empty() && machine.conditions == nullptr &&
                           !machine.status.has_values;
  const bool was_temporary = did_nothing && !is_replaced && FrameOf(machine.born) == m_history.Frame();
  m_history.machines.conditions.CloseStale(machine);
  m_history.Tick();
  m_history.Stop(machine);
  // Drop the marks that an earlier resimulation put in frames after this end.
  if (!machine.Marks().empty()) m_history.store.DropFrom(machine.extras->marks, machine.ended + 2);
  if (was_temporary || (machine.muted && visits.empty() && !is_replaced)) return m_history.Forget(machine);

  m_history.machines.retired.Add(machine);
  m_history.machines.DropRetiredOverBudget();
}

void Indexer::AddMark(MachineLog& machine, EventKind kind, SiteId site, TextId text, SiteId by) {
  if (machine.muted) return m_history.store.texts.Release(text);
  m_history.store.Insert(m_history.machines.ExtrasOf(machine).marks, Event::Of(m_history.Tick(), kind, site, text, by));
}

}  // namespace statescope::detail
