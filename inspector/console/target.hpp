// The one game that a console debugs. Target waits for the game, and prints what happens to it.
#pragma once

#include <functional>

#include "attach/child.hpp"
#include "attach/hub.hpp"
#include "attach/listening.hpp"

namespace statescope::detail {

class Target {
 public:
  Target(const std::optional<std::string>& address, const std::vector<std::string>& command);
  Target(const Target&) = delete;
  Target& operator=(const Target&) = delete;
  ~Target();

  // Waits briefly for messages, handles them, and prints any news. Returns whether it printed.
  bool Serve();
  // Waits until a game that the console started is paused before its first frame. Throws if it never will be.
  void AwaitStart(bool is_patient);

  // These return the latest run, and wait for one if need be. They throw if there is none to use.
  RemoteGame& Game();
  RemoteGame& LiveGame();
  // Returns the latest run without waiting, or null.
  const RemoteGame* Latest() const { return m_game.get(); }
  void Ask(const Command& command) { m_hub.Ask(LiveGame(), command); }
  // Waits until the game has carried out every command, or has ended.
  void AwaitObedience();
  // Waits until the game has stopped or ended. Ctrl-C pauses it.
  void AwaitStop();
  // Pauses a running game after Ctrl-C.
  void Interrupt();

  // Whether any run has crashed, or was lost in a way that may be a crash.
  bool AwaitWhetherCrashed();

  // "Paused at frame 12 by a breakpoint: ..."
  std::string Describe() const;

 private:
  using Clock = Hub::Clock;
  enum class Phase { None, Running, Silent, Stopped, Ended };

  Phase PhaseNow();
  bool AwaitsExitStatus();
  bool Tell(Phase phase);
  void Await(const std::function<bool()>& is_done);

  Listening m_listening;
  // This is declared before the hub, so that the hub releases a paused game before ~Child waits for it.
  std::optional<Child> m_child;
  Hub m_hub;
  std::string m_command;
  std::shared_ptr<RemoteGame> m_game;
  Phase m_phase = Phase::None;
  std::uint64_t m_told_frame = 0;
  std::optional<Clock::time_point> m_stopped_since;
  std::optional<Clock::time_point> m_ended_at;  // When the connection of this run was first found closed.
  bool m_has_told_outcome = false;
  bool m_has_earlier_run_crashed = false;
};

}  // namespace statescope::detail
