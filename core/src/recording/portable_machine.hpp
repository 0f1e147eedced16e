#pragma once

#include "recording/live_replica.hpp"

namespace statescope::detail {

// Carries a live machine into the History of another Context. It holds names and not ids, since each History has ids of
// its own.
class PortableMachine {
 public:
  PortableMachine(const LiveReplica& replica, const MachineLog& machine);

  void EnterInto(LiveReplica& replica) const;

 private:
  struct Place {
    std::string state;
    std::string file;
    int line = 0;
  };
  static Place PlaceOf(const Names& names, SiteId site);

  MachineKey m_key;
  std::uint32_t m_sequence;
  Holder m_holder;
  std::string m_name;
  std::uint32_t m_number;
  std::string m_reason;
  Form m_form;
  std::string m_type_identity;
  std::string m_type_name;
  Place m_current;
  Place m_next;
};

}  // namespace statescope::detail
