#include "overlay/gamepad.hpp"

#include "overlay/paint.hpp"
#include "overlay/toolbar.hpp"

namespace statescope::detail {
namespace {

using compat::PadButton;

// Returns the machines that a gamepad can select, in the panel's order. A gamepad cannot open a group, so the groups of
// running machines count as open.
std::vector<MachineId> Choosable(const Subject& subject, ListOptions list) {
  list.open[{0, MachineRowKind::Unchanged}] = true;
  for (std::size_t type = 0; type < subject.history.names.Types().size(); ++type) {
    for (const MachineRowKind kind : {MachineRowKind::Group, MachineRowKind::UnchangedGroup})
      list.open[{static_cast<TypeId>(type), kind}] = true;
  }
  std::vector<MachineId> machines;
  for (const MachineRow& row : ListMachines(subject.history, list, *subject.folds)) {
    if (row.kind == MachineRowKind::Machine && row.level == 0) machines.push_back(row.machine);
  }
  return machines;
}

void ChooseNeighbour(const Subject& subject, Selection& selection, ListOptions list, bool below) {
  list.selected = selection.machine;
  std::vector<MachineId> machines = Choosable(subject, std::move(list));
  if (machines.empty()) return;
  if (!below) std::reverse(machines.begin(), machines.end());
  const auto now = std::find(machines.begin(), machines.end(), selection.machine);
  selection.Choose(machines.end() - now > 1 ? now[1] : machines.front());
}

// Paints what the buttons do, in front of everything, since a gamepad's user has no pointer with which to find a
// tooltip.
void PaintLegend(const Subject& subject) {
  std::string text = "Up, Down: machine";
  if (subject.WhyNotPause().empty()) {
    const bool can_go_back = subject.WhyNotGoBack().empty();
    text = std::string(subject.controls->paused ? "A: resume" : "A: pause") +
           (subject.ShownFrame() ? "    Right: forward    " : "    Right: step    ") +
           (can_go_back ? "Left: back    " : "") + text;
  }
  ImGuiViewport* const screen = ImGui::GetMainViewport();
  const float half = std::min(TextWidth(text) + Em(2), screen->WorkSize.x) / 2;
  const ImVec2 foot{screen->WorkPos.x + screen->WorkSize.x / 2, screen->WorkPos.y + screen->WorkSize.y - Em(0.5F)};
  const Box box{foot.x - half, foot.y - Em(2), foot.x + half, foot.y};
  ImDrawList* const draw = ImGui::GetForegroundDrawList(screen);
  draw->AddRectFilled(box.Min(), box.Max(), ImGui::GetColorU32(ImGuiCol_PopupBg) | IM_COL32_A_MASK, Em(0.3F));
  compat::StrokeRect(draw, box.Min(), box.Max(), colour::Link(), Em(0.3F), Hairline());
  PaintText(draw, box, text, colour::Text(), Align::Centre);
}

}  // namespace

bool Gamepad::Pressed(PadButton button, bool repeats) {
  if (!compat::PadButtonDown(button)) {
    m_seconds_held.erase(button);
    return false;
  }
  const ImGuiIO& io = ImGui::GetIO();
  const auto [held, is_new] = m_seconds_held.try_emplace(button, 0.0F);
  // A button that was down before the bumpers belongs to the game until it is released.
  if (!m_listens) held->second = -HUGE_VALF;
  if (is_new) return m_listens;
  held->second += io.DeltaTime;
  if (!repeats || held->second < io.KeyRepeatDelay) return false;
  held->second = io.KeyRepeatDelay - io.KeyRepeatRate;
  return true;
}

void Gamepad::Update(Subject& subject, Selection& selection, const ListOptions& list) {
  const int frames_since = ImGui::GetFrameCount() - std::exchange(m_read_in, ImGui::GetFrameCount());
  if (frames_since == 0) return;  // Panels that are drawn singly each call this, so act once in a frame.
  m_listens = frames_since == 1 && compat::PadButtonDown(PadButton::LeftBumper) &&
              compat::PadButtonDown(PadButton::RightBumper);
  const bool toggles = Pressed(PadButton::A, false);
  const bool steps = Pressed(PadButton::Right, true);
  const bool goes_back = Pressed(PadButton::Left, true);
  const bool up = Pressed(PadButton::Up, true);
  const bool down = Pressed(PadButton::Down, true);
  if (!m_listens) return;

  compat::CancelNavActivation();
  compat::CancelNavMove();
  PaintLegend(subject);
  if (up != down) ChooseNeighbour(subject, selection, list, down);
  if (!subject.WhyNotPause().empty()) return;
  if (toggles) subject.Ask(Command::Of(subject.controls->paused ? CommandKind::Resume : CommandKind::Pause));
  if (steps) subject.Ask(GoForward(subject));
  if (goes_back) subject.Ask(Command::Of(CommandKind::ShowEarlier));
}

}  // namespace statescope::detail
