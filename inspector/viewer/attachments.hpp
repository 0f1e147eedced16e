// The viewer's games: those that call it, and the one that it starts.
#pragma once

#include <list>

#include "attach/child.hpp"
#include "attach/listening.hpp"
#include "viewer/game_view.hpp"

namespace statescope::detail {

class Attachments {
 public:
  // Throws if it cannot listen, or cannot start the game.
  Attachments(const std::optional<std::string>& address, std::vector<std::string> command);
  Attachments(const Attachments&) = delete;
  Attachments& operator=(const Attachments&) = delete;
  ~Attachments();

  // Handles the messages that have arrived. Returns the view of a run that has just attached, or null.
  GameView* Serve();
  Hub& TheHub() { return m_hub; }
  // Returns the games that a command can reach.
  std::vector<RemoteGame*> Steerable() const;
  bool CanStartAgain() { return m_child && m_child->Outcome(); }
  void StartAgain();

  // Draws what the window shows while no game has attached.
  void DrawWaiting();
  // Why the game that was started will never attach. Empty while it may.
  std::string WhyNeverAttached();

  std::list<GameView> views;
  // The variables that attach another game. Empty if only the started game is expected.
  std::string settings_for_others;
  std::string notice;  // The latest message, until the user dismisses it.

 private:
  void Tell(const std::string& text);

  Listening m_listening;
  std::vector<std::string> m_command;
  std::string m_first_name;  // The name that the started game reports.
  // This is declared before the hub, so that the hub releases a paused game before ~Child waits for it.
  std::unique_ptr<Child> m_child;
  Hub::Clock::time_point m_started = Hub::Clock::now();
  bool m_has_told_outcome = false;
  Hub m_hub;
};

}  // namespace statescope::detail
