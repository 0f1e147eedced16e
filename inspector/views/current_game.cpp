#include "views/current_game.hpp"

#include "api/session.hpp"
#include "captures/save.hpp"
#include "controls/overlay_watch.hpp"

namespace statescope::detail {

void CurrentGame::With(const std::function<void(CurrentGame&)>& use) {
  LockedSession session;
  CurrentGame game(session);
  use(game);
}

std::uint64_t CurrentGame::Serial() const { return m_session->serial; }

const History& CurrentGame::UpToDateHistory() { return m_session.DrainedHistory(); }

CurrentGame::Sighted CurrentGame::Find(const Machine& machine) {
  const LockedSession::Seen seen = m_session.See(StampOf(machine));
  return {m_session->replica.history, seen.machine, seen.state};
}

ControlState CurrentGame::StateOfControls() const { return m_session->controls.State(); }

void CurrentGame::Run(const Command& command) { m_session->controls.Run(command, Origin::Overlay); }

void CurrentGame::AddBreakpoint(const Breakpoint& breakpoint) { m_session->controls.AddBreakpoint(breakpoint); }

std::vector<Breakpoint> CurrentGame::OverlayBreakpoints() const {
  std::vector<Breakpoint> own;
  for (const Breakpoint& breakpoint : m_session->controls.breakpoints.List()) {
    if (breakpoint.origin == Origin::Overlay) own.push_back(breakpoint);
  }
  return own;
}

Result CurrentGame::Save(const Bookmark& bookmark) {
  return SaveUnderNewName(m_session.CheckedHistory(), Ending::Saved, bookmark);
}

void CurrentGame::OverlayWasDrawn() { m_session->controls.overlay.Drawn(); }

void CurrentGame::UiFramePassed() { OverlayWatch::UiFramesPassed(1); }

void CurrentGame::UiWasDestroyed() { OverlayWatch::UiFramesPassed(OverlayWatch::kFramesUntilGone + 1); }

}  // namespace statescope::detail
