// The records that say what became of a copy. recording/copies.hpp decides that, so nothing is inferred here.
#include <algorithm>

#include "history/stays.hpp"
#include "indexing/indexer.hpp"

namespace statescope::detail {

void Indexer::Spawn(const Record& record) {
  const MachineKey key = KeyOf(record.stamp);
  const MachineLog* const source = m_history.machines.ById(ByteReader(record.tail).Fixed(8));
  if (source == nullptr || key == MachineKey::Null) return;
  const PastClock clock(m_history, true);
  Status status;
  status.key = key;
  status.site = source->status.site;
  status.current = source->status.current;
  if (const Request& next = source->status.next) status.next = {m_history.Now(), next.reason, next.site};
  m_history.RestartStay(status, m_history.Now());

  // Making room for the new machine may drop an ended source.
  const MachineId source_id = source->id;
  const MachineId parent = source->parent;
  m_history.store.texts.Retain(status.next.reason);
  MachineLog& machine = m_history.machines.Add(IdFor(key), source->type, m_history.NameOf(*source), m_history.Now());
  m_history.AssignOrdinal(machine);
  machine.parent = parent;
  m_history.Start(machine, status);
  m_history.store.texts.Release(status.next.reason);
  if (m_history.names.Types()[machine.type].form == Form::Members)
    m_history.machines.ExtrasOf(machine).copied_from = source_id;
  m_history.PlaceInCurrentState(machine);
  going_back.Admit(machine);
  if (status.next && problems.listener != nullptr) problems.listener->Requested(machine);
}

void Indexer::Hold(const Record& record) {
  const MachineKey key = KeyOf(record.stamp);
  MachineLog* const machine = m_history.machines.ById(ByteReader(record.tail).Fixed(8));
  const MachineLog* const keyed = m_history.machines.ByKey(key);
  if (machine == nullptr || key == MachineKey::Null || (keyed != nullptr && keyed != machine) ||
      record.Argument() > static_cast<std::uint32_t>(Holder::Prototype))
    return;
  const auto holder = static_cast<Holder>(record.Argument());
  // The problem rules skip a machine that a copy holds, so check it once more for the problems that it already has.
  if (holder >= Holder::Copy && machine->IsLive() && !going_back.IsRestoring()) {
    const PastClock clock(m_history, *machine);
    problems.Check(*machine);
  }
  if (keyed == nullptr) {
    if (machine->IsLive()) {
      m_history.Stop(*machine);
    } else {
      Revive(*machine);
    }
    machine->status.key = key;
    m_history.Start(*machine, machine->status);
    // A mute may have been lifted while the machine was gone.
    m_history.PlaceInCurrentState(*machine);
    if (machine->status.frozen) m_frozen.insert(machine->id);
  }
  machine->status.sequence = SequenceOf(record.stamp);
  machine->status.holder = holder;
}

// Prepares an ended machine to be started again.
void Indexer::Revive(MachineLog& machine) {
  m_history.machines.retired.ExpectReturn();
  Status& status = machine.status;
  const std::uint64_t frame = going_back.IsUnderWay() ? FrameOf(m_history.rollbacks.current->now) : m_history.Frame();
  const bool was_replaced = machine.WasReplaced();
  if (going_back.IsUnderWay() && FrameOf(machine.ended) > m_history.rollbacks.current->first_frame)
    going_back.NotePrediction(machine);
  if (was_replaced) machine.extras->replaced_by_frame = kNever;
  // Unless its pulse was overdue, assume that the machine ran until it ended.
  if (FramesNotRun(m_history, machine) == 0)
    status.last_pulse = static_cast<std::uint32_t>(FramesInState(m_history, machine));
  if (was_replaced || FrameOf(machine.ended) + 1 >= frame) return;

  // The machine was gone for a while, so show it in no state for that time.
  if (!machine.visits.empty()) m_history.AddVisit(machine, Event::Of(machine.ended, EventKind::Placed, 0, 0));
  m_history.store.texts.Release(std::exchange(status.next, {}).reason);
  m_history.RestartStay(status, machine.ended);
  status.site = status.current = 0;
  status.wait_reported = false;
}

// Merges a copy into the machine that it has turned out to continue. The copy's transitions are replayed on that
// machine, so that every problem rule sees them there.
void Indexer::Absorb(const Record& record) {
  MachineTable& machines = m_history.machines;
  Store& store = m_history.store;
  MachineLog* const copy = machines.ByKey(KeyOf(record.stamp));
  MachineLog* const machine = machines.ById(ByteReader(record.tail).Fixed(8));
  if (copy == nullptr || machine == nullptr || machine == copy || !machine->IsLive() ||
      m_history.names.Types()[copy->type].form != m_history.names.Types()[machine->type].form)
    return;

  if (copy->status.has_gone_back) going_back.Join(*machine);
  problems.TakeBack(*copy, 0);
  const PastClock clock(m_history, *machine);
  const bool was_renamed = copy->name != machine->name;
  if (was_renamed || copy->type != machine->type) SetName(*machine, m_history.NameOf(*copy), copy->type);
  // The copy is about to be forgotten, so the machine takes its ordinal, and the one just assigned is given back.
  if (was_renamed && copy->name == machine->name) std::swap(machine->ordinal, copy->ordinal);
  if (copy->parent != 0) machine->parent = copy->parent;

  Status& status = machine->status;
  const Moment now = m_history.Now();
  const auto go_to = [&](Moment at) { m_history.SetNow(std::min(std::max(at, status.entered), now)); };
  store.texts.Release(std::exchange(status.next, {}).reason);
  go_to(copy->born);
  NoteRunning(*machine, 0);
  for (std::size_t i = 0; i < copy->visits.size(); ++i) {
    const Event visit = copy->visits[i];
    go_to(visit.at - std::min<Moment>(visit.at, 2));
    if (!visit.IsTransition()) {
      Jump(*machine, visit.Where());
      continue;
    }
    const Moment asked = std::min(StartOf(visit.RequestFrame()), m_history.Now());
    EnterUnasked(*machine, {asked, store.texts.Retain(visit.Text()), visit.Where(), RequestKind::Plain, true},
                 visit.Kind());
  }
  const Series& marks = copy->Marks();
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (marks[i].Kind() != EventKind::Lost || machine->muted) continue;
    m_history.SetNow(std::min(marks[i].at, now));
    status.next.site = marks[i].Where();
    problems.RequestLost(*machine, marks[i].Extra());
  }
  m_history.SetNow(std::max(now, status.entered));
  Jump(*machine, copy->status.site);

