#include "overlay/breakpoints_panel.hpp"

#include "base/strings.hpp"
#include "overlay/widgets.hpp"

namespace statescope::detail {
namespace {

void Remove(Subject& subject, const Breakpoint& breakpoint) {
  subject.Ask(Command::Of(Command::Kind::RemoveBreakpoint, breakpoint));
}

void Set(Subject& subject, const Breakpoint& breakpoint) {
  subject.Ask(Command::Of(Command::Kind::SetBreakpoint, breakpoint));
}

const Breakpoint* SetByUser(const Subject& subject, const Breakpoint& condition) {
  if (subject.Breakpoints() == nullptr) return nullptr;
  for (const Breakpoint& each : *subject.Breakpoints()) {
    if (each.origin != Origin::Code && each.IsSameCondition(condition)) return &each;
  }
  return nullptr;
}

// A misspelt name would otherwise just never stop the game.
std::string Doubt(const History& history, const Breakpoint& breakpoint) {
  if (breakpoint.hits != 0 || breakpoint.kind > Breakpoint::Kind::Edge) return {};
  const std::vector<StateInfo>& states = history.names.States();
  for (const std::string& name : {breakpoint.from, breakpoint.to}) {
    const bool seen =
        std::any_of(states.begin(), states.end(), [&](const StateInfo& state) { return SameName(state.name, name); });
    if (!seen) return " (no state of that name seen yet)";
  }
  return {};
}

void DrawBreakpoint(Subject& subject, Breakpoint breakpoint) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const ControlState* const controls = subject.controls;
  const bool stopped_here =
      controls != nullptr && controls->stop && controls->stop->condition == breakpoint.Description();
  const bool can_trap = breakpoint.kind <= Breakpoint::Kind::Edge;
  const std::string hits = Counted(breakpoint.hits, "hit");
  const float options = TextWidth(hits) + TextWidth("stop from hit") + Em(4) + ButtonWidth("Trap") +
                        ButtonWidth("Remove") + 4 * style.ItemSpacing.x;

  bool changed = Checkbox("##enabled", breakpoint.enabled, "Turn it on or off");
  const float room = RestOfLine();
  ImGui::SameLine();
  LineLabel(breakpoint.Description() + (breakpoint.origin != Origin::Code ? "" : " (set in code)") +
                Doubt(subject.history, breakpoint),
            stopped_here ? colour::Warning() : colour::Text(), room - options > Em(12) ? room - options - Em() : room);
  ContinueAtRight(options);
  LineLabel(hits, colour::Text());
  ImGui::SameLine(0, style.ItemSpacing.x + Em());
  LineLabel("stop from hit", colour::Dim());
  ImGui::SameLine();
  changed |= NumberField("##from_hit", breakpoint.from_hit, 1, 999999999, Em(3));
  ContinueLine(ButtonWidth("Trap"));
  if (Button("Trap", {"Also stop an attached native debugger inside the Goto, where the call stack says why. Harmless "
                      "with none attached.",
                      can_trap ? "" : "Only a Goto can trap.", breakpoint.trap})) {
    breakpoint.trap = !breakpoint.trap;
    changed = true;
  }
  if (changed) Set(subject, breakpoint);
  ContinueLine(ButtonWidth("Remove"));
  if (Button("Remove")) Remove(subject, breakpoint);
}

}  // namespace

bool HasBreakpoint(const Subject& subject, const Breakpoint& condition) {
  return SetByUser(subject, condition) != nullptr;
}

void ToggleBreakpoint(Subject& subject, Breakpoint condition) {
  if (const Breakpoint* const known = SetByUser(subject, condition)) return Remove(subject, *known);
  condition.origin = Origin::Overlay;
  Set(subject, condition);
}

void DrawBreakpoints(Subject& subject) {
  const Pane pane("##breakpoints", {}, Pane::Scroll::Yes);
  if (!pane) return;
  if (subject.kept_breakpoints != nullptr) {
    Paragraph("These are set again when the game next attaches.", colour::Dim());
  } else if (!subject.WhyNotPause().empty()) {
    Paragraph(std::string(subject.WhyNotPause()) + " Breakpoints cannot stop it.", colour::Dim());
  }
  if (subject.Breakpoints() == nullptr) return;
  int id = 0;
  for (const Breakpoint& breakpoint : *subject.Breakpoints()) {
    ImGui::PushID(id++);
    DrawBreakpoint(subject, breakpoint);
    ImGui::PopID();
  }
  const Breakpoint on_problem{Breakpoint::Kind::Problem};
  if (!HasBreakpoint(subject, on_problem) && Button("Break on any problem")) ToggleBreakpoint(subject, on_problem);
  if (subject.controls != nullptr) Paragraph("Right-click any state, edge or watch to break on it.", colour::Dim());
}

}  // namespace statescope::detail
