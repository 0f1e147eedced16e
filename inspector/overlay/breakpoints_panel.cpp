#include "overlay/breakpoints_panel.hpp"

#include "base/strings.hpp"
#include "overlay/widgets.hpp"
#include "views/breakpoint_names.hpp"

namespace statescope::detail {
namespace {

void Remove(Subject& subject, const Breakpoint& breakpoint) {
  subject.Ask(Command::Of(CommandKind::RemoveBreakpoint, breakpoint));
}

void Set(Subject& subject, const Breakpoint& breakpoint) {
  subject.Ask(Command::Of(CommandKind::SetBreakpoint, breakpoint));
}

const Breakpoint* SetByUser(const Subject& subject, const Breakpoint& condition) {
  if (subject.Breakpoints() == nullptr) return nullptr;
  for (const Breakpoint& each : *subject.Breakpoints()) {
    if (each.origin != Origin::Code && each.IsSameCondition(condition)) return &each;
  }
  return nullptr;
}

void DrawBreakpoint(Subject& subject, Breakpoint breakpoint, const std::string& name_warning) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const ControlState* const controls = subject.controls;
  const bool stopped_here =
      controls != nullptr && controls->stop && controls->stop->condition == breakpoint.Description();
  const bool can_trap = breakpoint.kind <= BreakpointKind::Edge;
  const std::string hits = Counted(breakpoint.hits, "hit");
  const float options = TextWidth(hits) + TextWidth("stop from hit") + Em(4) + ButtonWidth("Trap") +
                        ButtonWidth("Remove") + 4 * style.ItemSpacing.x;

  bool changed = Checkbox("##enabled", breakpoint.enabled, "Turn it on or off");
  const float room = RestOfLine();
  ImGui::SameLine();
  LineLabel(breakpoint.Description() + (breakpoint.origin != Origin::Code ? "" : " (set in code)"),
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
  if (name_warning.empty()) return;
  const float indent = ImGui::GetFrameHeight() + style.ItemSpacing.x;
  ImGui::Indent(indent);
  Paragraph(name_warning, colour::Dim());
  ImGui::Unindent(indent);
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

const std::string& BreakpointsPanel::NameWarningFor(const History& history, const Breakpoint& breakpoint) {
  const auto [name_warning, is_new] = m_name_warnings.try_emplace(breakpoint.ToLine());
  if (is_new) name_warning->second = ShortNameWarning(history, breakpoint);
  return name_warning->second;
}

void BreakpointsPanel::Draw(Subject& subject) {
  const Pane pane("##breakpoints", {}, Pane::Scroll::Yes);
  if (!pane) return;
  if (subject.kept_breakpoints != nullptr) {
    Paragraph("These are set again when the game next attaches.", colour::Dim());
  } else if (!subject.WhyNotPause().empty()) {
    Paragraph(std::string(subject.WhyNotPause()) + " Breakpoints cannot stop it.", colour::Dim());
  }
  if (subject.Breakpoints() == nullptr) return;
  const History& history = subject.history;
  if (m_throttle.IsDue(history.revision + history.names.States().size() + history.machines.All().size(), subject)) {
    m_throttle.Did(m_name_warnings.size() * (history.machines.All().size() + history.names.States().size()));
    m_name_warnings.clear();
  }
  int id = 0;
  for (const Breakpoint& breakpoint : *subject.Breakpoints()) {
    ImGui::PushID(id++);
    DrawBreakpoint(subject, breakpoint, breakpoint.hits == 0 ? NameWarningFor(history, breakpoint) : "");
    ImGui::PopID();
  }
  const Breakpoint on_problem{BreakpointKind::Problem};
  if (Button("Add by name...", {"Break on any state, condition or watch, even one that has not run yet"}))
    m_form.Open();
  if (!HasBreakpoint(subject, on_problem)) {
    ContinueLine(ButtonWidth("Break on any problem"));
    if (Button("Break on any problem")) ToggleBreakpoint(subject, on_problem);
  }
  if (const std::optional<Breakpoint> added = m_form.Draw(history)) {
    // If the same breakpoint exists already, it is reused, and enabled in case it was turned off.
    const Breakpoint* const known = SetByUser(subject, *added);
    Breakpoint breakpoint = known != nullptr ? *known : *added;
    breakpoint.enabled = true;
    Set(subject, breakpoint);
  }
  if (subject.controls != nullptr)
    Paragraph("Right-click any state, edge, condition or watch to break on it.", colour::Dim());
}

}  // namespace statescope::detail
