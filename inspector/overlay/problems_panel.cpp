#include "overlay/problems_panel.hpp"

#include "analysis/problem_text.hpp"
#include "base/strings.hpp"
#include "history/problem_finder.hpp"
#include "overlay/widgets.hpp"

namespace statescope::detail {
namespace {

void DrawActions(Subject& subject, Selection& selection, const ProblemEntry& problem) {
  const History& history = subject.history;
  const MachineLog* const machine = history.machines.ById(problem.machine);
  const std::string go = "Go to frame " + std::to_string(FrameOf(problem.first));
  if (Button(go.c_str(), {"Move the cursor to where it began"})) selection.JumpTo(problem.machine, problem.first);

  // A stay begins with a request, which may have come a frame earlier.
  std::uint64_t request_frame = FrameOf(problem.first);
  if (machine != nullptr && problem.kind == ProblemKind::Stuck) {
    const std::size_t count = machine->visits.CountUntil(problem.first);
    if (count > 0) request_frame = machine->visits[count - 1].RequestFrame();
  }
  ContinueLine(ButtonWidth("Rewind to here"));
  if (Button("Rewind to here",
             {"Put the game just before the frame where it began", subject.WhyNotRewindBefore(request_frame)}))
    subject.RewindBefore(request_frame);
  ContinueLine(ButtonWidth("Silence"));
  if (Button("Silence", {"Hide this kind of problem for this machine"})) {
    subject.Ask(Command::Of(SilenceRule(machine != nullptr ? history.LabelOf(*machine) : problem.name, problem.kind)));
  }

  for (const Lead& lead : LeadsOf(history, problem)) {
    const std::string place = history.names.PlaceOf(lead.site);
    ContinueLine(TextWidth(lead.role) + TextWidth(place) + Em(0.3F));
    ImGui::AlignTextToFramePadding();
    Label(lead.role, colour::Dim());
    ImGui::SameLine(0, Em(0.3F));
    if (Link(place)) selection.source_request = lead.site;
  }
}

void DrawProblem(Subject& subject, Selection& selection, const ProblemEntry& problem) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  PaintWarningSign(ImGui::GetWindowDrawList(), {start.x + Em(0.55F), start.y + Em(0.5F)});
  ImGui::Indent(Em(1.4F));
  Label(TitleOf(problem.kind), colour::Warning());
  ImGui::SameLine();
  Paragraph(Message(subject.history, problem));
  if (ImGui::IsItemClicked()) selection.JumpTo(problem.machine, problem.first);
  DrawActions(subject, selection, problem);
  ImGui::Unindent(Em(1.4F));
  ImGui::Separator();
}

void DrawSilenced(Subject& subject) {
  std::vector<Rule> undo;
  for (Rule rule : subject.history.Rules()) {
    rule.value = Rule::kRemove;
    if (rule.kind == Rule::Kind::Silence) undo.push_back(std::move(rule));
  }
  if (undo.empty()) return;
  if (!Button("Show silenced", {"Lift every silence, the game's own included"})) return;
  for (const Rule& rule : undo) subject.Ask(Command::Of(rule));
}

}  // namespace

std::size_t ProblemsPanel::Count(const History& history) {
  if (std::exchange(m_revision, history.problems.revision) != history.problems.revision) m_open = OpenProblems(history);
  return m_open.size();
}

void ProblemsPanel::Draw(Subject& subject, Selection& selection) {
  const Pane pane("##problems", {}, Pane::Scroll::Yes);
  if (!pane) return;
  m_heights.resize(Count(subject.history), Em(4));
  if (m_open.empty()) {
    Paragraph("No problems found.");
    Paragraph(
        "Statescope looks for a Goto that is overwritten, flapping, re-entry every frame, a request that Update never "
        "serves, and a machine that is stuck.",
        colour::Dim());
  }
  for (std::size_t i = 0; i < m_open.size(); ++i) {
    const float top = ImGui::GetCursorPosY();
    if (!ImGui::IsRectVisible({1, m_heights[i]})) {
      ImGui::Dummy({1, m_heights[i] - ImGui::GetStyle().ItemSpacing.y});
      continue;
    }
    ImGui::PushID(static_cast<int>(i));
    DrawProblem(subject, selection, *m_open[i]);
    ImGui::PopID();
    m_heights[i] = ImGui::GetCursorPosY() - top;
  }
  if (subject.history.problems.unlisted != 0)
    Paragraph("The list is full; " + Counted(subject.history.problems.unlisted, "more problem") + " went unlisted.",
              colour::Dim());
  DrawSilenced(subject);
}

}  // namespace statescope::detail
