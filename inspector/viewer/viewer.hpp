// The viewer's window: a tab for the file and for each run, and the panels of the one that is chosen.
#pragma once

#include "viewer/attachments.hpp"
#include "viewer/capture_view.hpp"

namespace statescope::detail {

class Viewer {
 public:
  void Open(const std::string& path);
  void Draw();

  std::optional<CaptureView> file;
  std::optional<Attachments> games;
  std::string why_not_listening;

 private:
  GameView* ChosenGame();
  void Serve();
  void DrawTabs();
  void DrawCommandsForAll();
  void DrawNotice();
  void DrawHelp();

  std::string m_chosen;  // A run's id, or empty for the file.
};

}  // namespace statescope::detail
