// The viewer shows the overlay's panels in a window of its own, with a tab for a capture file and for each attached
// run. It has no panels of its own for a run: a CaptureView or a GameView hands its History to a Workspace, as a game
// does, so all of them look and behave alike.
//
// A History is replaced whenever a file changes or a game sends a new checkpoint. The viewer keeps the user's selection
// only if the new History continues the old one, since ids mean nothing in another run. A file that changes is read
// again on another thread, so that the window stays responsive.
#pragma once

#include <functional>

#include "viewer/attachments.hpp"
#include "viewer/good_runs.hpp"

namespace statescope::detail {

class Viewer {
 public:
  void Open(const std::string& path);
  // Opens a file that was dropped on the window or chosen in the dialog. Its name decides whether it is a chart or a
  // capture.
  void Drop(const std::string& path);
  // Checks every run against the chart in that file. Returns why it cannot be read, or an empty string.
  std::string UseChart(const std::string& path);
  void Draw();

  std::optional<CaptureView> file;
  std::optional<Attachments> games;
  GoodRuns good;
  std::string why_not_listening;
  std::function<void()> ask_for_file;  // Shows an Open dialog. Empty where the system has none.

 private:
  GameView* ChosenGame();
  void Serve();
  void DrawOpenButton();
  void DrawTabs();
  void DrawCommandsForAll();
  void HoldToCharts(History& history);
  void OfferComparison();
  void DrawRun(GameView* game);
  void DrawHelp();

  std::vector<std::string> m_charts;
  bool m_has_warned_of_charts = false;
  std::string m_notice;
  std::string m_offered;  // The path of a capture that the run on show could be compared with.
  std::string m_chosen;   // The chosen tab: a run's id, or empty for the file.
};

}  // namespace statescope::detail
