#include "viewer/game_view.hpp"

#include "captures/save.hpp"
#include "indexing/problem_finder.hpp"
#include "viewer/followed_capture.hpp"
#include "views/last_frame.hpp"

namespace statescope::detail {

using Standing = RemoteGame::Standing;

GameView::GameView(std::shared_ptr<RemoteGame> game, const GameView* earlier)
    : m_game(std::move(game)), m_workspace(earlier != nullptr ? earlier->m_workspace.ForNextRun() : Workspace()) {}

std::string GameView::Caption(const Hub& hub) const {
  const Standing standing = m_game->CurrentStanding();
  if (standing == Standing::Crashed) return "crashed";
  if (standing == Standing::Lost || standing == Standing::Faulty) return "lost";
  if (standing != Standing::Attached) return standing == Standing::Disconnected ? "detached" : "ended";
  if (!hub.IsAnswering(*m_game)) return "not answering";
  if (!m_game->CurrentHistory()) return "loading";
  const ControlState& controls = m_game->Controls();
  return controls.stop && !controls.stop->condition.empty() ? "at a breakpoint"
         : controls.paused                                  ? "paused"
                                                            : "running";
}

bool GameView::NeedsAttention(const Hub& hub) const {
  if (m_game->IsAttached()) return !hub.IsAnswering(*m_game) || m_game->Controls().stop;
  return m_game->MayHaveCrashed() || m_game->CurrentStanding() == Standing::Faulty;
}

void GameView::FollowHistory() {
  const std::shared_ptr<History> latest = m_game->CurrentHistory();
  const bool has_exited = latest && m_game->CurrentStanding() == Standing::Exited;
  if (std::exchange(m_had_exited, has_exited) == has_exited && latest == m_history) return;
  if (has_exited) UndoExit(*latest);
  if (m_history && !Continues(m_history->names, latest->names)) m_workspace = m_workspace.ForNextRun();
  m_workspace.HistoryReplaced();
  m_history = latest;
}

void GameView::DescribeIn(Subject& subject, const Hub& hub) const {
  subject.can_save = true;
  subject.status_is_warning = true;
  if (!m_game->IsAttached()) {
    subject.why_no_controls = "This run is no longer attached.";
    subject.status = m_game->info.name + " " + m_game->DescribeEnd();
    subject.status_is_warning = NeedsAttention(hub);
    if (!m_game->has_later_run) subject.kept_breakpoints = &m_game->breakpoints;
    return;
  }
  subject.controls = &m_game->Controls();
  if (!hub.IsAnswering(*m_game)) {
    subject.status = "Not answering. It may be loading, or stand in a native debugger";
    subject.status_is_news = true;
  } else if (!m_game->IsInStep()) {
    subject.status = "Catching up with the game";
  } else {
    subject.status = m_game->Controls().file_fault;
  }
}

void GameView::Draw(Hub& hub) {
  FollowHistory();
  if (!m_history) {
    return m_game->IsAttached() ? Paragraph("Loading the history of " + m_game->info.name + "...", colour::Dim())
                                : Paragraph(m_game->info.name + " " + m_game->DescribeEnd() + ".", colour::Warning());
  }
  Subject subject{*m_history};
  DescribeIn(subject, hub);
  m_saved.ShowIn(subject);
  m_workspace.DrawAll(subject);
  for (const Command& command : subject.commands) {
    if (m_game->IsAttached()) {
      hub.Ask(*m_game, command);
    } else if (command.kind == CommandKind::SetRule) {
      RuleOnFinishedRun(*m_history, command.rule);
    } else if (command.HasBreakpoint()) {
      Breakpoint breakpoint = command.breakpoint;
      breakpoint.origin = Origin::Tool;
      if (command.kind == CommandKind::SetBreakpoint) {
        SetIn(m_game->breakpoints, breakpoint);
      } else {
        RemoveFrom(m_game->breakpoints, breakpoint);
      }
    }
  }
  if (subject.save_request) m_saved.Set(SaveUnderNewName(*m_history, m_game->EndingToSave(), *subject.save_request));
}

}  // namespace statescope::detail
