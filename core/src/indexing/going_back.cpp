// A rollback from its beginning to its end. going_back_machine.cpp takes one machine back.
#include "indexing/going_back.hpp"

#include <algorithm>

#include "history/stays.hpp"

namespace statescope::detail {

namespace {

// Lists the visit that the machine was in at `cut`, the visits after it, and then its end if it has ended.
Rollback::Prediction CourseFrom(const MachineLog& machine, Moment cut) {
  const std::size_t kept = machine.visits.CountUntil(cut);
  Rollback::Prediction course{Event::Of(cut, EventKind::Entered, machine.visits.SiteBefore(kept), 0)};
  for (std::size_t i = kept; i < machine.visits.size(); ++i)
    course.push_back(Event::Of(machine.visits[i].at, EventKind::Entered, machine.visits[i].Where(), 0));
  if (!machine.IsLive() && !machine.WasReplaced()) course.push_back(Event::Of(machine.ended, EventKind::Entered, 0, 0));
  return course;
}

bool HasCourseAfter(const MachineLog& machine, Moment cut) {
  return machine.born <= cut && (!machine.IsLive() || (!machine.visits.empty() && machine.visits.back().at > cut));
}

// A load can bring an ended machine back, and Revive() then leaves a visit where it had ended. If `cut` lies between
// such an end and the machine's return, this returns the moment of that end.
std::optional<Moment> EndBefore(const MachineLog& machine, Moment cut) {
  const std::size_t kept = machine.visits.CountUntil(cut);
  if (kept == 0 || !machine.visits[kept - 1].IsEnd()) return std::nullopt;
  const Moment end = machine.visits[kept - 1].at;
  const auto goes_on = [&](const Series& series) { return series.CountUntil(cut) > series.CountUntil(end + 1); };
  const auto watch_goes_on = [&](const WatchLog* watch) { return goes_on(watch->samples); };
  if (goes_on(machine.Marks()) || std::any_of(machine.Watches().begin(), machine.Watches().end(), watch_goes_on))
    return std::nullopt;
  return end;
}

}  // namespace

void GoingBack::Apply(BackStep step, std::uint64_t frame) {
  if (step == BackStep::Rewind && IsInHook()) return Rewind();
  if (step != BackStep::Frame) End();
  if (frame > m_history.Frame()) return;
  if (step == BackStep::Frame && IsUnderWay() && frame > FrameOf(Current().now)) {
    if (IsRestoring()) ForgetUnborn();
    Current().now = StartOf(frame);
  }
  if (step != BackStep::Resimulate && step != BackStep::CallHook) return;

  RollbackBook& book = m_history.rollbacks;
  book.current = {frame, std::min(m_history.Now(), StartOf(frame) + kLastOrder), step == BackStep::CallHook};
  // Readers assume that events more than `depth` frames old never change. Counting a rewind makes them start again.
  if (step == BackStep::CallHook || m_history.Frame() - frame >= book.depth) ++m_history.rewinds;
  if (step == BackStep::Resimulate) book.depth = std::max(book.depth, m_history.Frame() - frame + 1);
}

void GoingBack::End() {
  if (!IsUnderWay()) return;
  ForgetUnborn();
  for (const MachineId id : Current().members) {
    MachineLog* const machine = m_history.machines.ById(id);
    if (machine == nullptr || !machine->status.has_gone_back) continue;
    machine->status.has_gone_back = false;
    // Going back may have undone a renaming. The old name's ordinal must then not be given to another machine.
    m_history.ReserveOrdinal(*machine);
    if (!Current().is_hook && !machine->muted) MarkDifference(*machine);
  }
  m_history.rollbacks.current.reset();
}

bool GoingBack::WasPredicted(const MachineLog& machine, StateId state) const {
  if (!IsUnderWay()) return false;
  const auto found = Current().predictions.find(machine.id);
  return found != Current().predictions.end() &&
         std::any_of(found->second.begin() + 1, found->second.end(), [&](const Event& visit) {
           return visit.Frame() == m_history.Frame() && m_history.names.StateAt(visit.Where()) == state;
         });
}

void GoingBack::Admit(MachineLog& machine) {
  if (!IsUnderWay()) return;
  machine.status.has_gone_back = true;
  Current().members.push_back(machine.id);
  if (!Current().is_hook) m_history.rollbacks.types.insert(machine.type);
}

void GoingBack::NotePrediction(const MachineLog& machine) {
  if (!Current().is_hook && !machine.status.has_gone_back && HasCourseAfter(machine, Cut()))
    Current().predictions.try_emplace(machine.id, CourseFrom(machine, Cut()));
}

bool GoingBack::Join(MachineLog& machine, StateId awaited) {
  if (!IsUnderWay() || machine.status.has_gone_back) return false;
  NotePrediction(machine);
  const bool is_in_earlier_stay = Current().first_frame != m_history.Frame() && TakeBack(machine, awaited);
  Admit(machine);
  return is_in_earlier_stay;
}

// A machine that the restore hook did not touch is outside the restored world. It loses its later events, but keeps its
// present state and request.
void GoingBack::RewindOutsider(MachineLog& machine) {
  const SiteId site = machine.status.site;
  Request next = machine.status.next;
  m_history.store.texts.Retain(next.reason);
  TakeBack(machine, 0);
  next.at = std::min(next.at, Current().now);
  m_history.store.texts.Release(std::exchange(machine.status.next, next).reason);
  if (m_history.names.StateAt(site) == machine.status.current) return;
  const bool was_unknown = machine.status.IsStateUnknown();
  m_history.SetCurrent(machine, site, m_history.names.StateAt(site));
  m_history.RestartStay(machine.status, Current().now);
  machine.status.is_start_unknown = was_unknown;
  if (machine.muted) m_history.HideVisit(machine, Current().now);
  m_history.PlaceInCurrentState(machine);
}

// A machine that ended after the cut, and that the hook did not bring back, now ends at the cut. If it was already gone
// at the cut, and a later load had revived it, it gets its earlier end back.
void GoingBack::RewindEnded(MachineLog& machine) {
  m_history.machines.retired.ExpectReturn();
  machine.ended = EndBefore(machine, Cut()).value_or(Current().now);
  TakeBack(machine, 0);
  if (machine.extras != nullptr) machine.extras->replaced_by_frame = kNever;
  m_history.machines.retired.Add(machine, Current().now);
}

// How far back to search the retired machines. Resimulations add them out of order, but by no more than `depth` frames.
Moment GoingBack::EarliestRetirement() const {
  return StartOf(Current().first_frame - std::min(Current().first_frame, m_history.rollbacks.depth));
}

void GoingBack::Rewind() {
  m_history.machines.Live().ForEach([&](MachineLog& machine) {
    if (!machine.status.has_gone_back) RewindOutsider(machine);
  });
  std::vector<MachineLog*> unborn;
  for (MachineLog* machine : m_history.machines.retired.Since(EarliestRetirement())) {
    if (machine->born > Cut()) {
      unborn.push_back(machine);
    } else if (machine->ended > Cut()) {
      RewindEnded(*machine);
    }
  }
  Forget(std::move(unborn));
  m_history.machines.Live().ForEach([&](const MachineLog& machine) { m_history.ReserveOrdinal(machine); });

  m_problems.TakeBackOfDropped(Cut());

  const Moment now = Current().now;
  const std::uint64_t abandoned_frame = m_history.Frame();
  End();
  m_history.still_frames -= static_cast<std::uint32_t>(abandoned_frame - FrameOf(now) -
                                                       FramesOfPlay(m_history, FrameOf(now), abandoned_frame));
  m_history.times.DropAfter(FrameOf(now));
  m_history.pictures.DropAfter(FrameOf(now));
  m_history.rules.RewindTo(FrameOf(now));
  m_history.SetNow(now);
  m_problems.FrameChanged();
  ++m_history.rewinds;

  // Later jumps are merged into this one, so stepping back frame by frame shows as a single rewind.
  std::vector<TimeJump>& jumps = m_history.time_jumps;
  std::uint64_t rewound_from = abandoned_frame;
  for (; !jumps.empty() && jumps.back().at > now; jumps.pop_back())
    rewound_from = std::max(rewound_from, jumps.back().rewound_from);
  if (m_history.loaded_at > now) m_history.loaded_at = kNever;
  m_history.AddTimeJump({now, rewound_from});
}

// A machine may prove to be unborn only after the resimulation has made others of its name, with higher ordinals. This
// moves those down by one, so that forgetting it leaves no gap.
void GoingBack::CloseGapInNumbers(MachineLog& unborn, const std::vector<MachineLog*>& newborn) {
  const std::uint32_t namesakes = m_history.store.texts.Namesakes(unborn.name);
  const auto is_later = [&](const MachineLog* other) {
    return other->name == unborn.name && other->ordinal > unborn.ordinal;
  };
  if (unborn.ordinal >= namesakes ||
      static_cast<std::size_t>(std::count_if(newborn.begin(), newborn.end(), is_later)) != namesakes - unborn.ordinal)
    return;
  for (MachineLog* other : newborn) other->ordinal -= is_later(other) ? 1 : 0;
  unborn.ordinal = namesakes;
}

// Erases machines that were born after the cut. The newest go first, so that each can give its ordinal back.
void GoingBack::Forget(std::vector<MachineLog*> unborn) {
  std::sort(unborn.begin(), unborn.end(), [](auto* a, auto* b) { return a->id > b->id; });
  unborn.erase(std::unique(unborn.begin(), unborn.end()), unborn.end());
  std::vector<MachineLog*> newborn;
  for (std::size_t i = 0; i < Current().members.size() && !unborn.empty(); ++i) {
    MachineLog* const member = m_history.machines.ById(Current().members[i]);
    if (member != nullptr && member->born > Cut()) newborn.push_back(member);
  }
  for (MachineLog* machine : unborn) {
    m_problems.TakeBack(*machine, Cut());
    CloseGapInNumbers(*machine, newborn);
    m_history.machines.retired.ExpectReturn();
    m_history.Forget(*machine);
  }
}

// Forgets the ended machines that were born only in the frames taken back. Nothing says whether an ended machine was
// part of the restored world, so this assumes that it was if its type takes part in resimulations.
void GoingBack::ForgetUnborn() {
  if (Current().is_hook) return;

  std::vector<MachineLog*> unborn;
  for (const TypeId type : m_history.rollbacks.types) {
    for (MachineLog* machine : m_history.machines.retired.Since(type, EarliestRetirement())) {
      if (machine->born > Cut() && !machine->status.has_gone_back) unborn.push_back(machine);
    }
  }
  Forget(std::move(unborn));
}

void GoingBack::MarkDifference(MachineLog& machine) {
  if (machine.visits.HasGapAfter(StartOf(Current().first_frame))) return;
  const auto found = Current().predictions.find(machine.id);
  if (found == Current().predictions.end() && !HasCourseAfter(machine, Cut())) return;
  const Names& names = m_history.names;
  const Rollback::Prediction real = CourseFrom(machine, Cut());
  const Rollback::Prediction predicted =
      found != Current().predictions.end() ? found->second : Rollback::Prediction{real[0]};
  const auto [wrong, right] = std::mismatch(
      predicted.begin() + 1, predicted.end(), real.begin() + 1, real.end(), [&](const Event& a, const Event& b) {
        return a.Frame() == b.Frame() && names.StateAt(a.Where()) == names.StateAt(b.Where());
      });
  const std::uint64_t wrong_frame = wrong != predicted.end() ? wrong->Frame() : kLastFrame;
  const std::uint64_t frame = std::min(wrong_frame, right != real.end() ? right->Frame() : kLastFrame);
  if (frame > FrameOf(Current().now)) return;
  const SiteId site = (wrong_frame == frame ? wrong : wrong - 1)->Where();
  m_history.store.Insert(
      m_history.machines.ExtrasOf(machine).marks,
      Event::Of(std::min(std::max(StartOf(frame), machine.born), machine.ended), EventKind::Mispredicted, site, 0));
  ++m_history.revision;
}

}  // namespace statescope::detail
