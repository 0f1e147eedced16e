// Lets a finished run be shown as it was in its last frame.
#pragma once

#include "history/history.hpp"

namespace statescope::detail {

// As a game exits, destructors end its machines, which leaves nothing to look at. This brings back those that ended
// after the last frame began. It is only for showing a run that is over: nothing more may be recorded into it.
inline void UndoExit(History& history) {
  history.machines.All().ForEach([&](MachineLog& machine) {
    if (!machine.IsLive() && FrameOf(machine.ended) == history.Frame() && !machine.WasReplaced())
      history.Start(machine, machine.status);
  });
}

}  // namespace statescope::detail
