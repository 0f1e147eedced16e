#include "overlay/playback.hpp"

#include "overlay/widgets.hpp"

namespace statescope::detail {

void Playback::DrawButton(const Subject& subject, Selection& selection, std::uint64_t first_in_view) {
  const char* const hint = m_plays ? "Hold the cursor here" : "Move the cursor on at the game's own speed";
  if (!Button(m_plays ? "Stop###play" : "Play###play", {hint, {}, m_plays, false, ButtonWidth("Stop")})) return;
  m_plays = !m_plays;
  if (!m_plays) return;
  if (selection.Frame(subject.history) == subject.history.Frame()) selection.JumpTo(0, EndOf(first_in_view));
  PlayFrom(subject.history, selection.cursor);
}

void Playback::PlayFrom(const History& history, Moment cursor) {
  m_cursor = cursor;
  m_lead = ImGui::GetTime() - history.times.At(FrameOf(cursor));
}

void Playback::Advance(const Subject& subject, Selection& selection) {
  const History& history = subject.history;
  m_plays = m_plays && !selection.IsLive();
  if (!m_plays) return;
  if (selection.cursor != m_cursor || ImGui::IsMouseDown(ImGuiMouseButton_Left))
    return PlayFrom(history, selection.cursor);
  std::uint64_t reached = FrameOf(m_cursor);
  for (std::uint64_t beyond = history.Frame() + 1; beyond - reached > 1;) {
    const std::uint64_t middle = reached + (beyond - reached) / 2;
    if (history.times.At(middle) + m_lead <= ImGui::GetTime()) {
      reached = middle;
    } else {
      beyond = middle;
    }
  }
  m_plays = reached < history.Frame();
  // At the end, the cursor goes live, unless the game is showing a past frame, which the live panels would not match.
  if (!m_plays && !subject.ShownFrame()) return selection.GoLive();
  if (reached != FrameOf(m_cursor)) selection.JumpTo(0, m_cursor = EndOf(reached));
}

}  // namespace statescope::detail
