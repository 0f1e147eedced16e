#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace statescope::detail {

// Tells whether the game still draws the overlay. A pause that it began ends if it goes, since nothing would explain
// it.
class OverlayWatch {
 public:
  void Drawn() {
    m_drawn_at = std::chrono::steady_clock::now();
    m_calls = 0;
  }
  void BeginFrameCalled() { ++m_calls; }

  bool Shows() const { return m_drawn_at && !IsGone(); }
  // Both measures, so that neither a stall nor a burst of simulation steps looks like a hidden overlay.
  bool IsGone() const {
    constexpr std::uint64_t kCalls = 60;
    return m_calls > kCalls && m_drawn_at && std::chrono::steady_clock::now() - *m_drawn_at > std::chrono::seconds(1);
  }

 private:
  std::optional<std::chrono::steady_clock::time_point> m_drawn_at;
  std::uint64_t m_calls = 0;
};

}  // namespace statescope::detail
