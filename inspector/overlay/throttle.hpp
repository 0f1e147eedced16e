#pragma once

#include <imgui.h>

#include "overlay/subject.hpp"

namespace statescope::detail {

// Decides when a panel recomputes its view. A panel asks IsDue() in each frame, and reports its work with Did(). The
// more work a view took, the more frames pass before the next, so the average cost per frame stays even.
class Throttle {
 public:
  // Frames go round these turns, and a costly view is refreshed only in its own. The machine list and History are
  // refreshed in every round, and this keeps their work out of the same frame. The machine list reads the machines in
  // its turn, and arranges its rows in the next. The summaries are due more rarely, and share the last turn.
  enum class Turn { Machines, MachineRows, History, Totals, Summaries };

  explicit Throttle(Turn turn = Turn::Summaries) : m_turn(turn) {}

  bool IsDue(std::uint64_t revision, const Subject& subject) {
    ++m_frames;
    if (m_revision && (revision == m_revision || !(HasWaited() || subject.IsStill()))) return false;
    m_revision = revision;
    m_frames = 0;
    return true;
  }
  // Makes a refresh due at once if the filter or the folds have changed, since the user is waiting to see the result.
  void ExpireOnNewView(const Subject& subject) {
    if (std::exchange(m_view_revision, subject.view_revision) != subject.view_revision) Expire();
  }
  void Did(std::size_t work) { m_wait = std::min(work / kWorkPerFrame, kLongestWait); }
  // As Did(), for a list that the user follows as the game runs. It never misses its turn.
  void DidList(std::size_t work) { m_wait = std::min(work / kWorkPerFrame, kWaitOfList); }
  // Shortens the present wait to that of a list, if `news` differs from the last time.
  void HurryOnChange(std::uint64_t news) {
    if (std::exchange(m_news, news) != news) m_wait = std::min(m_wait, kWaitOfList);
  }
  void Expire() { m_revision.reset(); }
  bool IsExpired() const { return !m_revision; }
  bool IsCostly() const { return m_wait >= kWaitOfList; }

 private:
  static constexpr std::size_t kWorkPerFrame = 2000;
  static constexpr std::size_t kLongestWait = 120;
  static constexpr std::size_t kTurns = static_cast<std::size_t>(Turn::Summaries) + 1;
  static constexpr std::size_t kWaitOfList = kTurns - 1;

  bool HasWaited() const {
    if (!IsCostly()) return m_frames > m_wait;
    const auto turn = static_cast<Turn>(static_cast<std::size_t>(ImGui::GetFrameCount()) % kTurns);
    const bool next_turn_is_late = m_frames + kTurns > m_wait + 1;
    return turn == m_turn && next_turn_is_late;
  }

  Turn m_turn;
  std::optional<std::uint64_t> m_revision;
  std::uint64_t m_view_revision = 0;
  std::uint64_t m_news = 0;
  std::size_t m_wait = 0;
  std::size_t m_frames = 0;
};

}  // namespace statescope::detail
