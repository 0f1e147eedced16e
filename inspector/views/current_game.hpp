// The game that the overlay is compiled into. This is the overlay's only way to the session, the controls and saving.
//
// A CurrentGame exists only while the session's lock is held, so no other thread changes History while a panel reads
// it. Nothing that it returns by reference or pointer may be kept after that.
#pragma once

#include <functional>
#include <statescope/capture.hpp>
#include <statescope/machine.hpp>

#include "commands/command.hpp"
#include "commands/control_state.hpp"
#include "history/history.hpp"

namespace statescope::detail {

class LockedSession;

class CurrentGame {
 public:
  // Takes the lock, calls `use`, and releases the lock.
  static void With(const std::function<void(CurrentGame&)>& use);

  // Identifies the session. The number changes with each new Context.
  std::uint64_t Serial() const;

  // Returns History with everything that the game has recorded up to now.
  const History& UpToDateHistory();

  // The machine behind one of the game's objects, and its state. It also works while the game shows a past frame.
  struct Sighted {
    const History& history;
    const MachineLog* machine;  // Null if History has no such machine.
    StateId state;
  };
  Sighted Find(const Machine& machine);

  ControlState StateOfControls() const;
  void Run(const Command& command);
  void AddBreakpoint(const Breakpoint& breakpoint);
  // Returns those that the user set in the overlay, without those of the game's code or of a tool.
  std::vector<Breakpoint> OverlayBreakpoints() const;

  // Saves a capture in the working folder under a new name, which the result's message gives.
  Result Save(const Bookmark& bookmark);

  // A pause that the overlay began ends once the overlay is no longer drawn. These three tell the game whether it still
  // is. The static ones need no lock.
  void OverlayWasDrawn();
  static void UiFramePassed();
  static void UiWasDestroyed();

 private:
  explicit CurrentGame(LockedSession& session) : m_session(session) {}

  LockedSession& m_session;
};

}  // namespace statescope::detail
