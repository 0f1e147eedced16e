// The controls' part in a load or a resimulation, where the game puts an earlier world back and the clocks must follow.
#include <algorithm>
#include <statescope/frame.hpp>

#include "base/warnings.hpp"
#include "controls/controls.hpp"

namespace statescope::detail {

void Controls::MarkLoaded(std::optional<double> saved_time) {
  // A rewind hook may call the game's own load function, and that is not a load.
  if (HookOnThisThread() != Hook::None) return;
  rewinder.AbandonLook();
  m_replica.Drain();
  m_replica.RestartConditions();
  m_keyed.MarkLoaded(pacer.Frame() + (saved_time ? 1 : 0));
  m_replica.Commit(Record::Of(RecordKind::Loaded, 0));
  if (g_signals.restoring != Restoring::Past) m_replica.copies.SetRestoring(Restoring::Save);
  m_keyed.copy_loaded_in = saved_time ? std::optional(pacer.Frame()) : std::nullopt;
  if (saved_time) pacer.SetTime(*saved_time);
  interventions.ClockMoved();
  Publish();
}

bool Controls::BeginResimulation(int frames) {
  if (HookOnThisThread() != Hook::None) {
    Warn("a Resimulation inside a rewind hook does nothing");
    return false;
  }
  rewinder.AbandonLook();
  if (!pacer.BeginResimulation(frames)) return false;
  m_replica.Drain();
  m_keyed.SetResimulating(true);
  interventions.ClockMoved();
  breakpoints.FramesRunAgain();
  RecordResimulation(BackStep::Resimulate);
  return true;
}

void Controls::ResimulateFrame(std::optional<double> dt, Lock& lock) {
  m_replica.Drain();
  m_replica.copies.SetRestoring(Restoring::Nothing);
  // Replace this frame's snapshot, or a later rewind would bring back the prediction that is now being corrected.
  if (rewinder.IsEnabled() && !pacer.IsRecordOnly()) rewinder.TakeSnapshot(lock);
  pacer.ResimulateFrame(dt);
  interventions.FrameRunsAgain();
  if (pacer.Frame() <= m_replica.history.Frame()) return RecordResimulation(BackStep::Frame);
  EndUnbornKeyedMachines();
  RecordResimulation(BackStep::End);
  m_keyed.SetResimulating(false);
  m_replica.StartFrame(pacer.Frame(), pacer.Seconds(), dt);
  Publish();
}

void Controls::EndResimulation() {
  EndUnbornKeyedMachines();
  if (pacer.Frame() < m_replica.history.Frame()) rewinder.DropSnapshotsFrom(pacer.Frame());
  pacer.EndResimulation();
  interventions.FrameRunsAgain();
  m_keyed.SetResimulating(false);
  RecordResimulation(BackStep::End);
}

// Ends the keyed machines that only the discarded prediction made. They have no object whose destruction would tell us,
// so they are recognised by having been made in the resimulated frames, and not having been heard of again.
void Controls::EndUnbornKeyedMachines() {
  m_replica.Drain();
  const History& history = m_replica.history;
  const auto is_keyed = [&](TypeId type) { return history.names.Types()[type].form == Form::Keyed; };
  if (!history.rollbacks.current ||
      std::none_of(history.rollbacks.types.begin(), history.rollbacks.types.end(), is_keyed))
    return;
  std::map<MachineId, std::pair<KindAndId, Stamp>> unborn;
  for (const auto& [name, keyed] : KeyedMachines::Save()) {
    const MachineLog* const machine = history.machines.ByKey(KeyOf(keyed.handle.stamp));
    if (machine != nullptr && FrameOf(machine->born) > history.rollbacks.current->first_frame &&
        history.rollbacks.types.count(machine->type) != 0 && !machine->status.has_gone_back)
      unborn[machine->id] = {name, keyed.handle.stamp};
  }
  for (const auto& [id, machine] : unborn) {
    m_replica.Commit(Record::Of(RecordKind::End, machine.second));
    m_keyed.End(machine.first, {machine.second + kStampStep, history.Frame(), 0});
  }
}

void Controls::RecordResimulation(BackStep step) {
  m_replica.GoBack(step, pacer.Frame());
  Publish();
}

}  // namespace statescope::detail
