// The indexer turns records into History, one at a time and in order. It runs on the game's thread, so it only stores
// facts and applies the few rules for problems. Anything that needs a guess is left to analysis/.
//
// The same records always give the same History, whether they come from the game's ring, a file or a socket. That is
// why a crash file and an attached tool show what the game's own overlay shows. So the indexer reads no clock and no
// setting of this process, and it trusts no record, since a file may be damaged.
#pragma once

#include <array>
#include <set>
#include <unordered_map>

#include "base/strings.hpp"
#include "history/reason.hpp"
#include "history/retype.hpp"
#include "indexing/going_back.hpp"
#include "indexing/problem_finder.hpp"
#include "indexing/record.hpp"

namespace statescope::detail {

class Indexer {
 public:
  explicit Indexer(History& history) : problems(history), going_back(history, problems), m_history(history) {}

  // Call once History has been filled from a checkpoint.
  void Resume();

  void Apply(const Record& record);

  // For a record that the machine wrote itself.
  void Apply(MachineLog& machine, const Record& record);

  // Applies a watch or a position. Returns the head to log the record with, or 0 if it need not be logged.
  std::uint32_t ApplyValue(MachineLog& machine, const Record& record);

  // The fast path for this process's own ring. It applies records while they are of the common kinds and in sequence,
  // and returns the first that is not, which the caller must give to Apply().
  const RingSlot* ApplyRun(const RingSlot* slot, const RingSlot* end);

  STATESCOPE_INLINE SiteId SiteIn(const Record& record) const {
    return ValidSite(static_cast<SiteId>(record.Argument()));
  }

  void SetListener(Listener* listener) { problems.listener = listener; }

  ProblemFinder problems;
  GoingBack going_back;
  // Set while there is a log. ApplyRun() then stops at a position that changes nothing, so the caller can leave it out.
  bool is_logged = false;

 private:
  struct Entry {
    bool is_managed;
    bool after_one_update;  // The stay that ends had just one Update.
  };

  STATESCOPE_INLINE bool IsManaged(const MachineLog& machine) const {
    return m_history.names.Types()[machine.type].IsManaged();
  }
  STATESCOPE_INLINE SiteId ValidSite(SiteId site) const {
    return site < m_history.names.Sites().size() ? site : Names::kOverflow;
  }

  // Translates a site into the machine's own type. That changes it only if SetName has given the machine a type.
  STATESCOPE_INLINE SiteId OwnSite(const MachineLog& machine, SiteId site) {
    return STATESCOPE_RARELY(IsForeign(m_history.names, site, machine.type)) ? TwinOf(site, machine.type) : site;
  }
  SiteId TwinOf(SiteId site, TypeId type);

  // Requests and entries: indexer_transitions.cpp.
  bool ApplyChange(MachineLog& machine, const Record& record);
  void Ask(MachineLog& machine, const Record& record);
  void Serve(MachineLog& machine, const Record& record);
  void Set(MachineLog& machine, const Record& record);
  void Enter(MachineLog& machine, const Request& request, EventKind kind, Entry entry);
  void NotePulse(MachineLog& machine, std::uint32_t updates);
  TextId KeepReason(SiteId site, std::string_view reason);
  bool IsHeeded(StateId from, StateId to) const;
  // These rare cases are not inlined, which keeps the loop of ApplyRun() small. They take the record by value, so that
  // the loop can keep its own in registers.
  STATESCOPE_OUT_OF_LINE bool MakeWayForRequest(MachineLog& machine, Record record, SiteId site);
  STATESCOPE_OUT_OF_LINE bool ServesRequestForAnother(MachineLog& machine, Record record, SiteId site);
  STATESCOPE_OUT_OF_LINE void RestoreCancelledRequest(MachineLog& machine, StateId state);
  STATESCOPE_OUT_OF_LINE void Leave(MachineLog& machine, Record record);
  STATESCOPE_OUT_OF_LINE void NoteRest(MachineLog& machine);
  void EnterUnasked(MachineLog& machine, const Request& request, EventKind kind);
  void NoteRunning(MachineLog& machine, std::uint32_t updates);
  void Withdraw(MachineLog& machine, EventKind why, SiteId by);

  // A machine's other records: indexer_machine_records.cpp and indexer_causes.cpp.
  void ApplyOther(MachineLog& machine, const Record& record);
  void SetName(MachineLog& machine, std::string_view name, std::uint32_t type);
  void SetParent(MachineLog& machine, MachineKey parent_key);
  void RememberName(MachineLog& machine);
  void End(MachineLog& machine);
  void AddMark(MachineLog& machine, EventKind kind, SiteId site, TextId text, SiteId by = 0);

  std::uint32_t ApplyWatch(MachineLog& machine, const Record& record);
  bool ApplyPosition(MachineLog& machine, Record record);
  void AddCheck(MachineLog& machine, Record record);
  void CloseCondition(const Record& record);
  MachineId LinkedId(MachineKey key) const;
  std::string LinkedLabel(MachineKey key, std::string_view fallback) const;
  void AddLinkedNote(MachineLog& machine, const Record& record);
  void NoteUpdate(MachineLog& machine);

  // The records that are written under the lock: indexer_run_records.cpp.
  void StartFrame(const Record& record);
  void Define(const Record& record);
  void Create(const Record& record);
  void Place(MachineLog& machine, const Record& record);

  void Act(MachineLog& machine, EventKind action);
  void AddAfterword(const Record& record);
  void AddPicturePart(const Record& record);

  // Copies: indexer_copies.cpp.
  STATESCOPE_INLINE bool IsRestored(const MachineLog& machine) const {
    return machine.status.has_gone_back && going_back.IsRestoring();
  }
  void Spawn(const Record& record);
  void Hold(const Record& record);
  void Revive(MachineLog& machine);
  void Absorb(const Record& record);
  void Stand(MachineLog& machine, const Record& record);
  void Jump(MachineLog& machine, SiteId site);
  void Rediscover(MachineLog& machine, const Request& request);
  Request RequestLike(const MachineLog& machine, SiteId site) const;

  History& m_history;
  std::set<MachineId> m_frozen;
  std::array<TextId, 1024> m_last_reasons{};
  std::unordered_map<std::uint32_t, SiteId> m_twins;  // Caches TwinOf(), until a state is renamed.
  std::uint64_t m_renames_seen = 0;
  std::string m_picture;  // The parts of the next picture that have arrived so far.
};

}  // namespace statescope::detail
