// The machines of the C API and of Observe have no object to hold their handle, so this table holds it for them. The
// game names such a "keyed" machine by a kind and an id, and finding it takes no lock.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <statescope/detail/handle.hpp>
#include <string_view>
#include <vector>

#include "storage/event.hpp"

namespace statescope::detail {

class LiveReplica;

struct KindAndId {
  bool operator<(const KindAndId& other) const { return kind != other.kind ? kind < other.kind : id < other.id; }

  std::uint32_t kind = 0;
  std::uint64_t id = 0;
};

// What it takes to make a machine again, if a rewind reaches its life after History has forgotten it.
struct KeyedOrigin {
  std::uint64_t frame = kLastFrame;
  TypeId type = 0;
};

struct KeyedMachine {
  Handle handle;
  std::optional<std::uint64_t> state;  // A hash of the last state that it was in.
  std::uint32_t loads_seen = 0;
  std::uint32_t resimulation_seen = 0;
  // Notes when it last reported that it is still running.
  std::uint16_t beat = 0;
  bool is_polled = false;
  KeyedOrigin origin{};
};

// Gives one thread sole use of one machine, and waits if another thread has it. Never construct one while holding the
// lock.
class KeyedUse {
 public:
  // The result converts to false if there is no such machine. That can also happen while another thread changes the
  // table.
  explicit KeyedUse(KindAndId name);
  KeyedUse(const KeyedUse&) = delete;
  KeyedUse& operator=(const KeyedUse&) = delete;
  ~KeyedUse() {
    if (m_held != nullptr) m_held->store(nullptr, std::memory_order_release);
  }

  explicit operator bool() const { return m_machine != nullptr; }
  KeyedMachine& operator*() const { return *m_machine; }
  KeyedMachine* operator->() const { return m_machine; }

 private:
  // The slot's `user` field if this object must release it, and null in a nested use.
  std::atomic<const void*>* m_held = nullptr;
  KeyedMachine* m_machine = nullptr;
};

// A session's machines. The process has one table, which holds those of the current session. Call these under the lock.
class KeyedMachines {
 public:
  using Saved = std::vector<std::pair<KindAndId, KeyedMachine>>;
  struct Ended {
    Stamp stamp;  // The stamp for its next record.
    std::uint64_t frame;
    std::uint32_t resimulation;
    KeyedOrigin origin{};
  };

  // These count loads and number resimulations, and need no lock. Resimulation() is 0 outside a resimulation.
  static std::uint32_t Loads() { return s_loads.load(std::memory_order_relaxed); }
  static std::uint32_t Resimulation() { return s_resimulation.load(std::memory_order_relaxed); }
  // `last_frame` is the last in which a state that is entered may still be the loaded one.
  static void MarkLoaded(std::uint64_t last_frame);
  static bool IsLoading(std::uint64_t frame) { return frame <= s_loading_until.load(std::memory_order_relaxed); }
  static void SetResimulating(bool on);
  // While the game shows a past frame, what it reports of these machines is not recorded. Neither function needs the
  // lock.
  static void SetSuspended(bool on);
  static bool IsSuspended() { return s_is_suspended.load(std::memory_order_relaxed); }

  static bool Has(KindAndId name);
  // Returns the ids in the order in which their machines were made.
  static std::vector<std::uint64_t> IdsOf(std::uint32_t kind);
  // Gives History a machine of that name. Add() then puts it in this table.
  static void Create(LiveReplica& replica, KindAndId name, MachineKey key, TypeId type, std::string_view label);
  static void Add(KindAndId name, Stamp stamp, bool is_loaded, KeyedOrigin origin);
  // The caller must hold a KeyedUse of the machine.
  void End(KindAndId name, Ended ended);
  // Returns null unless the machine ended in the frames that a resimulation can reach.
  const Ended* LastEnd(KindAndId name) const;

  // Keeps the ends that a rewind may have to undo, given that it can reach any frame from this one on.
  void KeepEndsFrom(std::optional<std::uint64_t> frame);
  // Puts the table back as it was at the end of that frame, as part of the rollback that is under way.
  void GoBack(LiveReplica& replica, std::uint64_t frame);

  static Saved Save();
  void Restore(const Saved& saved);
  void Deactivate();
  void Activate();
  // Call this in a forked child. It releases the machines that other threads were using, since the child has no such
  // threads.
  static void AfterFork();

  std::optional<std::uint64_t> copy_loaded_in;  // The frame of the last load, if that was given a time.
  bool has_ended_any = false;                   // Whether a machine has ended since one was last made.

 private:
  static inline std::atomic<std::uint32_t> s_loads{0};
  static inline std::atomic<std::uint64_t> s_loading_until{0};
  static inline std::atomic<std::uint32_t> s_resimulation{0};
  static inline std::atomic<bool> s_is_suspended{false};

  Saved m_while_inactive;
  bool m_is_active = true;
  std::map<KindAndId, Ended> m_ended;
  std::size_t m_most_live = 0;
  std::optional<std::uint64_t> m_rewind_reach;
  std::deque<std::pair<KindAndId, Ended>> m_ends_in_reach;
};

}  // namespace statescope::detail
