// Games copy objects that hold machines: to save, to load, to spawn from a prototype, or because a vector grows. This
// class decides whether such a copy is the same machine or a new one, and writes the answer as records, so that no
// reader of History has to guess.
//
// A copy carries its machine's key, and History knows nothing of it until it acts. Then there is one rule. The copy
// continues the machine if, by the end of the next frame, the object that held the machine (its "holder") is gone or
// overwritten, and has not acted since. Otherwise the copy is a new machine. While that is undecided (a Contest), the
// copy records as a new machine, which the old one absorbs if the holder goes in time.
//
// A machine does not end if its holder is destroyed in the frame in which it was copied. That copy becomes its "heir",
// and the machine lasts as long as the heir does. A "look" is the showing of a past frame, as controls/rewinder.hpp
// describes. Everything here runs under the lock.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <set>
#include <statescope/frame.hpp>
#include <unordered_map>
#include <vector>

#include "history/machine_log.hpp"
#include "indexing/record.hpp"

namespace statescope::detail {

class LiveReplica;

// Reserves `count` keys that are never given out again, and returns the first. Returns Null once keys have run out.
MachineKey NewKeys(std::uint64_t count = 1);

class Copies {
 public:
  explicit Copies(LiveReplica& replica) : m_replica(replica) {}

  // Whether every destroyed object must call End, and cannot just write its end to the ring. It needs no lock.
  static bool MustHearOfEnds() { return s_hears_of_ends.load(std::memory_order_relaxed); }

  // The machine that an object holds, or was copied from. It may have ended. Null if History does not have it.
  MachineLog* MachineOf(Stamp stamp);
  // If this machine is a copy that may still turn out to continue another, returns the other. Otherwise returns this
  // one.
  const MachineLog& OriginIfUndecided(const MachineLog& machine) const;

  // Call this when a copy of the machine first acts. Returns the stamp that the copy is to hold, or 0 if it can have
  // none.
  Stamp Claim(Stamp copy, MachineLog& machine);
  // Call this when a holder or an heir is destroyed or overwritten.
  void End(Stamp stamp);
  // Call this for a copy that is made while a world is being put back. The copy is taken to be part of that world, and
  // `stance` gives its current and next states.
  void Offer(Stamp copy, Stamp source, Stance stance);

  void SetRestoring(Restoring restoring);
  void FrameStarted();
  // Call when this session becomes the current one.
  void Publish() const;

  // Call this when a record has a key that no machine has. If it comes from a Displaced object, that object was still
  // in use after all, and becomes a new machine.
  void AdoptDisplaced(MachineKey key);
  // In a record that links to another machine, replaces any key that the machine has had with its id.
  void ResolveLink(RingSlot* slot) const;

  // What is kept of a machine that History does not have, in case a copy of it acts later. Such a machine was made
  // during a look, or was forgotten when the game went back.
  struct Absent {
    TypeId type;
    std::string name;
    TypeId given_type = 0;
  };
  Absent* FindAbsent(MachineKey key);
  // Notes a machine that is made during a look, and keeps it out of History for now. Returns its stamp, which is that
  // of a copy.
  Stamp Defer(MachineKey key, TypeId type, std::string_view name);

  // While the world is that of a past frame, the machines that the hooks have touched record nothing.
  void BeginLook();
  bool IsLooking() const { return m_look.has_value(); }
  void SetInLookHook(bool on);
  bool IsInShownWorld(const MachineLog& machine);
  // Ends the machines whose objects the look destroyed, and has the others join any rollback that is under way.
  void EndLook();

 private:
  // A copy that acted while an object still held its machine.
  struct Contest {
    MachineKey copy;
    std::uint32_t sequence;  // The holder's count of records, to tell whether it has acted since.
    std::uint64_t frame;
  };

  // Kept for a machine that copies have taken over. Each such copy had a key of its own, which a save or a link may
  // still hold. Those keys come from blocks that double in size, so that a few KeyBlocks can map them all to the
  // machine.
  struct Succession {
    std::uint64_t next_key = 0;
    std::uint64_t end_key = 0;
    std::uint64_t block_size = 0;
    std::uint64_t last_frame = 0;
    std::uint64_t in_a_row = 0;
  };

  struct KeyBlock {
    std::uint64_t end;
    MachineId machine;
  };

  // The former holder of a double-buffered machine, which a copy has taken over without a Contest.
  struct Displaced {
    MachineId machine;
    std::uint32_t sequence;
    Stance stance;
  };

  struct Offered {
    Stamp copy;
    Stance stance;
  };

  // A copy that became a new machine in this frame or the last.
  struct Spawned {
    MachineId source;
    MachineId id;
    std::uint64_t frame;
  };

  struct Look {
    bool is_in_hook = false;
    std::set<MachineKey> touched;
    std::set<MachineKey> destroyed;
  };

  MachineId IdOf(MachineKey key) const;
  MachineKey KeyForCopyOf(const MachineLog& machine);
  void ForgetDroppedMachines();
  bool IsDoubleBuffered(const MachineLog& machine) const;
  // Notes that a copy, which first acted in `frame`, has taken the machine over.
  void NoteSuccession(MachineId machine, MachineKey key, std::uint64_t frame);
  void RememberAbsent(MachineKey key, Absent absent);
  bool AwaitMovedSave(MachineLog& machine);
  void FinishRestoring();
  bool SettleContest(const MachineLog& machine);
  bool PassToHeir(MachineLog& machine, MachineKey key, bool had_heir);
  bool SetHeir(MachineLog& machine, Stamp heir, Holder holder);
  void Hold(const MachineLog& machine, MachineKey key, Holder holder);
  void CommitOutOfTurn(const MachineLog& machine, Record record);
  Stamp Spawn(Stamp copy, const MachineLog& source, MachineKey key);
  void PairWithParent(std::uint32_t serial, const Spawned& spawned);

  static inline std::atomic<bool> s_hears_of_ends{false};

  LiveReplica& m_replica;
  std::uint64_t m_frames = 0;  // Counts frames, including those that were run again.
  Restoring m_restoring = Restoring::Nothing;
  std::unordered_map<MachineKey, Contest> m_contests;   // By the holder's key.
  std::unordered_map<MachineKey, MachineKey> m_rivals;  // Maps the copy's key in each Contest to the holder's key.
  std::unordered_map<MachineId, Succession> m_successions;
  std::map<std::uint64_t, KeyBlock> m_key_blocks;  // By their first key.
  std::size_t m_blocks_when_tidied = 0;
  std::unordered_map<MachineKey, Displaced> m_displaced;
  std::map<MachineId, Offered> m_offers;
  // Ordered by the counter in the copy's stamp, so copies that were made together are neighbours.
  std::multimap<std::uint32_t, Spawned> m_spawned;
  std::optional<Look> m_look;
  std::map<MachineKey, Absent> m_absent;
  std::vector<MachineId> m_awaiting_moved_save;
};

}  // namespace statescope::detail
