// Compares the run on show with runs that are known to be good. It lists the differences, and draws the panels of one
// good run.
#pragma once

#include <list>

#include "viewer/capture_view.hpp"
#include "views/surprises.hpp"

namespace statescope::detail {

class GoodRuns {
 public:
  // Opens a capture as a good run. Returns why it cannot be read, or an empty string.
  std::string Add(const std::string& path);
  bool IsEmpty() const { return m_views.empty(); }

  // A click on a line moves the cursors of both runs. `history` and `selection` are those of the current one.
  void DrawDifferences(const std::shared_ptr<History>& history, Selection& selection);
  void DrawPanels();

 private:
  using Clock = std::chrono::steady_clock;

  void Refresh(const std::shared_ptr<History>& history);
  CaptureView& ViewAt(std::size_t index) { return *std::next(m_views.begin(), static_cast<std::ptrdiff_t>(index)); }

  std::list<CaptureView> m_views;
  std::vector<Statistics> m_statistics;  // One for each view, as of when it was opened.
  std::size_t m_shown = 0;

  std::vector<Surprise> m_surprises;
  std::string m_caveat;
  std::weak_ptr<History> m_compared;
  std::uint64_t m_compared_revision = 0;
  Clock::time_point m_next_look;
  std::string m_clicked;  // The text of the line that was last clicked.
  Scroller m_scroller;
};

}  // namespace statescope::detail
