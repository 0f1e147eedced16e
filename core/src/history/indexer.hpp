// Turns records into History. It trusts none of them, since they may come from a file.
#pragma once

#include <algorithm>

#include "history/copies.hpp"
#include "history/problem_finder.hpp"
#include "history/record_view.hpp"

namespace statescope::detail {

class Indexer {
 public:
  explicit Indexer(History& history);

  void Apply(const RecordView& record);

  // A counted record of this machine.
  void Apply(MachineLog& machine, const RecordView& record);

  // The same for the two records of a plain transition, from this process and in their turn. False for any other.
  STATESCOPE_INLINE bool ApplyPlain(MachineLog& machine, std::uint64_t payload) {
    Status& status = machine.status;
    if (payload == Payload(RecordKind::Enter) && status.next) {
      Serve(machine, status.next.forced ? EventKind::Forced : EventKind::Entered);
    } else if ((payload & ~Payload({}, 0xFFFF)) == Payload(RecordKind::Request) && !status.next &&
               problems.listener == nullptr) {
      status.next.at = m_history.Now();
      status.next.site = ValidSite(static_cast<SiteId>(payload >> 8));
    } else {
      return false;
    }
    status.sequence = (status.sequence + 1) & kSequenceMask;
    return true;
  }

  void SetListener(Listener* listener) { problems.listener = listener; }

  ProblemFinder problems;
  Copies copies;

 private:
  SiteId SiteIn(const RecordView& record) const { return ValidSite(static_cast<SiteId>(record.Argument())); }
  SiteId ValidSite(SiteId site) const { return site < m_history.names.Sites().size() ? site : Names::kOverflow; }

  STATESCOPE_INLINE void Serve(MachineLog& machine, EventKind kind) {
    if (machine.status.wait_reported) problems.WaitEnded(machine, true);
    Enter(machine, machine.status.next, kind);
    machine.status.next = {};
  }

  STATESCOPE_INLINE void Enter(MachineLog& machine, const Request& request, EventKind kind) {
    Status& status = machine.status;
    const Moment now = m_history.Tick();
    if (STATESCOPE_RARELY(FrameOf(request.at) == FrameOf(m_history.loaded_at)))
      kind = KindAfterLoad(status, request, kind);
    if (problems.listener != nullptr)
      problems.listener->Entering(machine, m_history.names.StateAt(request.site), request.announced);
    if (kind <= EventKind::Sampled && status.current != 0 && !machine.muted) {
      problems.Leaving(machine, request.site);
    } else {
      status.quick_changes = 0;
    }

    m_history.SetCurrent(machine, request.site);
    status.entered = now;
    status.frozen_frames = 0;
    status.stay_reported = false;
    if (STATESCOPE_RARELY(machine.muted)) return m_history.store.texts.Release(request.reason);
    const auto lead = static_cast<std::uint16_t>(std::min<std::uint64_t>(FrameOf(now) - FrameOf(request.at), 0xFFFF));
    m_history.store.Push(machine.visits, Event::Of(now, kind, request.site, request.reason, lead));
  }

  EventKind KindAfterLoad(const Status& status, const Request& request, EventKind kind) const;

  void Ask(MachineLog& machine, const RecordView& record);
  void Withdraw(MachineLog& machine, EventKind why, SiteId by);
  void Set(MachineLog& machine, const RecordView& record);
  void Watch(MachineLog& machine, const RecordView& record);
  void SetParent(MachineLog& machine, std::uint64_t parent_key);
  void End(MachineLog& machine);
  void AddMark(MachineLog& machine, EventKind kind, SiteId site, TextId text, SiteId by = 0);

  void StartFrame(const RecordView& record);
  void Define(const RecordView& record);
  void Create(const RecordView& record);
  void Place(MachineLog& machine, const RecordView& record);
  void Act(MachineLog& machine, EventKind action);

  History& m_history;
  std::vector<MachineId> m_frozen;
};

}  // namespace statescope::detail
