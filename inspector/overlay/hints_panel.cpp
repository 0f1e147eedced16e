#include "overlay/hints_panel.hpp"

#include "overlay/widgets.hpp"

namespace statescope::detail {

void HintsPanel::Refresh(const Subject& subject) {
  constexpr std::size_t kLeastWork = 60000;  // Even a small game's hints are renewed only twice a second.
  const History& history = subject.history;
  if (!m_list.IsSearching() && m_throttle.IsDue(history.revision + history.Frame(), subject))
    m_list.StartSearch(history);

  if (const std::optional<std::size_t> work = m_list.ContinueSearch(history, subject.IsStill()))
    m_throttle.Did(kLeastWork + *work);
}

void HintsPanel::HistoryReplaced() {
  std::vector<Rule> settled = std::move(m_settled);
  *this = {};
  m_settled = std::move(settled);
}

void HintsPanel::DrawHint(Subject& subject, Selection& selection, const HintEntry& hint) {
  const History& history = subject.history;
  const StaySurvey::Example& example = hint.example;
  const HintDetails details = DetailsOf(history, hint);
  ImGui::Indent(Em(1.4F));
  Label("Hint", colour::Dim());
  ImGui::SameLine();
  Paragraph(details.message);
  if (ImGui::IsItemClicked()) selection.JumpTo(example.machine, example.began);
  const std::string go = "Go to frame " + std::to_string(FrameOf(example.began));
  if (Button(go.c_str(), {"Move the cursor to where it began"})) selection.JumpTo(example.machine, example.began);
  for (const HintDetails::Offer& offer : details.offers) {
    if (!ButtonInLine(offer.label.c_str(), {offer.effect})) continue;
    subject.Ask(Command::Of(offer.rule));
    m_settled.push_back(offer.rule);
  }
  if (const std::string place = history.names.PlaceOf(details.site); !place.empty()) {
    ContinueLine(TextWidth(place));
    if (Link(place)) selection.source_request = details.site;
  }
  ImGui::Unindent(Em(1.4F));
  ImGui::Separator();
}

void HintsPanel::DrawSettled(Subject& subject) {
  if (m_settled.empty()) return;
  Paragraph("To keep that in later runs, add this to your game:", colour::Dim());
  std::string code;
  for (const std::string& line : CodeToKeep(m_settled)) {
    Paragraph(line);
    code += line + "\n";
  }
  if (Button("Copy code", {"Put these lines on the clipboard"})) ImGui::SetClipboardText(code.c_str());
  if (ButtonInLine("Undo", {"Take the last of these back"})) {
    m_settled.back().value = Rule::kRemove;
    subject.Ask(Command::Of(m_settled.back()));
    m_settled.pop_back();
  }
  ImGui::Separator();
}

void HintsPanel::Draw(Subject& subject, Selection& selection) {
  Refresh(subject);
  DrawSettled(subject);
  for (const HintEntry& hint : m_list.Hints(subject.history)) {
    const MachineLog* const machine = subject.history.machines.ById(hint.example.machine);
    if (machine == nullptr || !subject.filter->Passes(subject.history, *machine)) continue;
    ImGui::PushID(hint.example.site);
    ImGui::PushID(static_cast<int>(hint.kind) << 16 | hint.example.exit);
    DrawHint(subject, selection, hint);
    ImGui::PopID();
    ImGui::PopID();
  }
}

}  // namespace statescope::detail
