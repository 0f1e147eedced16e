#include "overlay/breakpoints_panel.hpp"

#include "base/strings.hpp"
#include "overlay/widgets.hpp"

namespace statescope::detail {
namespace {

auto SameAs(const Breakpoint& breakpoint) {
  return [breakpoint](const Breakpoint& other) {
    return other.from_overlay == breakpoint.from_overlay && other.IsSameCondition(breakpoint);
  };
}

void Remove(Subject& subject, const Breakpoint& breakpoint) {
  subject.Ask([breakpoint](Controls& live) {
    std::vector<Breakpoint>& list = live.breakpoints.list;
    list.erase(std::remove_if(list.begin(), list.end(), SameAs(breakpoint)), list.end());
    live.Changed();
  });
}

void Set(Subject& subject, const Breakpoint& breakpoint) {
  subject.Ask([breakpoint](Controls& live) { live.AddBreakpoint(breakpoint); });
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
  const std::optional<Stop>& stop = subject.controls->LastStop();
  const bool stopped_here = stop && stop->condition == breakpoint.Description();
  const bool can_trap = breakpoint.kind <= Breakpoint::Kind::Edge;
  const std::string hits = Counted(breakpoint.hits, "hit");
  const float options = TextWidth(hits) + TextWidth("stop from hit") + Em(4) + ButtonWidth("Trap") +
                        ButtonWidth("Remove") + 4 * style.ItemSpacing.x;

  bool changed = Checkbox("##enabled", breakpoint.enabled, "Turn it on or off");
  const float room = RestOfLine();
  ImGui::SameLine();
  LineLabel(
      breakpoint.Description() + (breakpoint.from_overlay ? "" : " (set in code)") + Doubt(subject.history, breakpoint),
      stopped_here ? colour::Warning() : colour::Text(), room - options > Em(12) ? room - options - Em() : room);
  ContinueAtRight(options);
  LineLabel(hits, colour::Text());
  ImGui::SameLine(0, style.ItemSpacing.x + Em());
  LineLabel("stop from hit", colour::Dim());
  ImGui::SameLine();
  ImGui::SetNextItemWidth(Em(3));
  changed |= ImGui::InputInt("##from_hit", &breakpoint.from_hit, 0);
  ContinueLine(ButtonWidth("Trap"));
  if (Button("Trap", {"Also stop an attached native debugger inside the Goto, where the call stack says why. Harmless "
                      "with none attached.",
                      can_trap ? "" : "Only a Goto can trap.", breakpoint.trap})) {
    breakpoint.trap = !breakpoint.trap;
    changed = true;
  }
  breakpoint.from_hit = std::max(breakpoint.from_hit, 1);
  if (changed) Set(subject, breakpoint);
  ContinueLine(ButtonWidth("Remove"));
  if (Button("Remove")) Remove(subject, breakpoint);
}

}  // namespace

bool HasBreakpoint(const Subject& subject, const Breakpoint& condition) {
  if (subject.controls == nullptr) return false;
  const std::vector<Breakpoint>& list = subject.controls->breakpoints.list;
  return std::any_of(list.begin(), list.end(),
                     [&](const Breakpoint& other) { return other.from_overlay && other.IsSameCondition(condition); });
}

void ToggleBreakpoint(Subject& subject, Breakpoint condition) {
  condition.from_overlay = true;
  HasBreakpoint(subject, condition) ? Remove(subject, condition) : Set(subject, condition);
}

void DrawBreakpoints(Subject& subject) {
  const Pane pane("##breakpoints", {}, Pane::Scroll::Yes);
  if (!pane) return;
  if (!subject.WhyNotPause().empty())
    Paragraph(std::string(subject.WhyNotPause()) + " Breakpoints cannot stop it.", colour::Dim());
  if (subject.controls == nullptr) return;
  int id = 0;
  for (const Breakpoint& breakpoint : subject.controls->breakpoints.list) {
    ImGui::PushID(id++);
    DrawBreakpoint(subject, breakpoint);
    ImGui::PopID();
  }
  const Breakpoint on_problem{Breakpoint::Kind::Problem};
  if (!HasBreakpoint(subject, on_problem) && Button("Break on any problem")) ToggleBreakpoint(subject, on_problem);
  Paragraph("Right-click any state, edge or watch to break on it.", colour::Dim());
}

}  // namespace statescope::detail
