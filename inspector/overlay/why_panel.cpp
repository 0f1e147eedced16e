#include "overlay/why_panel.hpp"

#include "overlay/widgets.hpp"

namespace statescope::detail {
namespace {

// Writes the text on the current line if it fits there, and otherwise on a new one.
void Continue(const std::string& text, ImU32 ink) {
  if (text.empty()) return;
  ContinueLine(TextWidth(text) + Em(0.3F));
  Paragraph(text, ink);
}

bool ContinueWithLink(const std::string& text, std::string_view hint) {
  if (text.empty()) return false;
  ContinueLine(TextWidth(text));
  const bool is_clicked = Link(text);
  Hint(hint);
  return is_clicked;
}

// Returns whether the user chose to go to the other machine.
bool DrawOther(const std::string& title, const Cause& other) {
  Label(title, colour::Dim());
  if (other.machine != 0) return ContinueWithLink(other.text, "Go to that machine, as it was then");
  Continue(other.text, colour::Text());
  return false;
}

void DrawCondition(const History& history, Selection& selection, const ConditionFacts& facts, bool has_remark) {
  const float indent = TextWidth("false") + Em(0.8F);
  const float left = ImGui::GetCursorPosX();
  Label(facts.holds ? "true" : "false", !facts.is_reached ? colour::Dim()
                                        : facts.holds     ? colour::kGood
                                                          : colour::Warning());
  ImGui::SameLine(left + indent);
  ImGui::BeginGroup();
  Paragraph(facts.info.text);
  const MachineLog* const machine = history.machines.ById(selection.machine);
  if (machine != nullptr && ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    selection.menu_request = {machine->id, machine->type};
    selection.menu_request->condition = facts.info.text;
  }
  if (!facts.values.empty()) Continue("(" + facts.values + ")", facts.is_reached ? colour::Text() : colour::Dim());
  if (ContinueWithLink(history.names.PlaceOf(facts.info.site), "Show the source"))
    selection.source_request = facts.info.site;
  if (const std::string remark = has_remark ? RemarkOn(facts) : ""; !remark.empty()) {
    Continue(remark, colour::Dim());
    if (ContinueWithLink("go there", "Move the cursor to that frame"))
      selection.JumpTo(0,
                       EndOf(facts.is_reached && !NearestText(facts).empty() ? facts.closest_frame : facts.last_frame));
  }
  ImGui::EndGroup();
}

}  // namespace

void WhyPanel::Refresh(const Subject& subject, const Selection& selection, const MachineLog& machine) {
  const History& history = subject.history;
  const std::pair asked(machine.id, selection.cursor);
  if (std::exchange(m_asked, asked) != asked) m_throttle.Expire();
  m_throttle.ExpireOnNewView(subject);
  if (!m_throttle.IsDue(history.revision + history.Frame(), subject)) return;
  m_why = FindWhy(history, *subject.folds, machine, selection.cursor);
  constexpr std::size_t kWorkPerCondition = 1000;
  m_throttle.Did(kWorkPerCondition * m_why.conditions.size() + 4 * m_why.visits_read);
}

void WhyPanel::Draw(const Subject& subject, Selection& selection, const MachineLog& machine) {
  Refresh(subject, selection, machine);
  const Pane pane("##why", {}, Pane::Scroll::Yes);
  if (!pane) return;
  DrawArrival(subject.history, selection);
  DrawConditions(subject.history, selection);
}

void WhyPanel::DrawArrival(const History& history, Selection& selection) const {
  Paragraph(m_why.headline);
  if (!m_why.arrival.empty()) {
    // The sentence includes its file and line. Remove them, since they are shown as a link instead.
    const std::string place = history.names.PlaceOf(m_why.arrival_site);
    std::string arrival = m_why.arrival;
    const std::string in_brackets = history.names.PlaceInBrackets(m_why.arrival_site);
    if (const std::size_t named = arrival.rfind(in_brackets); named != arrival.npos)
      arrival.erase(named, in_brackets.size());
    Paragraph(arrival);
    if (ContinueWithLink(place, "Show the line that asked for it")) selection.source_request = m_why.arrival_site;
    if (ContinueWithLink("go there", "Move the cursor to that transition")) selection.JumpTo(0, m_why.arrival_at);
  }
  if (!m_why.lead_up.empty()) Paragraph("When it asked for that:", colour::Dim());
  for (const ConditionFacts& facts : m_why.lead_up) DrawCondition(history, selection, facts, false);
  for (const std::string& remark : m_why.remarks) Paragraph(remark, colour::Warning());
  for (const Cause& cause : m_why.causes) {
    if (DrawOther("Cause:", cause)) selection.Follow(cause);
  }
  for (const Why::Watch& link : m_why.links) {
    if (DrawOther(link.name + ":", link.value)) selection.JumpTo(link.value.machine, selection.cursor);
  }
}

void WhyPanel::DrawConditions(const History& history, Selection& selection) const {
  const std::vector<ConditionFacts>& conditions = m_why.conditions;
  if (m_why.in_place_of_conditions.empty() && conditions.empty()) return;
  ImGui::Separator();
  if (conditions.empty()) Paragraph(m_why.in_place_of_conditions, colour::Dim());
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    if (!conditions[i].is_reached && (i == 0 || conditions[i - 1].is_reached))
      Paragraph("Not reached now, as behind an early return:", colour::Warning());
    DrawCondition(history, selection, conditions[i], true);
  }
}

}  // namespace statescope::detail
