#include "overlay/story_panel.hpp"

#include "base/strings.hpp"

namespace statescope::detail {

void StoryPanel::Load(const Subject& subject) {
  const History& history = subject.history;
  StoryPage page = FindStoryPage(history, *subject.folds, Query(subject), m_range.last);
  m_range.first = page.first_frame;
  m_lines = std::move(page.lines);
  m_loaded_frame = history.Frame();
  const std::size_t machines = m_machine != 0 ? 1 : history.machines.All().size();
  m_throttle.Did(4 * page.events_read + 64 * m_lines.size() + 32 * machines);
}

void StoryPanel::LoadInPlace(const Subject& subject) {
  if (m_scroller.IsAtEnd() || m_scroller.First() >= m_lines.size()) return Load(subject);
  const StoryLine top = m_lines[m_scroller.First()];
  const std::uint64_t old_end = m_loaded_frame;
  Load(subject);
  if (m_range.last == kLastFrame && m_range.first > FrameOf(top.at)) {
    m_is_held = true;
    m_range.last = old_end;
    Load(subject);
  }
  const auto same = std::find_if(m_lines.begin(), m_lines.end(),
                                 [&](const StoryLine& line) { return line.at == top.at && line.text == top.text; });
  m_scroller.SetFirst(same != m_lines.end() ? static_cast<std::size_t>(same - m_lines.begin()) : LineAt(top.at));
}

std::size_t StoryPanel::LineAt(Moment moment) const {
  return NearestRow(m_lines, moment, [](const StoryLine& line) { return line.at; });
}

void StoryPanel::Refresh(const Subject& subject, const Selection& selection) {
  const History& history = subject.history;
  const MachineId machine = m_whole_game || history.machines.ById(selection.machine) == nullptr ? 0 : selection.machine;
  const bool recast = std::exchange(m_machine, machine) != machine;
  const bool jumped = std::exchange(m_jumps_seen, selection.jumps) != selection.jumps;
  const std::uint64_t frame = selection.IsLive() ? kLastFrame : selection.Frame(history);
  const bool out_of_range = frame < m_range.first || frame > m_range.last;
  const bool is_let_go = m_is_held && m_scroller.IsAtEnd();
  const bool turns_page = recast || (jumped && out_of_range) || is_let_go;
  if (turns_page) {
    m_range.last = !is_let_go && (frame < m_range.first || (out_of_range && !selection.IsLive())) ? frame : kLastFrame;
    m_is_held = false;
    m_throttle.Expire();
  }
  m_throttle.ExpireOnNewView(subject);
  if (m_throttle.IsDue(history.revision + history.machines.revision, subject))
    turns_page ? Load(subject) : LoadInPlace(subject);
  if (!recast && !jumped) return;
  if (selection.IsLive()) return m_scroller.FollowEnd();
  m_scroller.Reveal(LineAt(selection.event));
}

void StoryPanel::Draw(Subject& subject, Selection& selection) {
  const History& history = subject.history;
  Refresh(subject, selection);
  {
    Canvas canvas("##story", ImGui::GetFrameHeightWithSpacing());
    m_scroller.Update(canvas, canvas.box, canvas.box, m_lines.size());
    const float frame_width = SteadyWidth(std::to_string(history.Frame())) + Em(0.5F);
    if (m_lines.empty())
      PaintText(canvas.draw, m_scroller.RowBox(canvas.box, 0), "Nothing has happened yet.", colour::Dim());
    for (std::size_t i = m_scroller.First(); i < m_scroller.End(); ++i) {
      const StoryLine& line = m_lines[i];
      Box box = m_scroller.RowBox(canvas.box, i);
      canvas.PaintRowBackground(box, line.at == selection.event);
      const Box whole = box;
      PaintText(canvas.draw, box.Take(frame_width), std::to_string(FrameOf(line.at)), colour::Dim(), Align::Right);
      box.Take(Em(0.8F));
      if (canvas.PaintLinkedCell(box, line.text, line.link.machine != 0 ? Printable(line.link.text) : "",
                                 colour::Text()))
        selection.Follow(line.link);
      if (canvas.Clicks(whole)) selection.JumpTo(line.machine, line.at);
    }
  }

  const MachineLog* const machine = history.machines.ById(m_machine);
  const float buttons =
      ButtonWidth("Whole game") + ButtonWidth("Values") + ButtonWidth("Copy") + 2 * ImGui::GetStyle().ItemSpacing.x;
  const std::string since = m_range.first != 0 ? ", from frame " + std::to_string(m_range.first) : "";
  const std::string until = m_range.last < history.Frame() ? ", up to frame " + std::to_string(m_range.last) : "";
  LineLabel("The story of " + (machine != nullptr ? LabelOf(history, *machine) : "the whole game") + since + until,
            colour::Dim(), std::max(1.0F, ImGui::GetContentRegionAvail().x - buttons - Em()));
  ContinueAtRight(buttons);
  if (Button("Whole game", {"Tell of every machine, not just the selected one", {}, m_whole_game}))
    m_whole_game = !m_whole_game;
  ImGui::SameLine();
  if (Button("Values", {"Add the watched values that changed with each transition", {}, m_shows_values})) {
    m_shows_values = !m_shows_values;
    m_throttle.Expire();
  }
  ImGui::SameLine();
  if (Button("Copy", {"Copy this story, from its first frame"}))
    ImGui::SetClipboardText(WholeStoryText(history, *subject.folds, Query(subject)).c_str());
}

}  // namespace statescope::detail
