#pragma once

#include <cstdint>
#include <vector>

namespace statescope::detail {

// The game time of each frame, as a line through knots. A fixed step needs two; those that matter least go to fit.
class FrameTimes {
 public:
  struct Knot {
    std::uint64_t frame;
    double seconds;
  };

  explicit FrameTimes(std::size_t budget) : m_most(budget / sizeof(Knot)) {}

  // Frames must rise.
  void Add(std::uint64_t frame, double seconds);
  void DropAfter(std::uint64_t frame);
  // Past the last frame, time goes on at the last rate.
  double At(std::uint64_t frame) const;

  const std::vector<Knot>& Knots() const { return m_knots; }

 private:
  void Thin();

  std::size_t m_most;
  std::vector<Knot> m_knots{{0, 0.0}};
};

}  // namespace statescope::detail
