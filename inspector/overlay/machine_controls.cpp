#include "overlay/machine_controls.hpp"

#include "base/strings.hpp"
#include "overlay/widgets.hpp"

namespace statescope::detail {

void ToggleFreeze(Subject& subject, const MachineLog& machine) {
  subject.Ask(Command::For(machine.status.frozen ? CommandKind::Thaw : CommandKind::Freeze, machine.id));
}

void DrawMachineControls(Subject& subject, Selection& selection, const MachineLog& machine) {
  const History& history = subject.history;
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float buttons = subject.controls != nullptr
                            ? ButtonWidth("Freeze") + ButtonWidth("Step alone") + ButtonWidth("Force") + 2 * spacing
                            : 0;
  const float room = ImGui::GetContentRegionAvail().x - buttons - spacing;
  LineLabel(LabelOf(history, machine), colour::Text(), room > Em(4) ? room : 0);
  const bool is_over = !machine.IsLive() && selection.cursor >= machine.ended;
  const std::string when = is_over ? "ended at frame " + std::to_string(FrameOf(machine.ended))
                           : selection.IsLive() && subject.controls != nullptr
                               ? "now"
                               : "at frame " + std::to_string(selection.Frame(history));
  if (ContinueLine(TextWidth(when) + buttons + spacing)) LineLabel(when, colour::Dim());
  if (subject.controls == nullptr) return;

  const std::string_view why_not = subject.WhyNotControl(machine);
  const bool frozen = machine.status.frozen;
  // Using a control makes the selection the user's own. Otherwise the overlay might suggest another machine just as
  // this one is frozen.
  const auto press = [&](bool is_pressed) {
    if (is_pressed) selection.Choose(machine.id);
    return is_pressed;
  };
  ContinueAtRight(buttons);
  if (press(Button(frozen ? "Thaw###freeze" : "Freeze###freeze",
                   {"Stop or restart this machine while the rest run", why_not, frozen, false, ButtonWidth("Freeze")})))
    ToggleFreeze(subject, machine);
  ContinueLine(ButtonWidth("Step alone"));
  if (press(Button("Step alone",
                   {"Give this machine one Update. It is frozen first if the game runs.", why_not, false, true}))) {
    subject.Ask(Command::For(CommandKind::StepAlone, machine.id));
  }
  ContinueLine(ButtonWidth("Force"));
  if (press(Button("Force", {"Put it into another state, at its next Update",
                             subject.controls->WhyNotControl(history, machine, Control::Force)})))
    ImGui::OpenPopup("force");
  if (!ImGui::BeginPopup("force")) return;
  const std::map<StateId, SiteId> suitable = subject.controls->forcible.For(history, machine);
  for (const auto& [state, site] : suitable) {
    if (MenuEntry(history.names.NameOf(state))) subject.Ask(Command::For(CommandKind::Force, machine.id, state));
  }
  if (const std::size_t others = history.names.Types()[machine.type].states.size() - suitable.size(); others != 0)
    MenuEntry(Counted(others, "other state") + " cannot be forced", kWhyNotForcible);
  ImGui::EndPopup();
}

}  // namespace statescope::detail
