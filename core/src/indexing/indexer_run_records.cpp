// The records that are written under the lock: frames, names, new machines, rules and the user's actions.
#include <algorithm>

#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "indexing/indexer.hpp"

namespace statescope::detail {

void Indexer::Resume() {
  problems.FrameChanged();
  m_history.machines.Live().ForEach([this](const MachineLog& machine) {
    if (machine.status.frozen) m_frozen.insert(machine.id);
  });
}

void Indexer::Apply(const Record& record) {
  MachineLog* const machine = record.stamp != 0 ? m_history.machines.ByKey(KeyOf(record.stamp)) : nullptr;
  ByteReader tail(record.tail);
  switch (record.Kind()) {
    case RecordKind::Frame:
      return StartFrame(record);
    case RecordKind::DefineType: {
      if (!m_history.design.HasChart()) return Define(record);
      // A diagram that was matched to another type may turn out to belong to the new one.
      const ChartSet& charts = m_history.design.Charts(m_history.names);
      Define(record);
      if (charts.MayDisplace(m_history.names.Types().back().name)) problems.JudgeByChart();
      return;
    }
    case RecordKind::DefineState:
    case RecordKind::DefineSite:
    case RecordKind::DefineCondition:
    case RecordKind::RenameState:
      return Define(record);
    case RecordKind::Unreached:
      return CloseCondition(record);
    case RecordKind::Trait:
      return m_history.names.ReadTrait(tail);
    case RecordKind::Create:
      if (machine == nullptr && m_history.machines.ById(IdFor(KeyOf(record.stamp))) == nullptr) Create(record);
      return;
    case RecordKind::Spawn:
      if (machine == nullptr && m_history.machines.ById(IdFor(KeyOf(record.stamp))) == nullptr) Spawn(record);
      return;
    case RecordKind::Hold:
      return Hold(record);
    case RecordKind::Absorb:
      return Absorb(record);
    case RecordKind::Remade:
      if (machine != nullptr) machine->status.is_start_unknown = true;
      return;
    case RecordKind::Place:
      if (machine != nullptr) Place(*machine, record);
      return;
    case RecordKind::Action:
      if (machine != nullptr) Act(*machine, static_cast<EventKind>(static_cast<std::uint8_t>(record.Argument())));
      return;
    case RecordKind::Rule:
      if (const Rule rule = Rule::Read(tail); !tail.Failed()) m_history.SetRule(rule);
      return;
    case RecordKind::Declare:
      if (const Declaration declaration = Declaration::Read(tail); !tail.Failed())
        m_history.design.Declare(declaration);
      return;
    case RecordKind::Chart:
      if (m_history.design.AddChartPart(record.tail, record.Argument() == kLastPart)) problems.JudgeByChart();
      return;
    case RecordKind::Picture:
      return AddPicturePart(record);
    case RecordKind::Describe:
      if (Description description = Description::Read(tail); !tail.Failed())
        m_history.facts.Describe(std::move(description));
      return;
    case RecordKind::YUp:
      m_history.facts.is_y_up = record.Argument() != 0;
      return;
    case RecordKind::Loaded:
      m_history.loaded_at = m_history.Tick();
      return m_history.AddTimeJump({m_history.loaded_at, 0});
    case RecordKind::GoBack:
      return going_back.Apply(static_cast<BackStep>(static_cast<std::uint8_t>(record.Argument())), tail.Number());
    case RecordKind::Scan:
      return problems.ScanAll();
    case RecordKind::Afterword:
      return AddAfterword(record);

    default:
      if (machine != nullptr && record.IsCounted()) Apply(*machine, record);
  }
}

void Indexer::StartFrame(const Record& record) {
  ByteReader tail(record.tail);
  const std::uint64_t frame = tail.Fixed(8);
  const double seconds = tail.Real();
  if (frame <= m_history.Frame() || frame > kLastFrame) return;
  going_back.End();
  problems.ScanSome();
  m_history.is_in_real_time = record.Argument() == kRealTime;
  m_history.StartFrame(frame, seconds, record.Argument() == kStill);
  problems.FrameChanged();

  for (auto id = m_frozen.begin(); id != m_frozen.end();) {
    MachineLog* const machine = m_history.machines.ById(*id);
    const bool is_frozen = machine != nullptr && machine->IsLive() && machine->status.frozen;
    if (is_frozen) ++machine->status.frozen_frames;
    id = is_frozen ? std::next(id) : m_frozen.erase(id);
  }
}

void Indexer::Define(const Record& record) {
  Names& names = m_history.names;
  ByteReader tail(record.tail);
  const std::uint32_t id = record.Argument();
  if (record.Kind() == RecordKind::DefineType && id == names.Types().size()) names.ReadType(tail);
  if (record.Kind() == RecordKind::DefineState && id == names.States().size()) names.ReadState(tail);
  if (record.Kind() == RecordKind::DefineSite && id == names.Sites().size()) names.ReadSite(tail);
  if (record.Kind() == RecordKind::DefineCondition && id == m_history.machines.conditions.Infos().size())
    m_history.machines.conditions.Define(ConditionInfo::Read(tail, names.Sites().size()));
  if (record.Kind() == RecordKind::RenameState && id > Names::kOverflow && id < names.States().size()) {
    names.Rename(static_cast<StateId>(id), Cut(record.tail));
    if (problems.listener != nullptr) problems.listener->ForgetHeeded();
    ++m_history.revision;
  }
  m_history.NamesGrew();
}

void Indexer::Create(const Record& record) {
  const MachineKey key = KeyOf(record.stamp);
  ByteReader tail(record.tail);
  if (key == MachineKey::Null) return;

  const PastClock clock(m_history, true);

  if (record.Argument() >= m_history.names.Types().size()) return;
  const auto number = static_cast<std::uint32_t>(tail.Fixed(4));
  MachineLog& machine =
      m_history.machines.Add(IdFor(key), static_cast<TypeId>(record.Argument()), Cut(tail.Rest()), m_history.Now());
  m_history.machines.SetNumber(machine, number);
  m_history.AssignOrdinal(machine);
  Status status;
  status.key = key;
  m_history.RestartStay(status, m_history.Now());
  m_history.Start(machine, status);
  going_back.Admit(machine);
}

void Indexer::Place(MachineLog& machine, const Record& record) {
  Status& status = machine.status;
  ByteReader tail(record.tail);
  const SiteId next = ValidSite(static_cast<SiteId>(tail.Fixed(2)));
  status.sequence = SequenceOf(record.stamp);
  m_history.store.texts.Release(status.next.reason);
  status.next = {m_history.Now(), next != 0 ? m_history.store.Keep(Cut(tail.Rest())) : 0, next};
  status.wait_reported = false;
  const StateId state = m_history.names.StateAt(SiteIn(record));
  status.counts_from_entry = false;
  if (state == status.current) return;
  m_history.SetCurrent(machine, SiteIn(record), state);
  m_history.RestartStay(status, m_history.Tick());
  m_history.PlaceInCurrentState(machine);
}

void Indexer::Act(MachineLog& machine, EventKind action) {
  Status& status = machine.status;
  if (action < EventKind::Frozen || action > EventKind::SteppedAlone) return;
  if (action == EventKind::Frozen) m_frozen.insert(machine.id);
  if (action != EventKind::SteppedAlone) status.frozen = action == EventKind::Frozen;
  if (action == EventKind::SteppedAlone && status.frozen_frames > 0) --status.frozen_frames;
  AddMark(machine, action, 0, 0);
}

void Indexer::AddPicturePart(const Record& record) {
  if ((record.Argument() & kFirstPart) != 0) m_picture.clear();
  // A picture that is too long is cut short, and is then found to be damaged when it is shown.
  m_picture += record.tail.substr(0, Picture::kMostBytes - m_picture.size());
  if ((record.Argument() & kLastPart) != 0)
    m_history.pictures.Add({m_history.Frame(), std::exchange(m_picture, {})}, m_history.problems);
}

void Indexer::AddAfterword(const Record& record) {
  MachineLog* const machine = m_history.machines.ById(IdFor(KeyOf(record.stamp)));
  if (machine == nullptr || machine->IsLive()) return;
  const PastClock clock(m_history, *machine);
  if (FrameOf(machine->ended) != m_history.Frame()) return;
  ByteReader tail(record.tail);
  const Record inner{0, static_cast<std::uint32_t>(tail.Fixed(4)), tail.Rest()};
  if (inner.Kind() != RecordKind::Note && inner.Kind() != RecordKind::LinkedNote && !inner.IsValue()) return;
  machine->muted = m_history.IsMuted(*machine);
  Apply(*machine, inner);
  machine->ended = m_history.Tick();
}

}  // namespace statescope::detail
