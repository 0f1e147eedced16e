#pragma once

#include <cstdint>
#include <vector>

namespace statescope::detail {

// The game time of each frame, stored as straight lines between knots. A game with a fixed step needs only two knots.
// When the budget is full, the knots that change the line least are dropped.
class FrameTimes {
 public:
  struct Knot {
    std::uint64_t frame;
    double seconds;
  };

  explicit FrameTimes(std::size_t budget) : m_most(budget / sizeof(Knot)) {}

  // A frame that is not later than the last one is ignored.
  void Add(std::uint64_t frame, double seconds);
  void DropAfter(std::uint64_t frame);
  // Past the last frame, time goes on at the last rate.
  double At(std::uint64_t frame) const;
  // How many of the frames after `first`, up to `last`, took no time.
  std::uint64_t StillFrames(std::uint64_t first, std::uint64_t last) const {
    return StillUntil(last) - StillUntil(first);
  }

  // The frames after `first`, up to `last`, took no time. These are kept apart from the knots, which may be thinned.
  struct Pause {
    std::uint64_t first;
    std::uint64_t last;
    std::uint64_t still_before;
  };

  const std::vector<Knot>& Knots() const { return m_knots; }
  const std::vector<Pause>& Pauses() const { return m_pauses; }
  // A reader first takes the pauses from the knots, since older captures have nothing better.
  void ClearPauses() { m_pauses.clear(); }
  // It must not begin before the last one ends.
  void AddPause(std::uint64_t first, std::uint64_t last);

 private:
  void Thin();
  std::uint64_t StillUntil(std::uint64_t frame) const;

  std::size_t m_most;
  std::vector<Knot> m_knots{{0, 0.0}};
  std::vector<Pause> m_pauses;
};

}  // namespace statescope::detail
