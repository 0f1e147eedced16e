#include "overlay/problems_panel.hpp"

#include "base/strings.hpp"
#include "overlay/widgets.hpp"
#include "views/fault_details.hpp"

namespace statescope::detail {
namespace {

void DrawActions(Subject& subject, Selection& selection, const Fault& fault, const FaultDetails& details) {
  const History& history = subject.history;
  ContinueLine(ButtonWidth("Rewind to here"));
  if (Button("Rewind to here",
             {"Put the game just before the frame where it began", subject.WhyNotRewindBefore(details.request_frame)}))
    subject.RewindBefore(details.request_frame);
  ContinueLine(ButtonWidth("Silence"));
  if (Button("Silence", {fault.machine_count > 1 ? "Hide this kind of problem for their type"
                                                 : "Hide this kind of problem for this machine"}))
    subject.Ask(Command::Of(details.silence));

  for (const Lead& lead : details.leads) {
    const std::string place = history.names.PlaceOf(lead.site);
    ContinueLine(TextWidth(lead.role) + TextWidth(place) + Em(0.3F));
    ImGui::AlignTextToFramePadding();
    Label(lead.role, colour::Dim());
    ImGui::SameLine(0, Em(0.3F));
    if (Link(place)) selection.source_request = lead.site;
  }
}

void DrawSilenced(Subject& subject) {
  std::vector<Rule> undo;
  for (Rule rule : subject.history.rules.All()) {
    rule.value = Rule::kRemove;
    if (rule.kind == RuleKind::Silence) undo.push_back(std::move(rule));
  }
  if (undo.empty()) return;
  if (!Button("Show silenced", {"Lift every silence, the game's own included"})) return;
  for (const Rule& rule : undo) subject.Ask(Command::Of(rule));
}

}  // namespace

std::size_t ProblemsPanel::Count(const Subject& subject) {
  const History& history = subject.history;
  m_throttle.ExpireOnNewView(subject);
  m_throttle.HurryOnChange(history.problems.revision);
  // An open problem's count and length grow without a new problem being added, so any change then makes a refresh due.
  if (!m_throttle.IsDue(history.problems.revision + (m_open.empty() ? 0 : history.revision + history.Frame()), subject))
    return m_open.size();
  m_open = OpenFaults(history);
  std::size_t work = 0;
  const auto is_filtered_out = [&](const Fault& fault) {
    work += 64 * fault.machines.size();
    return !subject.filter->IsEmpty() && std::none_of(fault.machines.begin(), fault.machines.end(), [&](MachineId id) {
      const MachineLog* const machine = history.machines.ById(id);
      return machine != nullptr && subject.filter->Passes(history, *machine);
    });
  };
  const auto end = std::remove_if(m_open.begin(), m_open.end(), is_filtered_out);
  m_filtered_out = static_cast<std::size_t>(m_open.end() - end);
  m_open.erase(end, m_open.end());
  m_throttle.Did(work);
  return m_open.size();
}

void ProblemsPanel::HistoryReplaced() {
  m_hints.HistoryReplaced();
  m_throttle.Expire();
}

void ProblemsPanel::DrawSteps(const History& history, Selection& selection, const Fault& fault) {
  for (const bool forwards : {false, true}) {
    const char* const label = forwards ? "Next" : "Previous";
    ContinueLine(ButtonWidth(label));
    if (!Button(label, {"Step through each time that this happened, to any machine"})) continue;
    const std::vector<Fault::Occurrence> all = fault.Occurrences(history);
    if (all.empty()) continue;
    const Fault::Occurrence here{selection.IsLive() && forwards ? 0 : selection.cursor, selection.machine};
    const auto beyond =
        forwards ? std::upper_bound(all.begin(), all.end(), here) : std::lower_bound(all.begin(), all.end(), here);
    const std::size_t index =
        (static_cast<std::size_t>(beyond - all.begin()) + (forwards ? 0 : all.size() - 1)) % all.size();
    selection.JumpTo(all[index].machine, all[index].at);
    m_stepped = fault.Identity(history);
    m_place = Grouped(index + 1) + " of " + Grouped(all.size());
  }
  if (m_stepped != fault.Identity(history)) return;
  ContinueLine(TextWidth(m_place));
  LineLabel(m_place, colour::Dim());
}

void ProblemsPanel::DrawFault(Subject& subject, Selection& selection, const Fault& fault) {
  const ProblemEntry& problem = fault.first;
  const FaultDetails details = DetailsOf(subject.history, fault);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  PaintWarningSign(ImGui::GetWindowDrawList(), {start.x + Em(0.55F), start.y + Em(0.5F)});
  ImGui::Indent(Em(1.4F));
  Label(details.title, colour::Warning());
  ImGui::SameLine();
  Paragraph(fault.Message(subject.history));
  if (ImGui::IsItemClicked()) selection.JumpTo(problem.machine, problem.first);
  const std::string go = "Go to frame " + std::to_string(FrameOf(problem.first));
  if (Button(go.c_str(), {"Move the cursor to where it began"})) selection.JumpTo(problem.machine, problem.first);
  if (fault.machine_count > 1 || problem.count > 1) DrawSteps(subject.history, selection, fault);
  DrawActions(subject, selection, fault, details);
  ImGui::Unindent(Em(1.4F));
  ImGui::Separator();
}

void ProblemsPanel::Draw(Subject& subject, Selection& selection) {
  const Pane pane("##problems", {}, Pane::Scroll::Yes);
  if (!pane) return;
  m_heights.resize(Count(subject), Em(4));
  if (m_filtered_out != 0) Paragraph("The filter hides " + Counted(m_filtered_out, "problem") + ".", colour::Dim());
  if (m_open.empty() && m_filtered_out == 0) {
    Paragraph("No problems found.");
    Hint(
        "Statescope looks for a Goto that is overwritten, flapping, re-entry,\na request that is never served, and a "
        "machine that is stuck.");
    ImGui::Separator();
  }
  for (std::size_t i = 0; i < m_open.size(); ++i) {
    const float top = ImGui::GetCursorPosY();
    if (!ImGui::IsRectVisible({1, m_heights[i]})) {
      ImGui::Dummy({1, m_heights[i] - ImGui::GetStyle().ItemSpacing.y});
      continue;
    }
    ImGui::PushID(static_cast<int>(i));
    DrawFault(subject, selection, m_open[i]);
    ImGui::PopID();
    m_heights[i] = ImGui::GetCursorPosY() - top;
  }
  if (subject.history.problems.unlisted != 0)
    Paragraph("The list is full; " + Counted(subject.history.problems.unlisted, "more problem") + " went unlisted.",
              colour::Dim());
  m_hints.Draw(subject, selection);
  DrawSilenced(subject);
}

}  // namespace statescope::detail
