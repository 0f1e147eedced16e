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

  // Takes what has come. Returns the view of a run that has just attached, if one has.
  GameView* Serve();
  Hub& TheHub() { return m_hub; }
  // Of those that a command can reach.
  std::vector<RemoteGame*> Steerable() const;
  bool CanStartAgain() { return m_child && m_child->Outcome(); }
  void StartAgain();

  // For the window to show while no game has attached.
  void DrawWaiting();
  // Why the game that was started will never attach. Empty while it may.
  std::string WhyNeverAttached();

  std::list<GameView> views;
  std::string settings_for_others;  // Empty where only the game that it starts is expected.
  std::string notice;               // The latest, until the user dismisses it.

 private:
  void Tell(const std::string& text);

  Listening m_listening;
  std::vector<std::string> m_command;
  std::string m_first_name;        // What that game calls itself.
  std::unique_ptr<Child> m_child;  // Before the hub, so that a paused game is let go before it is waited for.
  Hub::Clock::time_point m_started = Hub::Clock::now();
  bool m_has_told_outcome = false;
  Hub m_hub;
};

}  // namespace statescope::detail
