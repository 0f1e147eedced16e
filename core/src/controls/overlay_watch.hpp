#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace statescope::detail {

// Tells whether the game still draws the overlay. A pause that the overlay began ends when the overlay is hidden, since
// nothing on screen would explain it. A game that draws nothing at all, as when it is minimised, has not hidden the
// overlay.
class OverlayWatch {
 public:
  static constexpr std::uint64_t kFramesUntilGone = 60;
  // Counts ImGui's frames, whether or not the overlay was drawn in them. It needs no lock.
  static void UiFramesPassed(std::uint64_t count);

  void Drawn();
  bool Shows() const { return m_drawn_at && !IsGone(); }
  bool IsGone() const;

 private:
  std::optional<std::chrono::steady_clock::time_point> m_drawn_at;
  std::uint64_t m_drawn_in = 0;
};

}  // namespace statescope::detail
