#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace demo {

constexpr float kPi = 3.14159265F;

// In tiles, with y down.
struct Vec {
  float x = 0;
  float y = 0;

  Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  Vec operator*(float factor) const { return {x * factor, y * factor}; }
  float Length() const { return std::sqrt(x * x + y * y); }
  float Angle() const { return std::atan2(y, x); }
  Vec Unit() const { return Length() > 0 ? *this * (1 / Length()) : Vec{}; }
};

inline Vec Direction(float angle) { return {std::cos(angle), std::sin(angle)}; }
inline float Distance(Vec a, Vec b) { return (a - b).Length(); }
// The short way round, from -pi to pi.
inline float TurnBetween(float from, float to) { return std::remainder(to - from, 2 * kPi); }

// The same numbers on every platform, unlike the standard distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : m_state(seed) {}

  int Between(int low, int high) {
    m_state = m_state * 6364136223846793005U + 1442695040888963407U;
    return low + static_cast<int>((m_state >> 33) % static_cast<std::uint64_t>(high - low + 1));
  }

 private:
  std::uint64_t m_state;
};

}  // namespace demo
