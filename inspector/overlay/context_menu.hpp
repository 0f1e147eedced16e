#pragma once

#include "overlay/machines_panel.hpp"

namespace statescope::detail {

// What a right-click on a machine, a group, a state, an edge or a watch offers.
class ContextMenu {
 public:
  void Draw(Subject& subject, Selection& selection, MachinesPanel& machines);

 private:
  void DrawBreakEntries(Subject& subject, const MachineLog& machine);
  void DrawStateEntries(Subject& subject, const MachineLog& machine) const;
  void DrawMachineEntries(Subject& subject, const MachineLog* machine, MachinesPanel& machines) const;

  MenuTarget m_target;
};

}  // namespace statescope::detail
