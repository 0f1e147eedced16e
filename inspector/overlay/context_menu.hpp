#pragma once

#include "overlay/machines_panel.hpp"

namespace statescope::detail {

// What a right-click on a machine, a group, a state, an edge, a watch or a condition offers.
class ContextMenu {
 public:
  void Draw(Subject& subject, Selection& selection, MachinesPanel& machines);

 private:
  void ReadWatch(const History& history, Moment cursor);
  void ReadStays(const History& history);
  std::vector<Breakpoint> WatchConditions() const;
  void DrawBreakEntries(Subject& subject, const MachineLog& machine);
  void DrawStayEntries(Subject& subject, const MachineLog& machine);
  void DrawStateEntries(Subject& subject, const MachineLog& machine) const;
  void DrawPlaceEntries(const Subject& subject, Selection& selection) const;
  void DrawMachineEntries(Subject& subject, const MachineLog* machine, MachinesPanel& machines) const;

  MenuTarget m_target;
  ValueKind m_watch_kind = ValueKind::Real;
  std::string m_value;  // The watch's value at the cursor, until the user types another.
  std::string m_under;  // This and m_over are the limits, in frames, offered for a breakpoint on a stay.
  std::string m_over;
};

}  // namespace statescope::detail
