#include "history/frame_times.hpp"

#include <algorithm>
#include <cmath>

namespace statescope::detail {

void FrameTimes::Add(std::uint64_t frame, double seconds) {
  constexpr double kLongestRun = 1e12;
  constexpr double kTolerance = 1e-7;
  const Knot last = m_knots.back();
  if (frame <= last.frame) return;
  seconds = seconds >= last.seconds ? std::min(seconds, kLongestRun) : last.seconds;

  if (m_knots.size() > 1) {
    const Knot before = m_knots[m_knots.size() - 2];
    const double miss = (seconds - last.seconds) * static_cast<double>(last.frame - before.frame) -
                        (last.seconds - before.seconds) * static_cast<double>(frame - last.frame);
    if (std::abs(miss) <= kTolerance * static_cast<double>(frame - before.frame)) m_knots.pop_back();
  }
  if (m_knots.size() >= m_most) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < m_knots.size(); ++i) {
      if (i % 2 == 0 || i > m_knots.size() / 2) m_knots[kept++] = m_knots[i];
    }
    m_knots.resize(kept);
  }
  m_knots.push_back({frame, seconds});
}

void FrameTimes::DropAfter(std::uint64_t frame) {
  const double seconds = At(frame);
  while (m_knots.back().frame > frame) m_knots.pop_back();
  Add(frame, seconds);
}

double FrameTimes::At(std::uint64_t frame) const {
  if (m_knots.size() == 1) return 0;
  const auto after = std::partition_point(m_knots.begin() + 1, m_knots.end() - 1,
                                          [&](const Knot& knot) { return knot.frame < frame; });
  const Knot& before = *(after - 1);
  const double share = static_cast<double>(frame - before.frame) / static_cast<double>(after->frame - before.frame);
  return before.seconds + share * (after->seconds - before.seconds);
}

}  // namespace statescope::detail
