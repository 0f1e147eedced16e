// Requests and entries: the records that most of a run is made of.
//
// Each rule is written once, here. ApplyRun() is only a tight loop around them, so they are inlined, and whatever is
// unusual is one predictable branch to a function that is not.
#include <algorithm>

#include "history/reason.hpp"
#include "history/stays.hpp"
#include "indexing/indexer.hpp"

namespace statescope::detail {
namespace {

STATESCOPE_INLINE void AddVisit(History& history, MachineLog& machine, const Request& request, EventKind kind,
                                Moment now) {
  if (STATESCOPE_RARELY(machine.muted)) return history.store.texts.Release(request.reason);
  const auto lead = static_cast<std::uint16_t>(std::min<std::uint64_t>(FrameOf(now) - FrameOf(request.at), 0xFFFF));
  history.store.Push(machine.visits, Event::Of(now, kind, request.site, request.reason, lead));
}

// Many games set the current state again on every tick. That adds a visit, but does not begin a new stay.
void AddRepeat(History& history, MachineLog& machine, const Request& request) {
  std::uint32_t& repeats = history.stats[machine.status.current].reentries;
  if (FrameOf(machine.status.entered) != history.Frame() && repeats != UINT32_MAX && !machine.muted) ++repeats;
  AddVisit(history, machine, request, EventKind::Entered, history.Tick());
}

// A machine's first change in the frame of a load only restores its saved state, so it is recorded as loaded.
STATESCOPE_COLD EventKind KindAfterLoad(const Status& status, const Request& request, EventKind kind,
                                        Moment loaded_at) {
  if (request.at < loaded_at || status.entered > loaded_at) return kind;
  if (kind == EventKind::Sampled) return EventKind::SampledLoaded;
  return kind == EventKind::Entered ? EventKind::Loaded : kind;
}

STATESCOPE_INLINE EventKind KindOfSet(const Record& record) {
  const bool is_loaded = (record.Argument() & kAfterLoad) != 0;
  if (record.Kind() == RecordKind::Sample) return is_loaded ? EventKind::SampledLoaded : EventKind::Sampled;
  if (is_loaded) return EventKind::Loaded;
  return MoveOf(record) == Move::Pop ? EventKind::Resumed : EventKind::Entered;
}

}  // namespace

// A site usually gives the same reason as last time, and checking for that saves hashing the text.
STATESCOPE_INLINE TextId Indexer::KeepReason(SiteId site, std::string_view reason) {
  if (reason.empty()) return 0;
  TextId& last = m_last_reasons[site % m_last_reasons.size()];
  Store& store = m_history.store;
  if (STATESCOPE_RARELY(!SameBytes(store.texts[last], reason))) return last = store.Keep(Cut(reason));
  return store.texts.Retain(last);
}

STATESCOPE_INLINE bool Indexer::IsHeeded(StateId from, StateId to) const {
  Listener* const listener = problems.listener;
  return STATESCOPE_RARELY(listener != nullptr) && STATESCOPE_RARELY(listener->Heeds(from) || listener->Heeds(to));
}

// The machine has just shown that it runs. `updates` is how many it has had in this stay, or 0 if that is not known.
STATESCOPE_INLINE void Indexer::NotePulse(MachineLog& machine, std::uint32_t updates) {
  constexpr std::uint64_t kFewestFramesForRate = 4;
  Status& status = machine.status;
  const std::uint64_t frames = status.FramesUntil(m_history.Now());
  if (STATESCOPE_RARELY(frames > status.last_pulse + RuleBook::kShortestPulse) &&
      frames > status.last_pulse + m_history.rules.PulseFrames())
    NoteRest(machine);
  status.last_pulse = static_cast<std::uint32_t>(frames);
  if (frames < kFewestFramesForRate) return;
  const bool is_several = STATESCOPE_RARELY(updates + 2 >= 2 * frames) && status.counts_from_entry;
  status.updates_per_frame =
      is_several ? static_cast<std::uint8_t>(std::clamp<std::uint64_t>((updates + 1 + frames / 2) / frames, 2, 255))
                 : 0;
}

void Indexer::NoteRest(MachineLog& machine) {
  if (FramesNotRun(m_history, machine) == 0) return;
  Status& status = machine.status;
  problems.Check(machine);
  // Count the frames in which the machine did not run as still frames. The rules then skip them, but the stay keeps its
  // length on screen.
  status.still_before -= static_cast<std::uint32_t>(FramesInState(m_history, machine) - status.last_pulse);
  status.counts_from_entry = false;
}

STATESCOPE_INLINE void Indexer::Enter(MachineLog& machine, const Request& request, EventKind kind, Entry entry) {
  History& history = m_history;
  Status& status = machine.status;
  const SiteId site = request.site;
  if (STATESCOPE_RARELY(IsRestored(machine))) {
    history.store.texts.Release(request.reason);
    return Jump(machine, site);
  }
  if (STATESCOPE_RARELY(FrameOf(request.at) == FrameOf(history.loaded_at)))
    kind = KindAfterLoad(status, request, kind, history.loaded_at);
  const SiteId left = status.site;
  const StateId from = status.current;
  const StateId to = history.names.StateAt(site);
  if (!entry.is_managed && from == to && kind == EventKind::Entered) return AddRepeat(history, machine, request);
  if (IsHeeded(from, to) && !going_back.WasPredicted(machine, to))
    problems.listener->Entering(machine, to, request.announced);
  problems.CheckParents(machine, to);

  const Moment now = history.Tick();
  const bool is_judged = Event::IsOrdinary(kind) && !machine.muted;
  if (STATESCOPE_RARELY(!is_judged || from == 0)) {
    if (status.IsStateUnknown()) return Rediscover(machine, request);
    status.quick = {};
    if (machine.muted) history.HideVisit(machine, now);
  } else {
    problems.Leaving(machine, site, entry.is_managed, !history.names.IsWithin(to, from), entry.after_one_update);
  }
  if (to != from) status.previous = from;
  history.SetCurrent(machine, site, to);
  status.entered = now;
  status.frozen_frames = 0;
  status.still_before = history.still_frames;
  status.last_pulse = 0;
  status.counts_from_entry = true;
  status.stay_reported = status.is_start_unknown = false;
  AddVisit(history, machine, request, kind, now);
  if (STATESCOPE_RARELY(history.design.HasChart()) && is_judged) problems.CheckEdge(machine, left);
}

STATESCOPE_INLINE void Indexer::Ask(MachineLog& machine, const Record& record) {
  Status& status = machine.status;
  const SiteId site = OwnSite(machine, SiteIn(record));
  const StateId state = m_history.names.StateAt(site);
  const bool is_forced = record.Kind() == RecordKind::Force;
  if (STATESCOPE_RARELY(site == 0)) return;
  if (STATESCOPE_RARELY(status.next || state == status.current) && !MakeWayForRequest(machine, record, site)) return;
  status.next = {m_history.Now(), KeepReason(site, record.tail), site,
                 is_forced ? RequestKind::Forced : RequestKind::Plain};
  if (IsHeeded(status.current, state) && !IsRepeat(m_history, machine, EventKind::Entered, status.current, state))
    problems.listener->Requested(machine);
}

// Handles a request from a machine that already has one, or that asks for the state that it is in. Returns whether the
// caller should go on to store it as a new request.
bool Indexer::MakeWayForRequest(MachineLog& machine, Record record, SiteId site) {
  Status& status = machine.status;
  const Names& names = m_history.names;
  const bool is_forced = record.Kind() == RecordKind::Force;
  const bool is_in_hook = IsRestored(machine) && going_back.IsInHook();
  // With enums, asking for the current state is no request. In a restore hook, it only puts a manager back there.
  const bool stays = (record.Kind() == RecordKind::Propose || (is_forced && !IsManaged(machine)) || is_in_hook) &&
                     names.StateAt(site) == status.current;

  if (status.next && names.StateAt(status.next.site) == names.StateAt(site) && !is_forced && !stays) {
    // Asking for the same state again loses nothing. If the wait was reported, it keeps the site that it had then.
    if (status.wait_reported || IsRestored(machine)) return false;
    status.next.site = site;
    if (!record.tail.empty())
      m_history.store.texts.Release(std::exchange(status.next.reason, KeepReason(site, record.tail)));
    return false;
  }
  const bool is_our_doing = is_forced || status.frozen || status.next.kind != RequestKind::Plain;
  if (is_in_hook) m_history.store.texts.Release(std::exchange(status.next, {}).reason);
  Withdraw(machine, is_our_doing ? EventKind::Cancelled : EventKind::Lost, site);
  return !stays;
}

void Indexer::Withdraw(MachineLog& machine, EventKind why, SiteId by) {
  Request& next = machine.status.next;
  if (!next) return;
  problems.Check(machine);
  if (machine.status.wait_reported) problems.WaitEnded(machine, false);
  AddMark(machine, why, next.site, next.reason, by);
  if (why == EventKind::Lost && !machine.muted) problems.RequestLost(machine, by);
  next = {};
}

// A manager enters the state that it asked for.
STATESCOPE_INLINE void Indexer::Serve(MachineLog& machine, const Record& record) {
  Status& status = machine.status;
  NotePulse(machine, record.Argument() % kByGotoNow);
  if (STATESCOPE_RARELY(!status.next)) return;
  if (STATESCOPE_RARELY(status.wait_reported)) problems.WaitEnded(machine, true);
  Enter(machine, status.next, status.next.IsForced() ? EventKind::Forced : EventKind::Entered,
        {true, EndsStayOfOneUpdate(record.Argument())});
  status.next = {};
}

// A machine with no manager says which state it is in, whether or not it asked for that first.
STATESCOPE_INLINE void Indexer::Set(MachineLog& machine, const Record& record) {
  Status& status = machine.status;
  const SiteId site = OwnSite(machine, SiteIn(record));
  const StateId state = m_history.names.StateAt(site);
  if (STATESCOPE_RARELY(IsRestored(machine))) return Jump(machine, site);
  if (STATESCOPE_RARELY(state == 0)) return Leave(machine, record);
  NotePulse(machine, 0);
  status.is_polled = record.Kind() == RecordKind::Sample;
  if (record.Kind() == RecordKind::Sample && state == status.current) return;

  if (!status.next && machine.extras != nullptr) RestoreCancelledRequest(machine, state);
  const bool serves = status.next && (m_history.names.StateAt(status.next.site) == state ||
                                      ServesRequestForAnother(machine, record, site));
  if (serves && STATESCOPE_RARELY(status.wait_reported)) problems.WaitEnded(machine, true);
  // Prefer the site of the request, since the line that asked says more than the line that copies next to current.
  Request request = serves ? status.next : Request{m_history.Now(), 0, site};
  if (OverridesReason(record.tail, request.reason)) {
    m_history.store.texts.Release(std::exchange(request.reason, KeepReason(site, record.tail)));
    if (serves) status.next.reason = request.reason;
  }
  Enter(machine, request, request.IsForced() ? EventKind::Forced : KindOfSet(record), {IsManaged(machine), false});
  if (serves) status.next = {};
}

// Some games clear the next state just before they enter it. This takes back the cancellation that was recorded.
void Indexer::RestoreCancelledRequest(MachineLog& machine, StateId state) {
  Series& marks = machine.extras->marks;
  if (marks.empty()) return;
  const Event mark = marks.back();
  if (mark.Kind() == EventKind::Cancelled && mark.Frame() == m_history.Frame() && mark.at > machine.status.entered &&
      m_history.names.StateAt(mark.Where()) == state)
    machine.status.next = {mark.at, m_history.store.Pop(marks).Text(), mark.Where()};
}

// The machine enters a state other than the one that it asked for. That still serves the request if it is a child of
// that state, or the same state pushed. Otherwise the request is lost, unless this is a parent on the way to it.
bool Indexer::ServesRequestForAnother(MachineLog& machine, Record record, SiteId site) {
  const Names& names = m_history.names;
  Request& next = machine.status.next;
  const StateId state = names.StateAt(site);
  const StateId asked = names.StateAt(next.site);
  const bool is_child = names.IsWithin(state, asked) && !names.IsWithin(machine.status.current, asked);
  if (!is_child && !names.IsCalled(state, names.NameOf(asked))) {
    if (MoveOf(record) == Move::Enter && !names.IsWithin(asked, state))
      Withdraw(machine, next.IsForced() ? EventKind::Cancelled : EventKind::Lost, site);
    return false;
  }
  if (machine.status.wait_reported) problems.WaitEnded(machine, true);
  const SiteId at_line = site != SiteIn(record)
                             ? SiteOnLineOf(m_history, next.site, state)
                             : names.FindSite(state, names.FileAt(next.site), names.Sites()[next.site].line);
  next.site = at_line != 0 ? at_line : site;
  return true;
}

void Indexer::EnterUnasked(MachineLog& machine, const Request& request, EventKind kind) {
  Enter(machine, request, kind, {IsManaged(machine), false});
}

void Indexer::NoteRunning(MachineLog& machine, std::uint32_t updates) {
  NoteUpdate(machine);
  NotePulse(machine, updates);
}

void Indexer::Leave(MachineLog& machine, Record record) {
  if (machine.status.current == 0 || SiteIn(record) == 0) return;
  EnterUnasked(machine, {m_history.Now(), m_history.store.Keep(Cut(record.tail)), SiteIn(record)}, EventKind::Placed);
  machine.placed = Placed::Anywhere;
}

// Returns false, with nothing done, for any other kind of record.
STATESCOPE_INLINE bool Indexer::ApplyChange(MachineLog& machine, const Record& record) {
  const RecordKind kind = record.Kind();
  if (kind == RecordKind::Enter) {
    Serve(machine, record);
  } else if (kind == RecordKind::Request || kind == RecordKind::Propose || kind == RecordKind::Force) {
    Ask(machine, record);
  } else if (kind == RecordKind::Set || kind == RecordKind::Sample) {
    Set(machine, record);
  } else {
    return false;
  }
  return true;
}

void Indexer::Apply(MachineLog& machine, const Record& record) {
  machine.status.sequence = SequenceOf(record.stamp + kStampStep);
  if (record.Kind() == RecordKind::Stand) return Stand(machine, record);
  // Any machine that records during a restore hook is part of the restored world, so it goes back.
  if (record.Kind() == RecordKind::Rejoin || (going_back.IsInHook() && record.Kind() != RecordKind::End))
    going_back.Join(machine);
  const PastClock clock(m_history, machine);
  if (!ApplyChange(machine, record)) ApplyOther(machine, record);
}

const RingSlot* Indexer::ApplyRun(const RingSlot* slot, const RingSlot* end) {
  if (going_back.IsUnderWay()) return slot;
  const MachineIndex::Table live = m_history.machines.Keys();
  const bool is_crowded = m_history.machines.IsCrowded();
  while (slot < end) {
    if (is_crowded) live.PrefetchAhead(slot, end);
    const Record record = Record::At(slot);
    MachineLog* const machine = live.Find(record.stamp % kStampStep);
    if (STATESCOPE_RARELY(machine == nullptr || SequenceOf(record.stamp) != machine->status.sequence)) break;
    // Serving a request for another state may need a new site, which the caller must define first.
    if (record.Kind() == RecordKind::Set && machine->status.next &&
        STATESCOPE_RARELY(m_history.names.StateAt(machine->status.next.site) !=
                          m_history.names.StateAt(SiteIn(record))))
      break;
    if (!ApplyChange(*machine, record)) {
      if (record.Kind() == RecordKind::Condition) {
        AddCheck(*machine, record);
      } else if (record.Kind() != RecordKind::Position || (!ApplyPosition(*machine, record) && is_logged)) {
        break;
      }
    }
    machine->status.sequence = SequenceOf(slot->stamp + kStampStep);
    slot += Record::At(slot).Slots();
  }
  return slot;
}

}  // namespace statescope::detail
