#include "history/history.hpp"

#include <algorithm>

#include "history/labels.hpp"

namespace statescope::detail {
namespace {

std::size_t TimesBudget(std::size_t budget) { return budget / 128; }

}  // namespace

History::History(std::size_t budget) : store(budget - 2 * TimesBudget(budget)), times(TimesBudget(budget)) {
  NamesGrew();
}

void History::StartFrame(std::uint64_t frame, double seconds, bool is_still) {
  m_now = StartOf(frame);
  times.Add(frame, seconds);
  if (is_still) {
    times.AddPause(frame - 1, frame);
    ++still_frames;
  }
  machines.DropConditionsOverBudget();
  machines.positions.FitBeside(store.Bytes() + machines.conditions.store.Bytes());
}

std::uint64_t History::LongestQuickStay() const {
  constexpr double kQuickSeconds = 0.051;
  if (!HasGameTime()) return kQuickFrames;
  const double now = times.At(Frame());
  std::uint64_t frames = kQuickFrames;
  while (frames > 1 && now - times.At(Frame() - std::min(Frame(), frames)) > kQuickSeconds) --frames;
  return frames;
}

void History::RestartStay(Status& status, Moment at) const {
  status.entered = at;
  status.still_before = still_frames;
  status.frozen_frames = status.last_pulse = 0;
  status.quick = {};
  status.stay_reported = status.counts_from_entry = status.is_start_unknown = false;
}

void History::Start(MachineLog& machine, const Status& status) {
  store.texts.Retain(status.next.reason);
  store.texts.Release(machine.status.next.reason);
  machine.status = status;
  machines.Start(machine, status.key);
  machine.muted = IsMuted(machine);
  ++stats[status.current].live;
}

void History::ReserveOrdinal(const MachineLog& machine) {
  std::uint32_t& namesakes = store.texts.Namesakes(machine.name);
  namesakes = std::max(namesakes, machine.ordinal);
}

void History::GiveBackOrdinal(const MachineLog& machine) {
  std::uint32_t& namesakes = store.texts.Namesakes(machine.name);
  if (machine.ordinal != 0 && machine.ordinal == namesakes) --namesakes;
}

void History::Forget(MachineLog& machine) {
  GiveBackOrdinal(machine);
  machines.Erase(machine);
}

void History::Stop(MachineLog& machine) {
  --stats[machine.status.current].live;
  machines.Stop(machine, m_now);
}

void History::HideVisit(MachineLog& machine, Moment at) {
  if (!machine.visits.empty() && !machine.visits.back().BeginsMutedGap()) AddVisit(machine, Event::Unknown(at, 0));
}

void History::Place(MachineLog& machine, Moment at) {
  const Status& status = machine.status;
  AddVisit(machine, status.is_start_unknown ? Event::Unknown(at, status.site)
                                            : Event::Of(at, EventKind::Placed, status.site, 0));
}

void History::PlaceInCurrentState(MachineLog& machine) {
  const Status& status = machine.status;
  const Series& visits = machine.visits;
  if ((status.current == 0 && visits.empty()) || machine.muted) return;
  if (!visits.empty() && names.StateAt(visits.back().Where()) == status.current) return;
  Place(machine, std::max({status.entered, machine.born, visits.empty() ? 0 : visits.back().at}));
}

void History::PlaceAfterGap(MachineLog& machine) {
  PlaceInCurrentState(machine);
  if (!machine.muted && !machine.visits.empty() && machine.status.entered > machine.visits.back().at)
    Place(machine, machine.status.entered);
}

void History::NamesGrew() {
  stats.resize(names.States().size());
  store.Charge(static_cast<std::ptrdiff_t>(names.Bytes() - std::exchange(m_charged_names, names.Bytes())));
  store.Trim();
}

void History::SetRule(const Rule& rule) {
  rules.Set(rule, Frame());

  ++problems.revision;

  if (rule.kind != RuleKind::Mute) return;
  ++machines.revision;
  machines.Live().ForEach([&](MachineLog& machine) {
    if (!IsCalled(*this, machine, rule.machine)) return;
    const bool was_muted = std::exchange(machine.muted, IsMuted(machine));
    if (was_muted) {
      PlaceAfterGap(machine);
    } else {
      PlaceInCurrentState(machine);
    }
  });
}

bool History::IsMuted(const MachineLog& machine) const {
  return std::any_of(rules.All().begin(), rules.All().end(), [&](const Rule& rule) {
    return rule.kind == RuleKind::Mute && IsCalled(*this, machine, rule.machine);
  });
}

std::vector<FrameRange> History::MutedFrames(const MachineLog& machine, const RuleBook& under) const {
  std::vector<FrameRange> ranges;
  for (const MutedStretch& stretch : under.muted) {
    const bool is_in_life =
        stretch.frames.last >= FrameOf(machine.born) && StartOf(stretch.frames.first) <= machine.ended;
    if (is_in_life && IsCalled(*this, machine, stretch.machine)) ranges.push_back(stretch.frames);
  }
  return ranges;
}

bool History::MayHaveDroppedUnborn() const {
  const auto is_rewind = [](const TimeJump& jump) { return jump.rewound_from != 0; };
  return machines.dropped_machines != 0 &&
         (rollbacks.depth != 0 || std::any_of(time_jumps.begin(), time_jumps.end(), is_rewind));
}

void History::AddTimeJump(TimeJump jump) {
  if (time_jumps.size() == TimeJump::kMost) time_jumps.erase(time_jumps.begin());
  time_jumps.push_back(jump);
}

}  // namespace statescope::detail
