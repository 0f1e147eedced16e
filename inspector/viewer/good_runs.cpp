#include "viewer/good_runs.hpp"

#include "base/strings.hpp"

namespace statescope::detail {

std::string GoodRuns::Add(const std::string& path) {
  CaptureView& view = m_views.emplace_back(path, CaptureView::Role::Beside);
  if (std::string fault = view.Fault(); !fault.empty()) {
    m_views.pop_back();
    return fault;
  }
  m_statistics.emplace_back().Add(*view.CurrentHistory());
  m_compared.reset();
  return {};
}

void GoodRuns::Refresh(const std::shared_ptr<History>& history) {
  const Clock::time_point now = Clock::now();
  const std::uint64_t revision = history->revision + history->Frame();
  if (m_compared.lock() == history && (revision == m_compared_revision || now < m_next_look)) return;
  Statistics run;
  run.Add(*history);
  m_surprises = FindSurprises(run, m_statistics);
  m_caveat = CaveatOfComparison(run, m_statistics);
  m_compared = history;
  m_compared_revision = revision;
  // While a game runs, compare seldom, so that the list keeps still long enough to be read and takes little of the
  // time.
  m_next_look = now + std::chrono::seconds(2) + 20 * (Clock::now() - now);
}

void GoodRuns::DrawDifferences(const std::shared_ptr<History>& history, Selection& selection) {
  constexpr std::size_t kMostRows = 6;
  Refresh(history);
  const bool closes = Button("Stop comparing");
  ImGui::SameLine();
  const std::string advice =
      m_surprises.empty()
          ? kNoSurprises
          : "The most surprising differences come first, and any may be nothing. Click one to see it in both runs.";
  LineLabel(m_caveat.empty() ? advice : m_caveat, colour::Dim(), std::max(1.0F, ImGui::GetContentRegionAvail().x));
  const auto rows = static_cast<float>(std::clamp<std::size_t>(m_surprises.size(), 1, kMostRows));
  if (const Pane pane{"##differences", {0, rows * RowHeight()}}) {
    const Canvas canvas("##list");
    m_scroller.Update(canvas, canvas.box, canvas.box, m_surprises.size());
    for (std::size_t i = m_scroller.First(); i < m_scroller.End(); ++i) {
      const Surprise& surprise = m_surprises[i];
      const std::string text = surprise.type + ": " + surprise.text;
      const std::string place = surprise.here.machine != 0 ? surprise.here.Described() : "";
      const Box whole = m_scroller.RowBox(canvas.box, i);
      Box box = whole;
      canvas.PaintRowBackground(whole, text == m_clicked);
      PaintText(canvas.draw, box.Take(Em(2.2F)), std::to_string(i + 1) + ".", colour::Dim());
      canvas.PaintCell(box.Take(box.Width() - std::min(TextWidth(place) + Em(), box.Width() / 3)), text,
                       colour::Text());
      canvas.PaintCell(box, place, colour::Link(), Align::Right);
      if (!canvas.Clicks(whole)) continue;
      m_clicked = text;
      if (surprise.here.machine != 0) selection.JumpTo(surprise.here.machine, surprise.here.at);
      if (surprise.good.machine == 0) continue;
      m_shown = surprise.good.run;
      ViewAt(m_shown).TheSelection().JumpTo(surprise.good.machine, surprise.good.at);
    }
  }
  ImGui::Separator();
  if (closes) *this = {};
}

void GoodRuns::DrawPanels() {
  if (IsEmpty()) return;
  ImGui::PushID(&ViewAt(m_shown));
  ViewAt(m_shown).Draw();
  ImGui::PopID();
}

}  // namespace statescope::detail
