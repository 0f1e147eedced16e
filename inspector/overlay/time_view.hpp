// The stretch of frames that the timelines and the plots show.
#pragma once

#include <algorithm>
#include <cmath>

#include "views/spans.hpp"

namespace statescope::detail {

class TimeView {
 public:
  // `end` is one past the last frame.
  void Update(std::uint64_t end) {
    m_end = static_cast<double>(end);
    if (m_fits_all) m_frames = std::max(kFewestFrames, m_end);
    m_left = m_follows ? LastLeft() : std::clamp(m_left, 0.0, LastLeft());
  }

  TimeAxis Axis(double width) const {
    width = std::max(width, 1.0);
    return {static_cast<std::int64_t>(m_left), m_left - std::floor(m_left), width / m_frames, width};
  }

  // `at` is the point that stays put, from 0 at the left edge to 1 at the right.
  void Zoom(double factor, double at) {
    const double anchor = m_left + at * m_frames;
    m_frames = std::clamp(m_frames * factor, kFewestFrames, std::max(m_end, kUsualFrames));
    m_fits_all = false;
    MoveTo(anchor - at * m_frames);
  }
  void Pan(double share) { MoveTo(m_left + share * m_frames); }
  void Reveal(std::uint64_t frame) {
    const auto at = static_cast<double>(frame);
    if (at < m_left || at >= m_left + m_frames) m_left = std::clamp(at - m_frames / 2, 0.0, LastLeft());
    m_follows = m_fits_all;
  }
  void Follow() { m_follows = true; }
  void FitAll() { m_fits_all = m_follows = true; }
  bool Follows() const { return m_follows; }
  std::uint64_t FirstInView() const { return static_cast<std::uint64_t>(m_left); }

 private:
  static constexpr double kFewestFrames = 8;
  static constexpr double kUsualFrames = 600;

  double LastLeft() const { return std::max(0.0, m_end - m_frames); }
  void MoveTo(double left) {
    m_follows = left >= LastLeft() - 1e-6;
    m_left = std::clamp(left, 0.0, LastLeft());
  }

  // A double holds every frame number that a run can reach exactly.
  double m_left = 0;
  double m_frames = kUsualFrames;
  double m_end = 1;
  bool m_follows = true;
  bool m_fits_all = false;
};

}  // namespace statescope::detail
