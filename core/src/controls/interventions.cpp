#include "controls/interventions.hpp"

#include <algorithm>

#include "base/erase_if.hpp"
#include "base/limits.hpp"

namespace statescope::detail {

void Interventions::Record(const MachineLog& machine, EventKind action) {
  m_replica.Commit(Record::Of(RecordKind::Action, machine.status.key, static_cast<std::uint32_t>(action)));
}

void Interventions::Freeze(const MachineLog& machine, bool frozen, Origin origin) {
  if (frozen == machine.status.frozen) return;
  Entry& entry = EntryFor(machine);
  entry.frozen = frozen;
  entry.frozen_by = origin;
  entry.steps = 0;
  if (!entry.held_since) entry.held_since = m_pacer.Now().seconds;
  Record(machine, frozen ? EventKind::Frozen : EventKind::Thawed);
}

void Interventions::StepFrozen(const MachineLog& machine) {
  if (machine.status.frozen) ++EntryFor(machine).steps;
}

void Interventions::RunAloneNextFrame(const MachineLog& machine) { m_alone_next = machine.id; }

void Interventions::Force(const MachineLog& machine, StateId state, Origin origin) {
  Entry& entry = EntryFor(machine);
  entry.force = state;
  entry.forced_by = origin;
}

std::map<MachineId, StateId> Interventions::PendingForces() const {
  std::map<MachineId, StateId> forces;
  for (const auto& [id, entry] : m_entries) {
    if (entry.force != 0) forces.emplace(id, entry.force);
  }
  return forces;
}

void Interventions::Release(Origin origin) {
  for (auto& [id, entry] : m_entries) {
    if (entry.forced_by == origin) entry.force = 0;
    const MachineLog* const machine = m_replica.history.machines.ById(id);
    if (entry.frozen_by == origin && machine != nullptr && machine->IsLive()) Freeze(*machine, false, origin);
  }
}

void Interventions::ReleaseAll() {
  for (const auto& [id, entry] : m_entries) {
    const MachineLog* const machine = m_replica.history.machines.ById(id);
    if (machine != nullptr && machine->IsLive() && machine->status.frozen) Record(*machine, EventKind::Thawed);
  }
  m_entries.clear();
  m_alone = 0;
  m_alone_next = 0;
}

void Interventions::NoteDone(const MachineLog& machine, StateId force) {
  const auto is_this = [&](const Done& done) {
    return done.machine == machine.id && (done.force != 0) == (force != 0);
  };
  EraseIf(m_offered_again, is_this);
  const auto is_replaced = [&](const Done& done) {
    return done.frame + kLongestResimulation < m_pacer.Frame() || (done.frame == m_pacer.Frame() && is_this(done));
  };
  EraseIf(m_done, is_replaced);
  m_done.push_back({m_pacer.Frame(), machine.id, force});
}

void Interventions::ClockMoved() {
  for (auto& [id, entry] : m_entries) {
    if (entry.held_since) entry.held_since = m_pacer.Now().seconds;
    entry.let_go_in.reset();
  }
}

void Interventions::FrameRunsAgain() {
  // Withdraw the forces and steps that were offered again in the last frame and not taken. Their machines are not part
  // of the world that is being run again.
  for (const Done& done : std::exchange(m_offered_again, {})) {
    const auto entry = m_entries.find(done.machine);
    if (entry != m_entries.end() && done.force != 0) entry->second.force = 0;
    if (entry != m_entries.end() && done.force == 0) entry->second.steps = std::max(entry->second.steps - 1, 0);
  }
  ReviewEntries();
  for (const Done& done : m_done) {
    const MachineLog* const machine = m_replica.history.machines.ById(done.machine);
    if (!m_pacer.IsResimulating() || done.frame != m_pacer.Frame() || machine == nullptr || !machine->IsLive())
      continue;
    Entry& entry = EntryFor(*machine);
    // A force that the user has asked for since then wins over the old one.
    if (done.force != 0 && entry.force != 0) continue;
    if (done.force != 0) {
      entry.force = done.force;
    } else {
      ++entry.steps;
    }
    m_offered_again.push_back(done);
  }
}

void Interventions::Rewound() {
  EraseIf(m_done, [&](const Done& done) { return done.frame > m_pacer.Frame(); });
  m_alone = m_alone_next = 0;
  ClockMoved();
}

void Interventions::FrameStarted() {
  m_alone = std::exchange(m_alone_next, 0);
  ReviewEntries();
}

// The freeze of a machine that has ended is kept, since going back may bring the machine back.
void Interventions::ReviewEntries() {
  m_attention = 0;
  for (auto entry = m_entries.begin(); entry != m_entries.end();) {
    const MachineLog* const machine = m_replica.history.machines.ById(entry->first);
    const bool is_live = machine != nullptr && machine->IsLive();
    if (is_live) m_attention |= AttentionBit(machine->status.key);
    if (!is_live) entry->second.force = 0;
    entry = is_live || (machine != nullptr && entry->second.frozen) ? std::next(entry) : m_entries.erase(entry);
  }
}

Interventions::Entry& Interventions::EntryFor(const MachineLog& machine) {
  m_attention |= AttentionBit(machine.status.key);
  return m_entries[machine.id];
}

bool Interventions::PollFreeze(const MachineLog& machine) {
  if (m_alone != 0 && m_alone != machine.id) return true;
  if (m_alone == 0 && m_entries.count(machine.id) == 0) return false;
  Entry& entry = EntryFor(machine);
  if (entry.let_go_in != m_pacer.Frame() && (m_alone != 0 || entry.steps > 0) && !m_pacer.IsHeld()) {
    if (entry.steps > 0) NoteDone(machine, 0);
    entry.steps = std::max(entry.steps - 1, 0);
    entry.let_go_in = m_pacer.Frame();
    Record(machine, EventKind::SteppedAlone);
  }
  const bool holds = entry.frozen && entry.force == 0 && entry.let_go_in != m_pacer.Frame();
  if (!entry.frozen && entry.force == 0 && m_alone == 0) m_entries.erase(machine.id);
  return holds;
}

StateId Interventions::TakeForce(const MachineLog& machine) {
  const auto found = m_entries.find(machine.id);
  if (found == m_entries.end() || found->second.force == 0) return 0;
  const StateId state = std::exchange(found->second.force, 0);
  NoteDone(machine, state);
  found->second.let_go_in = m_pacer.Frame();
  if (!found->second.frozen) m_entries.erase(found);
  return state;
}

ControlDecision Interventions::Decide(const MachineLog& machine) {
  ControlDecision decision;
  const auto found = m_entries.find(machine.id);
  const bool has_entry = found != m_entries.end();
  if (m_alone != 0 && m_alone != machine.id) {
    decision.run = false;
    if (!has_entry || !found->second.held_since) decision.seconds_held = m_pacer.LastFrameSeconds();
    return decision;
  }
  const bool stepped = m_alone != 0 || (has_entry && found->second.steps > 0);
  if (stepped) Record(machine, EventKind::SteppedAlone);
  if (!has_entry) return decision;

  Entry& entry = found->second;
  if (entry.steps > 0) {
    NoteDone(machine, 0);
    --entry.steps;
  }
  if (const Entrance* const entrance = entry.force != 0 ? m_resolver.EntranceFor(machine, entry.force) : nullptr) {
    NoteDone(machine, entry.force);
    decision.forced_site = m_replica.definer.SiteFor(entry.force, {}, 0);
    decision.forced_state = entrance->pointer;
    decision.forced_tag = TagOfName(m_replica.history.names.NameOf(entry.force).c_str());
  }
  entry.force = 0;
  // A frozen machine enters a forced state, or the user would see nothing happen.
  decision.run = !entry.frozen || stepped || decision.forced_site != 0;
  if (entry.held_since) {
    const double counted = decision.run ? m_pacer.LastFrameSeconds() : 0;
    decision.seconds_held = std::max(0.0, m_pacer.Now().seconds - counted - *entry.held_since);
    entry.held_since = m_pacer.Now().seconds;
  }
  if (!entry.frozen) m_entries.erase(found);
  return decision;
}

}  // namespace statescope::detail