  if (!marks.empty()) store.Merge(machines.ExtrasOf(*machine).marks, copy->extras->marks);
  for (const auto& watch : copy->Watches()) {
    WatchLog* const kept = machines.WatchOf(*machine, m_history.TextOf(watch->name), watch->kind);
    if (kept == nullptr || watch->samples.empty()) continue;
    // The copy's first value may only repeat the machine's last one.
    const bool is_news = kept->samples.empty() || kept->samples.back().data != watch->samples[0].data;
    if (!is_news) store.DropOldest(watch->samples, 1);
    store.Merge(kept->samples, watch->samples);
  }
  machines.conditions.Merge(*machine, *copy);
  machines.positions.Merge(*machine, *copy);

  status.next = std::exchange(copy->status.next, {});
  status.next.at = std::min(status.next.at, m_history.Now());
  status.wait_reported &= static_cast<bool>(status.next);
  status.sequence = copy->status.sequence;
  status.holder = copy->status.holder;
  m_history.Stop(*copy);
  m_history.Stop(*machine);
  status.key = copy->status.key;
  m_history.Forget(*copy);
  m_history.Start(*machine, status);
}

void Indexer::Stand(MachineLog& machine, const Record& record) {
  const Names& names = m_history.names;
  Status& status = machine.status;
  ByteReader tail(record.tail);
  const SiteId given_next = ValidSite(static_cast<SiteId>(tail.Fixed(4)));
  const std::uint64_t updates = tail.Fixed(4);
  const bool is_in_earlier_stay = going_back.Join(machine, names.StateAt(OwnSite(machine, given_next)));
  const PastClock clock(m_history, machine);
  const SiteId site = OwnSite(machine, SiteIn(record));
  const SiteId next = OwnSite(machine, given_next);
  const bool is_managed = names.Types()[machine.type].IsManaged();
  const bool stays = names.StateAt(site) == status.current;
  const bool is_loaded = FrameOf(m_history.loaded_at) == m_history.Frame() && status.entered <= m_history.loaded_at &&
                         !status.has_gone_back;

  if ((!stays || is_loaded) && !IsRestored(machine)) problems.Check(machine);

  // A manager reports its own request. Other styles cannot, so their request is dropped if the stay has changed.
  if (is_managed ? names.StateAt(next) != names.StateAt(status.next.site) : !stays || is_loaded) {
    Request request = RequestLike(machine, next);
    m_history.store.texts.Retain(request.reason);
    m_history.store.texts.Release(std::exchange(status.next, request).reason);
    status.wait_reported = false;
    if (request && problems.listener != nullptr) problems.listener->Requested(machine);
  }
  if (stays && is_loaded && status.current != 0) {
    // A save does not say how long the machine had been in this state, so its stay begins again.
    m_history.RestartStay(status, m_history.Tick());
    machine.muted ? m_history.HideVisit(machine, status.entered) : m_history.PlaceAfterGap(machine);
  }
  Jump(machine, site);

  // History does not keep which frames a machine was not updated in, so the manager's count of updates corrects that.
  const std::uint64_t frames = FramesRunInState(m_history, machine);
  if (is_in_earlier_stay && is_managed && frames > updates + m_history.rules.PulseFrames())
    status.still_before -= static_cast<std::uint32_t>(frames - updates);
}

