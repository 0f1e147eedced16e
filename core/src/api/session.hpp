// This folder implements the public API. Each function locks the current session and passes the call on to the
// subsystem that does the work.
//
// A session is everything that belongs to one run: its History, its controls, and what is known of the game's states.
// There is a default session, and each Context puts a new one in front of it. One recursive lock guards them all. The
// fast paths of Update and Goto do not take it. It is released while the game's callbacks run, since those may wait for
// a thread that is waiting for us.
#pragma once

#include <optional>

#include "controls/controls.hpp"

namespace statescope::detail {

struct Session {
  Session(const Budgets& budgets, Session* replaced);

  std::uint64_t serial;  // Tells sessions apart even where one reuses another's address.
  Session* outer;
  bool is_default = false;  // No Context made it.
  bool lost_file_to_parent = false;
  std::uint8_t picture_faults_told = 0;             // Has a bit for each kind of fault that was warned of.
  std::optional<std::uint64_t> picture_offered_in;  // The frame of the last RecordPicture, even one that was refused.
  std::uint64_t problems_pictured = 0;              // The number of problems when the last picture was taken.
  // The file that this session gave up to another, and records to again if it runs a frame.
  std::string path_to_resume;
  std::vector<MachineKey> adopted;  // Keys of machines that outer sessions made.
  LiveReplica replica;
  Resolver resolver{replica};
  KeyedMachines keyed;
  Controls controls{replica, resolver, keyed};
};

// Holds the lock, and gives access to the current session. When the outermost one ends, it calls the game's OnPause if
// the pause has changed.
class LockedSession {
 public:
  LockedSession();
  LockedSession(const LockedSession&) = delete;
  LockedSession& operator=(const LockedSession&) = delete;
  ~LockedSession();

  Session* operator->() const { return m_session; }
  Session& operator*() const { return *m_session; }
  Lock& HeldLock() { return m_lock; }

  // Returns History, after indexing every record that has been written so far.
  const History& DrainedHistory();
  // Like DrainedHistory, and also checks every machine for being stuck or never served.
  const History& CheckedHistory();

  // An object's machine and its state. While the game shows a past frame, the state is that of the frame shown.
  struct Seen {
    const MachineLog* machine;
    StateId state;
  };
  Seen See(Stamp stamp);

 private:
  Lock m_lock;
  Session* m_session;
};

// Takes the same lock without creating a session.
Lock LockRuntime();

}  // namespace statescope::detail
