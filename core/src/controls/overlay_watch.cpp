#include "controls/overlay_watch.hpp"

#include <atomic>

namespace statescope::detail {
namespace {

std::atomic<std::uint64_t> g_ui_frames{0};

}  // namespace

void OverlayWatch::UiFramesPassed(std::uint64_t count) { g_ui_frames += count; }

void OverlayWatch::Drawn() {
  m_drawn_at = std::chrono::steady_clock::now();
  m_drawn_in = g_ui_frames;
}

// Both frames and time must have passed, so that neither a stall nor a burst of frames looks like a hidden overlay.
bool OverlayWatch::IsGone() const {
  return m_drawn_at && g_ui_frames - m_drawn_in > kFramesUntilGone &&
         std::chrono::steady_clock::now() - *m_drawn_at > std::chrono::seconds(1);
}

}  // namespace statescope::detail