// Puts the machine in that site's state with no transition.
void Indexer::Jump(MachineLog& machine, SiteId site) {
  const StateId state = m_history.names.StateAt(site);
  const bool was_unknown = machine.status.IsStateUnknown();
  if (state == machine.status.current && !was_unknown) return;
  Series& visits = machine.visits;

  // A new copy is first placed in its source's state. This visit replaces that one.
  if (!visits.empty() && visits.back().Kind() == EventKind::Placed && visits.back().Frame() == m_history.Frame())
    m_history.store.texts.Release(m_history.store.Pop(visits).Text());
  m_history.SetCurrent(machine, site, state);
  m_history.RestartStay(machine.status, m_history.Tick());
  machine.status.is_start_unknown = was_unknown && state != 0;
  if (machine.muted) return m_history.HideVisit(machine, m_history.Now());
  if (was_unknown) return m_history.PlaceAfterGap(machine);
  if (state == 0 && visits.empty()) return;
  const bool is_loaded = state != 0 && !visits.empty() && !IsRestored(machine);
  m_history.AddVisit(machine, Event::Of(m_history.Now(), is_loaded ? EventKind::Loaded : EventKind::Placed, site, 0));
}

// Enters a state from one that is not known. That is no transition, since the machine may have been there all along,
// but the visit keeps the game's reason.
void Indexer::Rediscover(MachineLog& machine, const Request& request) {
  Jump(machine, request.site);
  if (machine.muted || machine.status.current == 0) return m_history.store.texts.Release(request.reason);
  Event visit = m_history.store.Pop(machine.visits);
  visit.data |= request.reason;
  m_history.AddVisit(machine, visit);
}

// Makes a request for that site's state. A copy does not know the line or the reason of its request, so they are taken
// from the machine's earlier requests for that state, if those all agree.
Request Indexer::RequestLike(const MachineLog& machine, SiteId site) const {
  const Names& names = m_history.names;
  if (site == 0) return {};
  std::optional<Event> only;
  constexpr std::size_t kMostRead = 1024;
  bool is_sure = machine.visits.size() + machine.Marks().size() <= kMostRead && machine.visits.Lost() == 0 &&
                 machine.Marks().Lost() == 0 && !machine.muted;
  for (const Series* series : {&machine.visits, &machine.Marks()}) {
    for (std::size_t index = 0; is_sure && index < series->size(); ++index) {
      const Event event = (*series)[index];
      const bool was_asked =
          event.Kind() == EventKind::Entered || event.Kind() == EventKind::Lost || event.Kind() == EventKind::Cancelled;
      if (!was_asked || names.StateAt(event.Where()) != names.StateAt(site)) continue;
      is_sure = !only || (only->Where() == event.Where() && only->Text() == event.Text());
      only = event;
    }
  }
  return only && is_sure ? Request{m_history.Now(), only->Text(), only->Where()} : Request{m_history.Now(), 0, site};
}

}  // namespace statescope::detail
