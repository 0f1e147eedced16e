#include "api/keyed.hpp"

#include <statescope/frame.hpp>
#include <statescope/observe.hpp>

#include "api/session.hpp"
#include "api/writer.hpp"
#include "base/strings.hpp"
#include "recording/cpp_names.hpp"
#include "recording/site_cache.hpp"

namespace statescope {
namespace detail {

namespace {

struct KeyedKind {
  std::string name;
  std::atomic<KindNamer> namer{nullptr};
  std::atomic<std::uint64_t> definitions{0};  // A reloaded plug-in may give the same numbers other names.
};

// Shared by every Context, since games keep their kinds in globals. A kind never moves, and is read without the lock.
constexpr std::uint32_t kKindsPerBlock = 256;
KeyedKind* g_kind_blocks[(kLastSite + 1) / kKindsPerBlock];
std::atomic<std::uint32_t> g_last_kind{0};

KeyedKind& KindAt(std::uint32_t kind) { return g_kind_blocks[kind / kKindsPerBlock][kind % kKindsPerBlock]; }

bool IsDefined(std::uint32_t kind) { return kind != 0 && kind <= g_last_kind.load(std::memory_order_acquire); }

STATESCOPE_INLINE bool IsRecorded(Keyed machine) {
  return (IsDefined(machine.kind) || NameOfKind(machine.kind) != nullptr) && !IsUnrecorded() &&
         !KeyedMachines::IsSuspended();
}

// One that only a prediction had ended, or that a load of a copy of the world has in it.
bool BringBack(Session& session, KindAndId name) {
  const KeyedMachines::Ended* const ended = session.keyed.LastEnd(name);
  const History& history = session.replica.history;
  const std::optional<Rollback>& rollback = history.rollbacks.current;
  const std::optional<std::uint64_t> load = session.keyed.copy_loaded_in;
  if (ended == nullptr) return false;
  if (rollback ? ended->resimulation == KeyedMachines::Resimulation() || ended->frame <= rollback->first_frame
               : !load || history.Frame() - *load > 1 || ended->frame > *load)
    return false;
  const MachineId id = IdFor(KeyOf(ended->stamp));
  const MachineLog* const machine = history.machines.ById(id);
  if (machine == nullptr || machine->IsLive() || (rollback && FrameOf(machine->ended) < rollback->first_frame))
    return false;
  session.replica.Commit(Record::Of(RecordKind::Hold, ended->stamp, 0, TailOf(id)));
  if (rollback) session.replica.Commit(Record::Of(RecordKind::Rejoin, ended->stamp - kStampStep));
  KeyedMachines::Add(name, ended->stamp, !rollback, ended->origin);
  return true;
}

STATESCOPE_COLD void Make(KindAndId name) {
  const LockedSession locked;
  Session& session = *locked;
  if (KeyedMachines::Has(name)) return;
  // An earlier machine of this id must end before this one begins.
  if (std::exchange(session.keyed.has_ended_any, false)) session.replica.Drain();
  if (BringBack(session, name)) return;
  const std::string& kind = KindAt(name.kind).name;
  const TypeId type = session.replica.definer.TypeFor(Form::Keyed, kind, kind);
  const MachineKey key = NewKeys();
  if (key != MachineKey::Null) KeyedMachines::Create(session.replica, name, key, type, kind);
  KeyedMachines::Add(name, FirstStamp(key), false, {key != MachineKey::Null ? Frame() : kLastFrame, type});
}

template <class Use>
STATESCOPE_INLINE auto With(Keyed machine, Use&& use) {
  for (;;) {
    if (const KeyedUse found{{machine.kind, machine.id}}) return use(*found);
    Make({machine.kind, machine.id});
  }
}

// With no copy to put back, a machine takes part in a resimulation by being given a state in it.
STATESCOPE_INLINE void JoinResimulation(KeyedMachine& machine) {
  const std::uint32_t resimulation = KeyedMachines::Resimulation();
  if (resimulation == 0 || std::exchange(machine.resimulation_seen, resimulation) == resimulation) return;
  machine.handle.Add(RecordKind::Rejoin);
  machine.state.reset();
}

STATESCOPE_COLD std::uint32_t DefineKeyedSite(Stamp stamp, std::uint64_t fingerprint, const KeyedState& state,
                                              const Site& site) {
  const std::string name =
      state.is_signature ? Unqualified(TypeInSignature(Whole(state.name))) : std::string(View(state.name));
  return DefineSite(stamp, fingerprint, {name, {}, nullptr, state.number}, site);
}

// False, with nothing recorded, where the site is new and the name is not yet known.
bool TryRecordState(Keyed keyed, RecordKind how, const KeyedState& state, bool is_named, const Text& reason,
                    const Site& site) {
  return With(keyed, [&](KeyedMachine& machine) {
    JoinResimulation(machine);
    const bool is_poll = how == RecordKind::Sample;
    const std::uint64_t identity = Fingerprint(state.family, static_cast<std::uint64_t>(state.number), {nullptr, 0});
    const bool is_after_load = machine.loads_seen != KeyedMachines::Loads() &&
                               (is_poll || (how == RecordKind::Set && KeyedMachines::IsLoading(Frame())));
    if (is_poll && machine.state == identity) {
      if (const std::uint16_t beat = machine.handle.Beat(); std::exchange(machine.beat, beat) != beat)
        machine.handle.Add(RecordKind::Ran, kPolled);
    } else {
      const std::uint64_t place =
          (is_poll ? 0 : HashFileName(site.file)) + keyed.kind + (KindAt(keyed.kind).definitions << 32);
      const std::uint64_t fingerprint = Fingerprint(place, identity, {nullptr, site.line});
      std::uint32_t site_id = FindSite(fingerprint);
      if (site_id == 0 && !is_named) return false;
      if (site_id == 0) site_id = DefineKeyedSite(machine.handle.stamp, fingerprint, state, site);
      machine.handle.Add(how, site_id | (is_after_load ? kAfterLoad : 0), reason);
      if (how == RecordKind::Propose) return true;
      machine.state = identity;
      machine.is_polled = is_poll;
      machine.beat = machine.handle.Beat();
    }
    machine.loads_seen = KeyedMachines::Loads();
    return true;
  });
}

// A game may name what it observes in every frame, so this takes the lock only the first time.
std::uint32_t TypeGivenTo(std::uint32_t kind, Text type) {
  const std::uint64_t fingerprint = FingerprintOf(Question::GivenType, HashText(type), kind);
  if (const std::uint32_t known = FindSite(fingerprint)) return known;
  const LockedSession session;
  const std::string& base = KindAt(kind).name;
  const TypeId given =
      session->resolver.TypeGiven(session->replica.definer.TypeFor(Form::Keyed, base, base), View(type));
  CacheSite(fingerprint, given);
  return given;
}

// A note, a watch or a position. One that follows the machine's end within the frame is still its own.
void Annotate(Keyed keyed, Record record) {
  const auto write = [&](KeyedMachine& machine) {
    if (machine.is_polled || machine.resimulation_seen != 0) JoinResimulation(machine);
    record.stamp = machine.handle.NextStamp();
    WriteRecord(record);
  };
  if (!IsRecorded(keyed)) return;
  if (const KeyedUse found{{keyed.kind, keyed.id}}) return write(*found);
  if (LockedSession session; !KeyedMachines::Has({keyed.kind, keyed.id})) {
    const KeyedMachines::Ended* const ended = session->keyed.LastEnd({keyed.kind, keyed.id});
    if (ended != nullptr && ended->frame == Frame() && ended->resimulation == KeyedMachines::Resimulation()) {
      session.DrainedHistory();
      return session->replica.Commit(Record::Of(RecordKind::Afterword, KeyOf(ended->stamp), 0,
                                                ByteWriter().Fixed(record.head, 4).Raw(record.tail).Bytes()));
    }
  }
  With(keyed, write);
}

}  // namespace

std::uint32_t KindCalled(Text name) noexcept {
  static auto* const by_name = new std::map<std::string, std::uint16_t, std::less<>>;
  const std::string_view given = name.size() != 0 ? View(name) : "Machine";
  const std::uint64_t fingerprint = FingerprintOf(Question::KindOfName, HashText(given), 0);
  if (const std::uint32_t known = FindSite(fingerprint)) return known;
  const Lock lock = LockRuntime();
  auto found = by_name->find(given);
  if (found == by_name->end()) {
    const std::uint32_t kind = g_last_kind + 1;
    if (kind > kLastSite) return 0;
    KeyedKind*& block = g_kind_blocks[kind / kKindsPerBlock];
    if (block == nullptr) block = new KeyedKind[kKindsPerBlock];
    KindAt(kind).name = given;
    g_last_kind = kind;
    found = by_name->emplace(given, static_cast<std::uint16_t>(kind)).first;
  }
  CacheSite(fingerprint, found->second);
  return found->second;
}

const std::string* NameOfKind(std::uint32_t kind) {
  static std::atomic<bool> warned{false};
  if (IsDefined(kind)) return &KindAt(kind).name;
  if (!warned.exchange(true)) {
    Warn(g_last_kind == kLastSite ? "the limit of 65,535 kinds is reached, so machines of new ones are not recorded"
                                  : "kind " + std::to_string(kind) +
                                        " did not come from statescope_define_kind(); calls with it do nothing");
  }
  return nullptr;
}

void SetNamer(std::uint32_t kind, KindNamer namer) {
  if (NameOfKind(kind) == nullptr) return;
  KindAt(kind).namer = namer;
  ++KindAt(kind).definitions;
}

// The namer is the game's code, and may take the game's locks, so it runs while nothing of ours is held.
void RecordNumberedState(Keyed machine, RecordKind how, std::int64_t state, const Text& reason, const Site& site) {
  if (!IsRecorded(machine)) return;
  const KindNamer namer = KindAt(machine.kind).namer;
  if (!TryRecordState(machine, how, {0, state, {}}, namer == nullptr, reason, site))
    TryRecordState(machine, how, {0, state, std::string(View(namer(state)))}, true, reason, site);
}

void CancelRequest(Keyed machine) { Annotate(machine, Record::Of(RecordKind::Cancel, 0)); }

void Keyed::Poll(const KeyedState& state) const noexcept {
  if (!IsRecorded(*this)) return;
  if (state.name.size() == 0 && KindAt(kind).namer != nullptr)
    return RecordNumberedState(*this, RecordKind::Sample, state.number, {}, {"", 0});
  TryRecordState(*this, RecordKind::Sample, state, true, {}, {"", 0});
}

void Keyed::Watch(Text name, const WatchedValue& value) const noexcept {
  Annotate(*this, WatchRecord(0, name, value.kind, value.bits, value.text).view);
}

void Keyed::Note(Text text) const noexcept { Annotate(*this, Record::Of(RecordKind::Note, 0, 0, View(text))); }

void Keyed::NoteLink(Text text, const WatchedValue& link) const noexcept {
  Annotate(*this, WatchRecord(0, text, link, false).view);
}

void Keyed::Check(const ConditionQuery& condition) const noexcept {
  if (!IsRecorded(*this)) return;
  With(*this, [&](KeyedMachine& machine) {
    JoinResimulation(machine);
    RecordCondition(machine.handle, condition);
  });
}

WatchedValue Keyed::AsLink() const noexcept {
  if (kind == 0 || !IsRecorded(*this)) return {ValueKind::Link, 0, {}};
  const auto link = [this](Stamp stamp) {
    return WatchedValue{ValueKind::Link, FirstStamp(KeyOf(stamp)), KindAt(kind).name};
  };
  for (;;) {
    if (const KeyedUse found{{kind, id}}) return link(found->handle.stamp);
    if (const LockedSession session; !KeyedMachines::Has({kind, id})) {
      const KeyedMachines::Ended* const ended = session->keyed.LastEnd({kind, id});
      if (ended == nullptr && id == 0) return {ValueKind::Link, 0, {}};  // A null pointer.
      return link(ended != nullptr ? ended->stamp : 0);
    }
  }
}

void Keyed::SetName(Text name, Text type) const noexcept {
  if (!IsRecorded(*this)) return;
  Annotate(*this, Record::Of(RecordKind::Name, 0, type.size() != 0 ? TypeGivenTo(kind, type) : 0U, View(name)));
}

void Keyed::SetParent(Stamp parent) const noexcept {
  if (IsRecorded(*this)) With(*this, [&](KeyedMachine& machine) { machine.handle.SetParent(parent); });
}

void Keyed::SetPosition(float x, float y, float height) const noexcept {
  const Point point{x, y, height};
  Annotate(*this, Record::Of(RecordKind::Position, 0, 0, TailOf(point)));
}

Stamp Keyed::CurrentStamp() const noexcept {
  return IsRecorded(*this) ? With(*this, [](const KeyedMachine& machine) { return machine.handle.stamp; }) : 0;
}

bool Keyed::IsFrozen() const noexcept {
  return IsRecorded(*this) &&
         With(*this, [&](KeyedMachine& machine) { return PollFreeze(machine.handle.stamp, kind); });
}

ForcedState Keyed::TakeForced() const noexcept {
  return IsRecorded(*this) ? With(*this, [&](KeyedMachine& machine) { return machine.handle.TakeForced(kind); })
                           : ForcedState();
}

void Keyed::End() const noexcept {
  while (IsRecorded(*this)) {
    if (const KeyedUse found{{kind, id}}) {
      const LockedSession session;
      // A game may end every machine in order to restore them.
      const bool may_return = g_signals.restoring == Restoring::Past;
      if (!may_return) JoinResimulation(*found);
      found->handle.Add(RecordKind::End);
      return session->keyed.End({kind, id},
                                {found->handle.stamp, may_return ? session->replica.history.Frame() + 1 : Frame(),
                                 may_return ? 0 : KeyedMachines::Resimulation(), found->origin});
    }
    // A resimulation may end one sooner than its prediction did.
    LockedSession session;
    if (KeyedMachines::Has({kind, id})) continue;
    const bool runs_again = KeyedMachines::Resimulation() != 0 && g_signals.restoring != Restoring::Past;
    if (runs_again) session.DrainedHistory();
    if (!runs_again || !BringBack(*session, {kind, id})) return;
  }
}

void EndAll(std::uint32_t kind) {
  const std::vector<std::uint64_t> ids = LockedSession()->keyed.IdsOf(kind);
  for (const std::uint64_t id : ids) Keyed{kind, id}.End();
}

}  // namespace detail

Link::Link(const Observed& machine) : m_value(machine.m_keyed.AsLink()) {}

void Machine::SetParent(const Observed& parent) { m_handle.SetParent(parent.m_keyed.CurrentStamp()); }

}  // namespace statescope
