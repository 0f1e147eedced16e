#include "viewer/viewer.hpp"

#include "base/strings.hpp"
#include "indexing/problem_finder.hpp"
#include "program/chart_file.hpp"

namespace statescope::detail {
namespace {

constexpr const char* kOpenLabel = "Open...";

std::string Shortened(const std::string& name) {
  constexpr std::size_t kLongest = 20;
  return name.size() <= kLongest ? name : std::string(Cut(name, kLongest - 2)) + "...";
}

// Draws a tab as a button. Its text is painted separately, since it may come from a game and contain "##".
bool Tab(const std::string& text, const std::string& hint, bool is_chosen, ImU32 ink, bool is_first) {
  const float width = std::min(TextWidth(text), Em(24)) + Em(1.2F);
  if (!is_first) ContinueLine(width);
  const bool clicked = Button("##tab", {hint, {}, is_chosen, false, width});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  PaintText(ImGui::GetWindowDrawList(), Box{low.x, low.y, high.x, high.y}.Inset(Em(0.5F), 0), text, ink, Align::Centre);
  return clicked;
}

void DrawNotice(std::string& notice) {
  if (notice.empty()) return;
  ImGui::PushID(&notice);
  const bool dismissed = Button("Dismiss");
  ImGui::PopID();
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  Paragraph(notice, colour::Warning());
  ImGui::Separator();
  if (dismissed) notice.clear();
}

}  // namespace

void Viewer::Open(const std::string& path) {
  file.emplace(path);
  m_chosen.clear();
}

void Viewer::Drop(const std::string& path) {
  const std::string_view ending = std::string_view(path).substr(std::min(path.size(), path.rfind('.')));
  for (const char* of_chart : {".mmd", ".mermaid", ".md", ".markdown"}) {
    if (SameName(ending, of_chart)) return void(m_notice = UseChart(path));
  }
  if (file && file->CurrentHistory() && file->Path() != path) m_offered = file->Path();
  Open(path);
}

std::string Viewer::UseChart(const std::string& path) {
  ChartFile chart = ReadChartFile(path);
  if (!chart.fault.empty()) return chart.fault;
  m_charts.push_back(std::move(chart.text));
  m_has_warned_of_charts = false;
  return {};
}

// Adds the user's charts to a History that lacks them, as it does each time it is read afresh from its file or its
// game.
void Viewer::HoldToCharts(History& history) {
  if (m_charts.empty()) return;
  const std::vector<std::string_view> held = history.design.Charts(history.names).Texts();
  if (held.empty() || held.back() != m_charts.back()) {
    std::string fault;
    for (const std::string& chart : m_charts) fault = UseChartOn(history, chart);
    if (!fault.empty()) {
      m_notice = "The chart cannot be used: " + fault;
      m_charts.pop_back();
    }
  }
  // Unknown names in a chart are reported only for a file, since an attached game may not have made its machines yet.
  if (ChosenGame() != nullptr || std::exchange(m_has_warned_of_charts, true)) return;
  const std::vector<std::string> warnings = ChartWarningsOf(history);
  if (warnings.empty()) return;
  m_notice = "The chart, " + warnings[0];
  if (warnings.size() > 1) m_notice += " (statescope check --chart lists " + Counted(warnings.size(), "warning") + ")";
}

void Viewer::OfferComparison() {
  const bool accepted = Button("Compare", {"Open it as a good run beside this one, and list the differences"});
  const bool declined = ButtonInLine("No, thanks");
  ImGui::SameLine();
  LineLabel("with " + std::string(BaseName(m_offered)) + ", which was open before", colour::Dim());
  ImGui::Separator();
  if (accepted) m_notice = good.Add(m_offered);
  if (accepted || declined) m_offered.clear();
}

void Viewer::DrawRun(GameView* game) {
  if (game != nullptr) {
    ImGui::PushID(game);
    game->Draw(games->TheHub());
    ImGui::PopID();
  } else if (!file || !file->Draw()) {
    DrawHelp();
  }
}

GameView* Viewer::ChosenGame() {
  if (!games || games->views.empty()) return nullptr;
  for (GameView& view : games->views) {
    if (view.Game().info.id == m_chosen) return &view;
  }
  if (file) return nullptr;
  m_chosen = games->views.back().Game().info.id;
  return &games->views.back();
}

void Viewer::Serve() {
  const GameView* const newest = games->Serve();
  if (newest == nullptr) return;
  // A new run is brought to the front, unless the user is watching a game that is still attached.
  const GameView* const chosen = ChosenGame();
  if (chosen == nullptr || !chosen->Game().IsAttached()) m_chosen = newest->Game().info.id;
}

void Viewer::Draw() {
  if (games) Serve();
  BeginViewerWindow();
  if (games && !games->views.empty()) {
    DrawTabs();
  } else if (ask_for_file && file && file->CurrentHistory()) {
    DrawOpenButton();
    ImGui::SameLine();
    LineLabel(file->Path(), colour::Dim(), RestOfLine());
    ImGui::Separator();
  }
  GameView* const game = ChosenGame();
  if (game == nullptr && file) file->Follow();
  const std::shared_ptr<History> history = game != nullptr ? game->Game().CurrentHistory()
                                           : file          ? file->CurrentHistory()
                                                           : nullptr;
  if (history) HoldToCharts(*history);
  if (games) DrawNotice(games->notice);
  DrawNotice(m_notice);
  if (history && !m_offered.empty()) OfferComparison();
  if (history && !good.IsEmpty()) {
    good.DrawDifferences(history, game != nullptr ? game->TheSelection() : file->TheSelection());
    if (const Pane pane{"##run", {std::floor(ImGui::GetContentRegionAvail().x / 2 - Em(0.5F)), 0}}) DrawRun(game);
    ImGui::SameLine(0, Em());
    if (const Pane pane{"##good"}) good.DrawPanels();
  } else {
    DrawRun(game);
  }
  ImGui::End();
}

void Viewer::DrawOpenButton() {
  if (Button(kOpenLabel, {"Choose a capture to read, or a chart to hold the run to"})) ask_for_file();
}

void Viewer::DrawTabs() {
  const GameView* const chosen = ChosenGame();
  Hub& hub = games->TheHub();
  if (file && Tab(file->Name(), "A capture", chosen == nullptr, colour::Text(), true)) m_chosen.clear();
  for (const GameView& view : games->views) {
    const RemoteGame& game = view.Game();
    const std::string process = std::to_string(game.info.process);
    const ImU32 ink = &view != chosen && view.NeedsAttention(hub) ? colour::Warning()
                      : game.IsAttached() || &view == chosen      ? colour::Text()
                                                                  : colour::Dim();
    ImGui::PushID(&view);
    const std::string rest = (game.number_in_process > 1 ? ", run " + std::to_string(game.number_in_process) : "") +
                             ": " + view.Caption(hub);
    if (Tab(Shortened(game.info.name).append(" ").append(process).append(rest),
            Printable(game.info.name).append(", process ").append(process).append(rest), &view == chosen, ink,
            !file && &view == &games->views.front()))
      m_chosen = game.info.id;
    ImGui::PopID();
  }
  const auto button = [](const char* label, const std::string& hint) {
    ContinueLine(ButtonWidth(label));
    return Button(label, {hint});
  };
  if (chosen != nullptr && !chosen->Game().IsAttached() && button("Close run", "Drop this run's history"))
    hub.Forget(chosen->Game());
  if (games->CanStartAgain() &&
      button("Start again", "Start the game again, with your breakpoints. This run stays open."))
    games->StartAgain();
  const std::string& settings = games->settings_for_others;
  if (!settings.empty() &&
      button("+", "Another game attaches with this in its environment. Click to copy it.\n" + settings))
    ImGui::SetClipboardText(settings.c_str());
  if (ask_for_file) {
    ContinueLine(ButtonWidth(kOpenLabel));
    DrawOpenButton();
  }
  DrawCommandsForAll();
  ImGui::Separator();
}

void Viewer::DrawCommandsForAll() {
  const std::vector<RemoteGame*> steerable = games->Steerable();
  if (steerable.size() < 2) return;
  const auto button = [&](const char* label, const char* hint, const Command& command) {
    if (!Button(label, {hint})) return;
    for (RemoteGame* game : steerable) games->TheHub().Ask(*game, command);
  };
  ContinueAtRight(ButtonWidth("Pause all") + ButtonWidth("Step all") + ButtonWidth("Resume all") +
                  2 * ImGui::GetStyle().ItemSpacing.x);
  button("Pause all", "Pause every attached game", Command::Of(CommandKind::Pause));
  ImGui::SameLine();
  button("Step all", "Run one frame of each", Command::Of(CommandKind::Step, 1));
  ImGui::SameLine();
  button("Resume all", "Let every attached game run", Command::Of(CommandKind::Resume));
}

void Viewer::DrawHelp() {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float width = std::min(room.x, Em(40));
  ImGui::SetCursorPos(
      {ImGui::GetCursorPosX() + (room.x - width) / 2, ImGui::GetCursorPosY() + std::max(0.0F, room.y - Em(16)) / 3});
  const Pane pane("##help", {width, 0});
  if (file) Paragraph(file->Fault(), colour::Warning());
  if (!why_not_listening.empty()) Paragraph("No game can attach: " + why_not_listening + ".", colour::Warning());
  if (games && games->views.empty()) games->DrawWaiting();
  if (games && games->CanStartAgain() && games->views.empty() && Button("Start again")) games->StartAgain();
  ImGui::Dummy({0, Em()});
  Paragraph(std::string("To read a capture, ") + (ask_for_file ? "open it or " : "") +
                "drop its .statescope file on this window. A game writes one with SaveCapture or RecordTo, or "
                "when it is started with STATESCOPE_RECORD=run.statescope.",
            colour::Dim());
  if (ask_for_file) DrawOpenButton();
}

}  // namespace statescope::detail
