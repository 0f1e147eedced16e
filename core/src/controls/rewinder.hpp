// Keeps snapshots of the game's world, and puts one back. A rewind does so for good. A "look" does so only to show a
// past frame, and saves the present first so that it can return there.
//
// A snapshot holds the world and the clocks, and nothing of History. A rewind runs the restore hook inside a rollback,
// so History goes back in the one way that indexing/going_back.hpp describes. A look leaves History alone, and its way
// back to the present is a rollback of no frames.
#pragma once

#include <deque>
#include <mutex>
#include <statescope/rewind.hpp>

#include "controls/pacer.hpp"
#include "recording/keyed_machines.hpp"
#include "recording/live_replica.hpp"

namespace statescope::detail {

using Lock = std::unique_lock<std::recursive_mutex>;

// Which of the game's hooks this thread is in.
enum class Hook : std::uint8_t { None, Save, Look, Restore };
inline Hook& HookOnThisThread() {
  static thread_local Hook hook = Hook::None;
  return hook;
}

class Rewinder {
 public:
  Rewinder(LiveReplica& replica, Pacer& pacer, KeyedMachines& keyed)
      : m_replica(replica), m_pacer(pacer), m_keyed(keyed) {}

  // The functions that are given the lock release it while the game's code runs.
  void SetHooks(std::shared_ptr<const RewindHooks> hooks, RewindOptions options, Lock& lock);
  void TakeSnapshot(Lock& lock);
  void Rewind(Lock& lock);
  // Call this when a resimulation stops short at that frame, since the snapshots from there on show what no longer
  // happened.
  void DropSnapshotsFrom(std::uint64_t frame);

  bool IsEnabled() const { return m_hooks != nullptr; }
  // Returns the frame that a rewind to the end of `frame` would reach, which is the latest one up to there with a
  // snapshot.
  std::optional<std::uint64_t> Landing(std::uint64_t frame) const;
  bool Ask(std::uint64_t frame);
  void Cancel() { m_target = m_wanted = std::nullopt; }
  std::optional<std::uint64_t> Target() const { return m_target; }

  // Each returns a frame that has a snapshot, or no value for the present.
  std::optional<std::uint64_t> NearestToLookAt(std::uint64_t frame) const;
  std::optional<std::uint64_t> NextAfter(std::uint64_t frame) const;
  void AskToLookAt(std::optional<std::uint64_t> frame) { m_wanted = frame; }
  std::optional<std::uint64_t> Wanted() const { return m_wanted; }
  std::optional<std::uint64_t> Shown() const { return m_look ? std::optional(m_look->frame) : std::nullopt; }
  void MoveLook(Lock& lock);
  // Ends a look without restoring the present. The game goes on with the world as it is.
  void AbandonLook();

  bool NeedsBeginFrame() const { return m_target || m_wanted != Shown(); }

  std::size_t Count() const { return m_snapshots.size(); }
  std::optional<std::uint64_t> OldestFrame() const;
  double SnapshotSeconds() const { return m_snapshot_seconds; }

 private:
  using World = std::shared_ptr<const void>;

  struct Snapshot {
    std::uint64_t Frame() const { return past.clocks.frame; }

    Pacer::Past past;
    World world;
  };
  using Snapshots = std::deque<std::shared_ptr<const Snapshot>>;

  struct Look {
    std::uint64_t frame;
    World present;
  };

  Snapshots::const_iterator FirstAfter(std::uint64_t frame) const;
  // Calls the game with our lock released. Its code may take its own locks, and another thread may hold those while it
  // waits for ours.
  void CallGame(Lock& lock, Hook hook, const std::function<void()>& call);
  // Returns null if the game changed its hooks during the save.
  World SaveWorld(Lock& lock);
  void RestoreWorld(const World& world, std::uint64_t frame, Lock& lock);
  void EndLook();

  LiveReplica& m_replica;
  Pacer& m_pacer;
  KeyedMachines& m_keyed;
  std::shared_ptr<const RewindHooks> m_hooks;
  RewindOptions m_options;
  Snapshots m_snapshots;
  std::optional<std::uint64_t> m_target;
  std::optional<std::uint64_t> m_wanted;
  std::optional<Look> m_look;
  // Worlds and hooks that are no longer needed. Their destructors are the game's code, so they run in the next
  // CallGame.
  std::vector<std::shared_ptr<const void>> m_discarded;
  double m_snapshot_seconds = 0;
};

}  // namespace statescope::detail
