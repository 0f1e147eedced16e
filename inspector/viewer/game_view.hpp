#pragma once

#include "attach/hub.hpp"
#include "overlay/save_notice.hpp"
#include "overlay/workspace.hpp"

namespace statescope::detail {

// The panels over one run of an attached game.
class GameView {
 public:
  // The view takes its layout and filters from `earlier`, the view of an earlier run, unless that is null.
  GameView(std::shared_ptr<RemoteGame> game, const GameView* earlier);

  RemoteGame& Game() const { return *m_game; }
  Selection& TheSelection() { return m_workspace.selection; }
  // Returns a word or two about the run, for its tab.
  std::string Caption(const Hub& hub) const;
  bool NeedsAttention(const Hub& hub) const;
  void Draw(Hub& hub);

 private:
  void FollowHistory();
  void DescribeIn(Subject& subject, const Hub& hub) const;

  std::shared_ptr<RemoteGame> m_game;
  std::shared_ptr<History> m_history;
  bool m_had_exited = false;
  Workspace m_workspace;
  SaveNotice m_saved;
};

}  // namespace statescope::detail
