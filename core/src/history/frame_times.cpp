#include "history/frame_times.hpp"

#include <algorithm>
#include <cmath>

namespace statescope::detail {
namespace {

double Between(const FrameTimes::Knot& before, const FrameTimes::Knot& after, std::uint64_t frame) {
  const double share = static_cast<double>(frame - before.frame) / static_cast<double>(after.frame - before.frame);
  return before.seconds + share * (after.seconds - before.seconds);
}

}  // namespace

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
  if (m_knots.size() >= m_most) Thin();
  m_knots.push_back({frame, seconds});
}

void FrameTimes::AddPause(std::uint64_t first, std::uint64_t last) {
  if (!m_pauses.empty() && m_pauses.back().last == first) {
    m_pauses.back().last = last;
    return;
  }
  const std::uint64_t still_before = StillUntil(first);
  // When the list is full, its older half is dropped.
  if (m_pauses.size() > m_most / 4)
    m_pauses.erase(m_pauses.begin(), m_pauses.begin() + static_cast<std::ptrdiff_t>(m_pauses.size() / 2));
  m_pauses.push_back({first, last, still_before});
}

std::uint64_t FrameTimes::StillUntil(std::uint64_t frame) const {
  if (m_pauses.empty()) return 0;
  const auto after = std::partition_point(m_pauses.begin() + 1, m_pauses.end(),
                                          [&](const Pause& pause) { return pause.first < frame; });
  const Pause& pause = *(after - 1);
  return pause.still_before + std::clamp(frame, pause.first, pause.last) - pause.first;
}

// Looks at every second knot, and drops the half of those that lie nearest to the line through their neighbours.
void FrameTimes::Thin() {
  std::vector<std::pair<double, std::size_t>> misses;
  for (std::size_t i = 1; i + 1 < m_knots.size(); i += 2)
    misses.emplace_back(std::abs(Between(m_knots[i - 1], m_knots[i + 1], m_knots[i].frame) - m_knots[i].seconds), i);
  const auto middle = misses.begin() + static_cast<std::ptrdiff_t>(misses.size() / 2);
  std::nth_element(misses.begin(), middle, misses.end());
  constexpr double kGone = -1;
  for (auto miss = misses.begin(); miss != middle; ++miss) m_knots[miss->second].seconds = kGone;
  m_knots.erase(std::remove_if(m_knots.begin(), m_knots.end(), [](const Knot& knot) { return knot.seconds == kGone; }),
                m_knots.end());
}

void FrameTimes::DropAfter(std::uint64_t frame) {
  const double seconds = At(frame);
  while (m_knots.back().frame > frame) m_knots.pop_back();
  if (m_knots.back().frame != frame) m_knots.push_back({frame, seconds});
  while (!m_pauses.empty() && m_pauses.back().first >= frame) m_pauses.pop_back();
  if (!m_pauses.empty()) m_pauses.back().last = std::min(m_pauses.back().last, frame);
}

double FrameTimes::At(std::uint64_t frame) const {
  if (m_knots.size() == 1) return 0;
  const auto after = std::partition_point(m_knots.begin() + 1, m_knots.end() - 1,
                                          [&](const Knot& knot) { return knot.frame < frame; });
  return Between(*(after - 1), *after, frame);
}

}  // namespace statescope::detail
