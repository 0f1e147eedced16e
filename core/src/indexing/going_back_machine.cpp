// Takes one machine back: drops its later events, and rebuilds its status from the earlier ones.
#include <algorithm>

#include "history/retype.hpp"
#include "history/stays.hpp"
#include "indexing/going_back.hpp"

namespace statescope::detail {

namespace {

bool IsOfAFreeze(const Event& mark) {
  return mark.Kind() >= EventKind::Frozen && mark.Kind() <= EventKind::SteppedAlone;
}

}  // namespace

bool GoingBack::TakeBack(MachineLog& machine, StateId awaited) {
  Status& status = machine.status;
  const Request waiting = RequestAtCut(machine, awaited);
  m_history.store.texts.Retain(waiting.reason);
  m_problems.TakeBack(machine, Cut());
  m_history.store.texts.Release(std::exchange(status.next, waiting).reason);
  status.wait_reported &= static_cast<bool>(waiting);

  bool knows_freezes = status.frozen || status.frozen_frames != 0;
  const Series& marks = machine.Marks();
  for (std::size_t i = marks.CountUntil(Cut()); i < marks.size(); ++i) knows_freezes |= IsOfAFreeze(marks[i]);
  DropEvents(machine);

  if (machine.born > Cut()) machine.born = Current().now;
  const bool is_in_earlier_stay = status.entered > Cut();
  if (is_in_earlier_stay) RebuildStay(machine);
  if (machine.extras != nullptr) RestoreName(machine);
  if (knows_freezes && machine.IsLive()) RebuildFreeze(machine);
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
  std::uint32_t& namesakes = m_history.store.texts.Namesakes(machine.name);
  if (machine.ordinal == namesakes) --namesakes;
  ProblemLog& problems = m_history.problems;
  for (std::size_t i = 0; i < problems.Entries().size(); ++i) {
    if (problems[i].machine != machine.id) continue;
    problems[i].name = earlier->name;
    problems[i].type = earlier->type;
  }
  machines.Rename(machine, earlier->name);
  machine.ordinal = earlier->ordinal;
  std::uint32_t& earlier_namesakes = m_history.store.texts.Namesakes(machine.name);
  earlier_namesakes = std::max(earlier_namesakes, machine.ordinal);
  if (machine.type != earlier->type) {
    Retype(m_history, machine, earlier->type);
    if (machine.IsLive()) TranslateStatus(m_history, machine);
    m_problems.JudgeByChart(machine);
  }
  machines.SetNumber(machine, earlier->number);
  machine.muted = m_history.IsMuted(machine);
}

void GoingBack::RebuildStay(MachineLog& machine) {
  Status& status = machine.status;
  const Series& visits = machine.visits;
  // Where its past was not kept, the machine's object will say which state it is in. Until then a muted machine stays
  // in its state, and one whose visits were dropped is in none.
  const bool is_known = !visits.empty() && !machine.muted;
  const std::size_t first = is_known ? FirstOfStay(m_history, machine, visits.size() - 1) : 0;
  const SiteId site = machine.muted ? status.site : is_known ? visits[first].Where() : SiteId{0};
  const StateId state = m_history.names.StateAt(site);
  if (machine.IsLive()) m_history.SetCurrent(machine, site, state);
  status.site = site;
  status.current = state;
  status.began_earlier = is_known ? IsStartDropped(m_history, machine, first) : site != 0 || visits.Lost() != 0;
  status.entered = is_known               ? visits[first].at
                   : status.began_earlier ? std::min(Current().now, machine.ended)
                                          : machine.born;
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

// Counts the stay's frozen frames again. Freezing is the user's doing and no part of the game's world, so the machine
// stays frozen or thawed as it is now.
void GoingBack::RebuildFreeze(MachineLog& machine) {
  Status& status = machine.status;
  const std::uint64_t entered = FrameOf(status.entered);
  const Series& marks = machine.Marks();
  std::uint64_t frames = 0;
  // Frames whose marks were dropped count as frozen, so that the stay is never said to be longer than it was.
  const bool lacks_marks = marks.HasGapAfter(status.entered);
  status.began_earlier |= lacks_marks;
  std::uint64_t since = lacks_marks ? entered : kNever;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const std::uint64_t frame = std::max(marks[i].Frame(), entered);
    if (marks[i].Kind() == EventKind::Frozen) since = std::min(since, frame);
    if (marks[i].Kind() == EventKind::Thawed && since != kNever) frames += frame - std::exchange(since, kNever);
    if (marks[i].Kind() == EventKind::SteppedAlone && since != kNever && marks[i].at > status.entered) --frames;
  }
  if (since != kNever) frames += Current().first_frame - std::min(Current().first_frame, since);
  if (status.frozen && !Current().is_hook) frames += m_history.Frame() - Current().first_frame;
  status.frozen_frames = static_cast<std::uint32_t>(frames <= m_history.Frame() ? frames : 0);

  if (status.frozen == (since != kNever) || machine.muted || lacks_marks) return;
  m_history.store.Insert(m_history.machines.ExtrasOf(machine).marks,
                         Event::Of(std::max(StartOf(Current().first_frame), status.entered),
                                   status.frozen ? EventKind::Frozen : EventKind::Thawed, 0, 0));
}

}  // namespace statescope::detail
