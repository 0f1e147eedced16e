// Takes one machine back: drops its later events, and rebuilds its status from the earlier ones.
#include <algorithm>

#include "history/retype.hpp"
#include "history/stays.hpp"
#include "indexing/going_back.hpp"

namespace statescope::detail {

namespace {

// The first mark of the user's freezing after that moment.
std::optional<EventKind> FreezeAfter(const Series& marks, Moment moment) {
  for (std::size_t i = marks.CountUntil(moment); i < marks.size(); ++i) {
    if (marks[i].Kind() >= EventKind::Frozen && marks[i].Kind() <= EventKind::SteppedAlone) return marks[i].Kind();
  }
  return std::nullopt;
}

}  // namespace

bool GoingBack::TakeBack(MachineLog& machine, StateId awaited) {
  Status& status = machine.status;
  const Request waiting = RequestAtCut(machine, awaited);
  m_history.store.texts.Retain(waiting.reason);
  m_problems.TakeBack(machine, Cut());
  m_history.store.texts.Release(std::exchange(status.next, waiting).reason);
  status.wait_reported &= static_cast<bool>(waiting);

  const bool is_in_earlier_stay = status.entered > Cut();
  const bool lacks_its_start = is_in_earlier_stay && LacksItsStart(machine);
  const std::optional<EventKind> next_freeze = FreezeAfter(machine.Marks(), Cut());
  const bool knows_freezes = next_freeze || status.frozen || status.frozen_frames != 0;
  DropEvents(machine);

  if (machine.born > Cut()) machine.born = Current().now;
  if (is_in_earlier_stay) RebuildStay(machine, lacks_its_start);
  if (machine.extras != nullptr) RestoreName(machine);
  if (machine.IsLive() && (knows_freezes || (is_in_earlier_stay && FreezeAfter(machine.Marks(), status.entered)))) {
    RebuildFreeze(machine, next_freeze ? *next_freeze != EventKind::Frozen : status.frozen,
                  is_in_earlier_stay ? UINT32_MAX : status.frozen_frames);
  }
  status.last_pulse = static_cast<std::uint32_t>(std::min<std::uint64_t>(status.last_pulse, status.FramesUntil(Cut())));
  ++m_history.revision;
  return is_in_earlier_stay;
}

// Finds the request that was waiting at the cut. It may still be waiting, or the next visit served it, or it was later
// lost or cancelled. A mark does not say when its request was made, so in that last case it must match `awaited`.
Request GoingBack::RequestAtCut(const MachineLog& machine, StateId awaited) const {
  const Status& status = machine.status;
  if (status.next && status.next.at <= Cut()) return status.next;
  const Series& visits = machine.visits;
  const std::size_t kept = visits.CountUntil(Cut());
  const Moment entered = kept != 0 ? visits[kept - 1].at : std::min(machine.born, Current().now);
  if (kept < visits.size() && visits[kept].RequestFrame() <= Current().first_frame)
    return {std::max(StartOf(visits[kept].RequestFrame()), entered), visits[kept].Text(), visits[kept].Where()};

  const Series& marks = machine.Marks();
  for (std::size_t i = awaited != 0 ? marks.CountUntil(Cut()) : marks.size(); i < marks.size(); ++i) {
    if (marks[i].Kind() != EventKind::Lost && marks[i].Kind() != EventKind::Cancelled) continue;
    if (m_history.names.StateAt(marks[i].Where()) != awaited) break;
    return {std::max(StartOf(Current().first_frame), entered), marks[i].Text(), marks[i].Where()};
  }
  return {};
}

void GoingBack::DropEvents(MachineLog& machine) {
  Store& store = m_history.store;
  store.DropFrom(machine.visits, Cut() + 1);
  m_history.machines.conditions.CutBack(machine, Cut());
  m_history.machines.positions.CutBack(machine, Current().first_frame);
  if (machine.extras == nullptr) return;
  for (WatchLog* watch : machine.Watches()) {
    store.DropFrom(watch->samples, Cut() + 1);
    watch->pushed = kNever;
  }
  if (Current().is_hook) m_history.machines.DropEmptyWatches(machine);

  // The Mispredicted marks of earlier resimulations are kept, except in a rewind, which removes their frames too.
  Series& marks = machine.extras->marks;
  std::vector<Event> found;
  for (std::size_t i = Current().is_hook ? marks.size() : marks.CountUntil(Cut()); i < marks.size(); ++i) {
    if (marks[i].Kind() == EventKind::Mispredicted) found.push_back(marks[i]);
  }
  store.DropFrom(marks, Cut() + 1);
  for (const Event& mark : found) store.Push(marks, mark);
}

void GoingBack::RestoreName(MachineLog& machine) {
  MachineTable& machines = m_history.machines;
  const std::optional<EarlierName> earlier = machines.TakeNameAt(machine, Cut());
  if (!earlier) return;
  machine.parent = earlier->parent;
  m_history.GiveBackOrdinal(machine);
  ProblemLog& problems = m_history.problems;
  for (std::size_t i = 0; i < problems.Entries().size(); ++i) {
    if (problems[i].machine != machine.id) continue;
    problems[i].name = earlier->name;
    problems[i].type = earlier->type;
  }
  machines.Rename(machine, earlier->name);
  machine.ordinal = earlier->ordinal;
  m_history.ReserveOrdinal(machine);
  if (machine.type != earlier->type) {
    Retype(m_history, machine, earlier->type);
    if (machine.IsLive()) TranslateStatus(m_history, machine);
    m_problems.JudgeByChart(machine);
  }
  machines.SetNumber(machine, earlier->number);
  machine.muted = m_history.IsMuted(machine);
  if (machine.IsLive()) m_history.PlaceInCurrentState(machine);
}

// Where the machine's past was not kept, its state is unknown until its object or the game says what it is.
void GoingBack::RebuildStay(MachineLog& machine, bool lacks_its_start) {
  Status& status = machine.status;
  const Series& visits = machine.visits;
  const bool is_known = !visits.empty();
  const std::size_t first = is_known ? FirstOfStay(m_history, machine, visits.size() - 1) : 0;
  const SiteId site = is_known ? visits[first].Where() : SiteId{0};
  const StateId state = m_history.names.StateAt(site);
  if (machine.IsLive()) m_history.SetCurrent(machine, site, state);
  status.site = site;
  status.current = state;
  status.entered = is_known ? visits[first].at : machine.born;
  status.is_start_unknown = is_known ? IsStartUnknown(m_history, machine, first) : lacks_its_start;
  status.counts_from_entry = is_known && visits[first].IsTransition();

  constexpr std::size_t kMostReentries = 256;
  std::size_t changed = first;
  while (changed != 0 && first - changed < kMostReentries &&
         m_history.names.StateAt(visits.SiteBefore(changed)) == state)
    --changed;
  status.previous = is_known ? m_history.names.StateAt(visits.SiteBefore(changed)) : StateId{0};

  const std::uint64_t entered = FrameOf(status.entered);
  const std::uint64_t still_since = m_history.Frame() - entered - FramesOfPlay(m_history, entered, m_history.Frame());
  status.still_before = m_history.still_frames - static_cast<std::uint32_t>(still_since);
  status.frozen_frames = 0;
  // The machine left this stay later on, so it must still have been running at the cut.
  status.last_pulse = static_cast<std::uint32_t>(status.FramesUntil(Cut()));
}

// Counts the stay's frozen frames again, from the cut backwards. `most_frames` is how many there can have been.
// Freezing is the user's doing and no part of the game's world, so the machine stays frozen or thawed as it is now.
void GoingBack::RebuildFreeze(MachineLog& machine, bool was_frozen_at_cut, std::uint32_t most_frames) {
  Status& status = machine.status;
  const Series& marks = machine.Marks();
  const std::uint64_t entered = std::min(FrameOf(status.entered), Current().first_frame);
  std::uint64_t frames = 0;
  std::uint64_t steps = 0;
  std::uint64_t thawed = was_frozen_at_cut ? Current().first_frame : kNever;  // The end of the freeze being counted.
  for (std::size_t i = marks.CountUntil(Cut()); i > 0 && marks[i - 1].at > status.entered; --i) {
    const Event mark = marks[i - 1];
    if (mark.Kind() == EventKind::Thawed) thawed = mark.Frame();
    if (mark.Kind() == EventKind::SteppedAlone) ++steps;
    if (mark.Kind() == EventKind::Frozen && thawed != kNever) frames += std::exchange(thawed, kNever) - mark.Frame();
  }
  if (thawed != kNever) frames += thawed - entered;
  frames -= std::min(frames, steps);

  // Without its marks the whole stay may have been frozen, and a stay must never be said to be longer than it was.
  const bool lacks_marks = machine.muted || marks.HasGapAfter(status.entered);
  if (lacks_marks) frames = std::min<std::uint64_t>(Current().first_frame - entered, most_frames);
  if (lacks_marks && frames != 0 && status.site != 0) status.is_start_unknown = true;
  if (status.frozen && !Current().is_hook) frames += m_history.Frame() - Current().first_frame;
  status.frozen_frames = static_cast<std::uint32_t>(frames);

  if (status.frozen == was_frozen_at_cut || machine.muted) return;
  m_history.store.Insert(m_history.machines.ExtrasOf(machine).marks,
                         Event::Of(Current().now, status.frozen ? EventKind::Frozen : EventKind::Thawed, 0, 0));
}

}  // namespace statescope::detail
