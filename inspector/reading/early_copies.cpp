#include "reading/early_copies.hpp"

namespace statescope::detail {

namespace {

// These kinds of record exist only in formats 1 and 2. A copy record has its source's key as its tail, and the argument
// 1 if the copy has not acted yet. A wake record marks a copy's first act. A return record brings back an ended machine
// that has no object. A rewind's bookmark is split over the tails of several rewind records, the last of which has the
// argument 1.
constexpr auto kCopyRecord = static_cast<RecordKind>(38);
constexpr auto kRewindRecord = static_cast<RecordKind>(44);
constexpr auto kWakeRecord = static_cast<RecordKind>(47);
constexpr auto kReturnRecord = static_cast<RecordKind>(49);

Stamp StampIn(const Status& status) { return FirstStamp(status.key) + status.sequence * kStampStep; }

}  // namespace

EarlyCopies::Memo EarlyCopies::ReadMemo(ByteReader& in) const {
  const FieldReader fields{in, m_history.names, kLastFrame};
  Memo memo;
  memo.id = in.Number();
  in.Number();        // Its parent.
  fields.ReadPast();  // Its birth.
  memo.type = fields.ReadType();
  in.Number();  // Its ordinal.
  memo.number = in.Number<std::uint32_t>();
  memo.status = fields.ReadStay();
  memo.name = in.String(kMaxTextBytes);
  memo.reason = in.String(kMaxTextBytes);
  fields.ReadLiveStatus(memo.id, memo.status);
  return memo;
}

EarlyCopies::Memo EarlyCopies::ReadDormant(ByteReader& in) const {
  Memo memo = ReadMemo(in);
  memo.saved_at = ReadMoment(in, kLastFrame);
  in.Number();  // The copy of its parent.
  memo.dormant_source = MachineKey{in.Number()};
  return memo;
}

bool EarlyCopies::DecodeItem(std::string_view section, ByteReader& in) {
  if (section == "DORM") {
    Memo memo = ReadDormant(in);
    m_dormant[memo.status.key] = std::move(memo);
  } else if (section == "COPY") {
    const MachineKey key{in.Number()};
    for (int unused = 0; unused < 2; ++unused) in.Number();
    m_fresh[key] = in.Number<bool>();
  } else if (section == "HEIR") {
    const MachineKey key{in.Number()};
    m_heirs[key].push_back(MachineKey{in.Number()});
  } else {
    return false;
  }
  return true;
}

bool EarlyCopies::Translate(const Record& record) {
  constexpr std::size_t kLargestBookmark = std::size_t{64} << 20;  // No real capture has a larger one.
  const MachineKey key = KeyOf(record.stamp);
  const RecordKind kind = record.Kind();
  if (kind == kCopyRecord) {
    Add(MachineKey{ByteReader(record.tail).Fixed(8)}, key);
    // In format 1 a copy was a machine at once.
    if (record.Argument() == 0) Wake(key);
  } else if (kind == kWakeRecord) {
    Wake(key);
  } else if (kind == kReturnRecord) {
    const MachineId id = IdFor(key);
    m_indexer.Apply(Record::Of(RecordKind::Hold, record.stamp, 0, TailOf(id)));
    m_indexer.Apply(Record::Of(RecordKind::Rejoin, record.stamp - kStampStep));
  } else if (kind == kRewindRecord) {
    if (m_bookmark.size() < kLargestBookmark) m_bookmark += record.tail;
    if (record.Argument() != 0) Rewind(std::exchange(m_bookmark, {}));
  } else if (m_dormant.empty() && m_fresh.empty()) {
    return false;
  } else if (kind == RecordKind::End) {
    MachineLog* const machine = m_history.machines.ByKey(key);
    if (machine != nullptr && Continue(*machine)) return true;
    m_dormant.erase(key);
    m_fresh.erase(key);
    return false;
  } else if (kind == RecordKind::Loaded) {
    m_indexer.Apply(record);
    for (const auto& [copy, is_of_a_save] : std::exchange(m_fresh, {})) {
      const auto memo = m_dormant.find(copy);
      const MachineLog* const ended = is_of_a_save && memo != m_dormant.end() ? EndedOrigin(memo->second) : nullptr;
      if (ended != nullptr) Restore(ended->id, copy);
    }
  } else {
    if (kind == RecordKind::Frame || kind == RecordKind::GoBack) m_fresh.clear();
    if (m_fresh.empty() && !m_heirs.empty()) m_heirs = {};
    return false;
  }
  return true;
}

void EarlyCopies::WakeIfDormant(const Record& record) {
  if (record.Kind() != RecordKind::End || SequenceOf(record.stamp) != 0) Wake(KeyOf(record.stamp));
}

bool EarlyCopies::IsLoading() const {
  return m_indexer.going_back.IsUnderWay() || FrameOf(m_history.loaded_at) == m_history.Frame();
}

MachineLog* EarlyCopies::EndedOrigin(Memo& memo) const {
  if (const MachineLog* const spawned = m_history.machines.ById(IdFor(memo.dormant_source))) memo.id = spawned->id;
  MachineLog* const origin = m_history.machines.ById(memo.id);
  const std::optional<Rollback>& rollback = m_history.rollbacks.current;
  const bool has_ended = origin != nullptr && !origin->IsLive();
  return has_ended && (!rollback || FrameOf(origin->ended) >= rollback->first_frame) ? origin : nullptr;
}

void EarlyCopies::Add(MachineKey source, MachineKey key) {
  if (const auto saved = m_dormant.find(source); saved != m_dormant.end() && !m_indexer.going_back.IsRestoring()) {
    const MachineLog* const ended = EndedOrigin(saved->second);
    if (ended != nullptr && ended->WasReplaced() && ended->extras->replaced_by_frame == FrameOf(saved->second.saved_at))
      Restore(ended->id, source);
  }
  const MachineLog* const awake = m_history.machines.ByKey(source);
  const auto dormant = m_dormant.find(source);
  if (awake == nullptr && dormant == m_dormant.end()) return;
  Memo memo;
  if (awake != nullptr) {
    const PastClock clock(m_history, *awake);
    memo = {awake->id,
            awake->type,
            awake->number,
            awake->status,
            std::string(m_history.NameOf(*awake)),
            std::string(m_history.TextOf(awake->status.next.reason)),
            m_history.Now()};
  } else {
    memo = dormant->second;
    memo.dormant_source = source;
  }
  memo.status.key = key;
  memo.status.sequence = 0;
  const MachineLog* const ended = EndedOrigin(memo);
  const MachineLog* const origin = m_history.machines.ById(memo.id);
  m_dormant[key] = std::move(memo);
  if (ended != nullptr && awake == nullptr && IsLoading()) return Restore(ended->id, key);

  const auto earlier = m_fresh.find(source);
  const bool is_of_a_save = awake == nullptr && (earlier == m_fresh.end() || earlier->second);
  m_fresh[key] = is_of_a_save;
  if (origin != nullptr && origin->IsLive()) m_heirs[origin->status.key].push_back(key);
}

void EarlyCopies::Wake(MachineKey key) {
  const auto found = m_dormant.find(key);
  if (found == m_dormant.end()) return;
  if (const MachineLog* const ended = EndedOrigin(found->second)) {
    const std::uint64_t load = FrameOf(m_history.loaded_at);
    const bool follows_load = found->second.saved_at < m_history.loaded_at && load <= m_history.Frame() &&
                              (FrameOf(ended->ended) == load || m_history.Frame() - load <= 1);
    if (follows_load || ended->WasReplaced()) return Restore(ended->id, key);
  }
  Memo memo = std::move(m_dormant.extract(found).mapped());
  if (m_history.machines.ById(memo.id) != nullptr)
    m_indexer.Apply(Record::Of(RecordKind::Spawn, key, 0, TailOf(memo.id)));
  memo.id = IdFor(key);
  PutBack(memo);
}

bool EarlyCopies::Continue(MachineLog& source) {
  auto entry = m_heirs.extract(source.status.key);
  for (; entry && !entry.mapped().empty(); entry.mapped().pop_back()) {
    const MachineKey key = entry.mapped().back();
    const auto fresh = m_fresh.find(key);
    const auto memo = m_dormant.find(key);
    if (fresh == m_fresh.end() || key == source.status.key) continue;
    const bool has_acted = memo == m_dormant.end();
    const bool is_of_a_save = fresh->second;
    if (has_acted && (is_of_a_save || m_history.machines.ByKey(key) == nullptr)) continue;
    if (!has_acted && is_of_a_save && !IsLoading()) continue;
    // If the source changed state after being copied, the copy is a saved game and not a relocation.
    if (!has_acted && !is_of_a_save && memo->second.status.entered != source.status.entered) continue;
    if (has_acted) {
      m_indexer.Apply(Record::Of(RecordKind::Absorb, key, 0, TailOf(source.id)));
    } else if (is_of_a_save) {
      Restore(source.id, key);
    } else {
      m_indexer.Apply(Record::Of(RecordKind::Hold, key, 0, TailOf(source.id)));
      m_dormant.erase(key);
    }
    m_fresh.erase(key);
    entry.key() = key;
    m_heirs.insert(std::move(entry));
    return true;
  }
  return false;
}

void EarlyCopies::Restore(MachineId id, MachineKey key) {
  Memo memo = std::move(m_dormant.extract(key).mapped());
  m_fresh.erase(key);
  memo.id = id;
  PutBack(memo);
}

void EarlyCopies::PutBack(const Memo& memo) {
  const Status& status = memo.status;
  if (m_history.machines.ById(memo.id) == nullptr)
    m_indexer.Apply(
        Record::Of(RecordKind::Create, memo.id, memo.type, ByteWriter().Fixed(memo.number, 4).Raw(memo.name).Bytes()));
  m_indexer.Apply(Record::Of(RecordKind::Hold, StampIn(status), 0, TailOf(memo.id)));
  m_indexer.Apply(StandTail{status.next.site, UINT32_MAX}.With(StampIn(status) - kStampStep, status.site));
  // The old formats kept the site and the reason of a copy's pending request for every style of machine, so restore
  // both.
  MachineLog* const machine = m_history.machines.ByKey(status.key);
  if (machine == nullptr || !status.next || m_history.names.StateAt(status.site) != machine->status.current) return;
  Request& next = machine->status.next;
  if (next.site == status.next.site)
    return m_history.store.texts.Release(std::exchange(next.reason, m_history.store.Keep(memo.reason)));
  const PastClock clock(m_history, *machine);
  m_history.store.texts.Release(
      std::exchange(next, {m_history.Now(), m_history.store.Keep(memo.reason), status.next.site}).reason);
}

void EarlyCopies::Rewind(std::string_view bookmark) {
  ByteReader in(bookmark);
  const std::uint64_t frame = FrameOf(ReadMoment(in, m_history.Frame()));
  // The fields before the machines are skipped, since today's rewind rebuilds them.
  const FieldReader fields{in, m_history.names, kLastFrame};
  if (in.Number() % 2 != 0) fields.ReadPast();
  for (int unused = 0; unused < 2; ++unused) in.Number();
  for (auto count = in.Number(m_history.stats.size()); count > 0; --count) fields.ReadStats();
  for (auto count = in.Number(ProblemLog::kMostEntries); count > 0; --count) fields.ReadProblem();
  std::vector<Memo> machines;
  while (!in.AtEnd()) {
    // A leading 0 marks a copy, since no machine has that id.
    if (in.Rest()[0] != 0) {
      machines.push_back(ReadMemo(in));
      continue;
    }
    in.Raw(1);
    Memo copy = ReadDormant(in);
    m_dormant.emplace(copy.status.key, std::move(copy));
  }
  if (in.Failed()) return;

  m_fresh.clear();
  m_heirs.clear();
  m_indexer.going_back.Apply(BackStep::CallHook, frame);
  std::vector<Stamp> live;
  m_history.machines.Live().ForEach([&](const MachineLog& machine) { live.push_back(StampIn(machine.status)); });
  for (const Stamp stamp : live) m_indexer.Apply(Record::Of(RecordKind::End, stamp));
  for (const Memo& memo : machines) {
    m_dormant.erase(memo.status.key);
    PutBack(memo);
    if (MachineLog* const machine = m_history.machines.ById(memo.id)) machine->status.frozen = false;
  }
  m_indexer.going_back.Apply(BackStep::Rewind, frame);
}

}  // namespace statescope::detail
