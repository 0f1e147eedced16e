#include "controls/rewinder.hpp"

#include <algorithm>

namespace statescope::detail {

void Rewinder::CallGame(Lock& lock, Hook hook, const std::function<void()>& call) {
  std::vector<std::shared_ptr<const void>> discarded = std::exchange(m_discarded, {});
  lock.unlock();
  const Hook outer = std::exchange(HookOnThisThread(), hook);
  discarded.clear();
  call();
  HookOnThisThread() = outer;
  lock.lock();
}

void Rewinder::SetHooks(std::shared_ptr<const RewindHooks> hooks, RewindOptions options, Lock& lock) {
  // The old hooks may refer to what is gone, so they cannot bring the present back.
  AbandonLook();
  m_options = options;
  m_target.reset();
  DropSnapshotsFrom(0);
  m_discarded.push_back(std::exchange(m_hooks, std::move(hooks)));
  m_keyed.KeepEndsFrom(std::nullopt);
  CallGame(lock, HookOnThisThread(), [] {});
}

void Rewinder::DropSnapshotsFrom(std::uint64_t frame) {
  for (; !m_snapshots.empty() && m_snapshots.back()->Frame() >= frame; m_snapshots.pop_back())
    m_discarded.push_back(std::move(m_snapshots.back()));
}

Rewinder::World Rewinder::SaveWorld(Lock& lock) {
  const std::shared_ptr<const RewindHooks> hooks = m_hooks;
  World world;
  CallGame(lock, Hook::Save, [&] { world = hooks->save(); });
  if (hooks != m_hooks) m_discarded.push_back(std::exchange(world, nullptr));
  return world;
}

void Rewinder::TakeSnapshot(Lock& lock) {
  const std::uint64_t frame = m_pacer.Frame();
  // A frame that is run again, or that the game went back to, gets a new snapshot in place of its old one.
  const auto later = FirstAfter(frame);
  const bool replaces = later != m_snapshots.begin() && (*(later - 1))->Frame() == frame;
  const bool is_due = frame % static_cast<std::uint64_t>(m_options.every) == 0 || m_snapshots.empty();
  if (!replaces && (!is_due || later != m_snapshots.end())) return;

  const auto start = std::chrono::steady_clock::now();
  if (replaces || m_snapshots.size() >= static_cast<std::size_t>(m_options.snapshots)) {
    const auto dropped = replaces ? later - 1 : m_snapshots.cbegin();
    m_discarded.push_back(*dropped);
    m_snapshots.erase(dropped);
  }
  const auto snapshot = std::make_shared<Snapshot>(Snapshot{m_pacer.Save(), nullptr});
  if (m_pacer.IsResimulating()) snapshot->past.clocks.run_seconds = m_replica.history.times.At(frame);
  snapshot->world = SaveWorld(lock);
  if (snapshot->world == nullptr) return;
  m_snapshots.insert(FirstAfter(frame), snapshot);
  m_keyed.KeepEndsFrom(OldestFrame());
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  m_snapshot_seconds += (seconds - m_snapshot_seconds) / (m_snapshots.size() > 1 ? 16 : 1);
}

std::optional<std::uint64_t> Rewinder::OldestFrame() const {
  return m_snapshots.empty() ? std::nullopt : std::optional(m_snapshots.front()->Frame());
}

Rewinder::Snapshots::const_iterator Rewinder::FirstAfter(std::uint64_t frame) const {
  return std::partition_point(m_snapshots.begin(), m_snapshots.end(),
                              [&](const auto& snapshot) { return snapshot->Frame() <= frame; });
}

std::optional<std::uint64_t> Rewinder::Landing(std::uint64_t frame) const {
  if (m_pacer.IsRecordOnly() || frame >= m_pacer.Frame()) return std::nullopt;
  const auto later = FirstAfter(frame);
  return later == m_snapshots.begin() ? std::nullopt : std::optional((*(later - 1))->Frame());
}

bool Rewinder::Ask(std::uint64_t frame) {
  const std::optional<std::uint64_t> landing = Landing(frame);
  if (landing) m_target = landing;
  return landing.has_value();
}

void Rewinder::Rewind(Lock& lock) {
  const auto later = FirstAfter(std::exchange(m_target, std::nullopt).value_or(0));
  if (later == m_snapshots.begin()) return;
  const std::shared_ptr<const Snapshot> snapshot = *(later - 1);
  DropSnapshotsFrom(snapshot->Frame() + 1);
  m_pacer.GoBackTo(snapshot->past);
  RestoreWorld(snapshot->world, snapshot->Frame(), lock);
}

void Rewinder::RestoreWorld(const World& world, std::uint64_t frame, Lock& lock) {
  const bool is_rewind = frame != m_replica.history.Frame();
  m_replica.GoBack(BackStep::CallHook, frame);
  EndLook();
  KeyedMachines::SetResimulating(true);
  if (is_rewind) m_keyed.GoBack(m_replica, frame);
  m_pacer.Publish(0);
  const std::shared_ptr<const RewindHooks> hooks = m_hooks;
  CallGame(lock, Hook::Restore, [&] { hooks->restore(world.get()); });
  KeyedMachines::SetResimulating(false);
  m_replica.GoBack(is_rewind ? BackStep::Rewind : BackStep::End, frame);
}

std::optional<std::uint64_t> Rewinder::NearestToLookAt(std::uint64_t frame) const {
  return Landing(std::max(frame, OldestFrame().value_or(0)));
}

std::optional<std::uint64_t> Rewinder::NextAfter(std::uint64_t frame) const {
  const auto next = FirstAfter(frame);
  return next != m_snapshots.end() ? Landing((*next)->Frame()) : std::nullopt;
}

void Rewinder::MoveLook(Lock& lock) {
  if (!m_wanted) {
    const World present = m_look->present;
    RestoreWorld(present, m_pacer.Frame(), lock);
    return m_discarded.push_back(present);
  }
  const std::shared_ptr<const Snapshot> snapshot = *(FirstAfter(*m_wanted) - 1);
  if (!m_look) {
    World present = SaveWorld(lock);
    if (present == nullptr) return;
    m_look = Look{0, std::move(present)};
    m_replica.copies.BeginLook();
    KeyedMachines::SetSuspended(true);
  }
  m_look->frame = snapshot->Frame();
  m_pacer.Show(snapshot->past.clocks);
  m_pacer.Publish(0);
  const std::shared_ptr<const RewindHooks> hooks = m_hooks;
  m_replica.copies.SetInLookHook(true);
  CallGame(lock, Hook::Look, [&] { hooks->restore(snapshot->world.get()); });
  m_replica.copies.SetInLookHook(false);
}

void Rewinder::EndLook() {
  m_wanted.reset();
  if (!m_look) return;
  m_discarded.push_back(std::move(m_look->present));
  m_look.reset();
  m_pacer.Show(std::nullopt);
  m_replica.copies.EndLook();
  KeyedMachines::SetSuspended(false);
}

void Rewinder::AbandonLook() {
  const bool was_looking = m_look.has_value();
  EndLook();
  if (was_looking) m_pacer.Publish(0);
}

}  // namespace statescope::detail
