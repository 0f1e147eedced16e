// Implements the overlay's public functions, which draw the panels over the running game.
#include <cfenv>
#include <statescope/inspector.hpp>

#include "base/strings.hpp"
#include "overlay/frame_counter.hpp"
#include "overlay/game_keyboard.hpp"
#include "overlay/inspector_window.hpp"
#include "overlay/save_notice.hpp"
#include "overlay/saved_breakpoints.hpp"
#include "overlay/workspace.hpp"
#include "overlay/world_labels.hpp"
#include "views/current_game.hpp"

namespace statescope {
namespace detail {
namespace {

// The overlay's state. It is reset whenever a new session begins.
struct Overlay {
  std::uint64_t session = 0;
  Workspace workspace{Keys::OfGame()};
  SaveNotice saved{};
  SavedBreakpoints breakpoints{};
};

Overlay& OverlayFor(const CurrentGame& game) {
  static auto* const overlay = new Overlay;
  if (overlay->session != game.Serial()) *overlay = {game.Serial()};
  return *overlay;
}

// Turns off floating-point traps while the overlay draws. A game may have enabled them, and a panel of no width or a
// watched NaN must not set them off.
class QuietArithmetic {
 public:
  QuietArithmetic() { std::feholdexcept(&m_games); }
  QuietArithmetic(const QuietArithmetic&) = delete;
  QuietArithmetic& operator=(const QuietArithmetic&) = delete;
  ~QuietArithmetic() { std::fesetenv(&m_games); }

 private:
  std::fenv_t m_games{};
};

bool CanDraw() {
  static bool warned = false;
  if (compat::IsInFrame()) return true;
  if (!std::exchange(warned, true)) Warn("the overlay draws only between ImGui::NewFrame() and ImGui::Render()");
  return false;
}

template <class Draw>
void DrawLive(Draw&& draw) {
  if (!CanDraw()) return;
  CurrentGame::With([&](CurrentGame& game) {
    const QuietArithmetic quiet;
    const GameKeepsKeyboard keyboard;
    Overlay& overlay = OverlayFor(game);
    game.OverlayWasDrawn();
    CountUiFrames();
    overlay.breakpoints.Sync(game);

    const ControlState state = game.StateOfControls();
    Subject subject{game.UpToDateHistory(), &state};
    subject.can_save = true;
    subject.status = state.file_fault;
    subject.status_is_warning = true;
    overlay.saved.ShowIn(subject);
    draw(overlay.workspace, subject);

    for (const Command& command : subject.commands) game.Run(command);
    if (subject.save_request) overlay.saved.Set(game.Save(*subject.save_request));
  });
}

}  // namespace
}  // namespace detail

using detail::CurrentGame;
using detail::MachineLog;

void ShowInspector(bool* open) {
  detail::DrawLive([open](detail::Workspace& workspace, detail::Subject& subject) {
    detail::DrawInspectorWindow(workspace, subject, open);
  });
}

void DrawPanel(Panel panel) {
  detail::DrawLive(
      [panel](detail::Workspace& workspace, detail::Subject& subject) { workspace.DrawOne(subject, panel); });
}

void Select(const Machine& machine) {
  CurrentGame::With([&](CurrentGame& game) {
    if (const MachineLog* const log = game.Find(machine).machine)
      detail::OverlayFor(game).workspace.selection.Choose(log->id);
  });
}

void Select(Text machine) {
  CurrentGame::With([&](CurrentGame& game) {
    const std::vector<const MachineLog*> called = MachinesCalled(game.UpToDateHistory(), detail::View(machine));
    const auto live = std::find_if(called.begin(), called.end(), [](const MachineLog* log) { return log->IsLive(); });
    if (live != called.end()) detail::OverlayFor(game).workspace.selection.Choose((*live)->id);
  });
}

bool IsSelected(const Machine& machine) {
  bool is_selected = false;
  CurrentGame::With([&](CurrentGame& game) {
    const MachineLog* const log = game.Find(machine).machine;
    is_selected = log != nullptr && log->id == detail::OverlayFor(game).workspace.selection.machine;
  });
  return is_selected;
}

void DrawStateLabel(const Machine& machine, float x, float y) {
  if (!detail::CanDraw()) return;
  CurrentGame::With([&machine, point = ImVec2(x, y)](CurrentGame& game) {
    const CurrentGame::Sighted seen = game.Find(machine);
    if (seen.machine == nullptr) return;
    detail::Workspace& workspace = detail::OverlayFor(game).workspace;
    const bool is_named = workspace.PointsOut(seen.machine->id);
    if (detail::DrawWorldLabel(seen.history, *seen.machine, seen.state, point, is_named))
      workspace.selection.Choose(seen.machine->id);
  });
}

}  // namespace statescope
