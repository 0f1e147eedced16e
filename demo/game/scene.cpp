#include "game/scene.hpp"

namespace demo {

bool Scene::IsSolid(Vec point) const {
  if (level::IsWall(static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y)))) return true;
  for (std::size_t i = 0; i < kDoorCount; ++i) {
    const Vec offset = point - level::kDoors[i];
    if (door_open[i] < 0.6F && std::abs(offset.x) < 0.15F && std::abs(offset.y) < 0.5F) return true;
  }
  return false;
}

float Scene::SightRange(Vec from, Vec direction, float most) const {
  constexpr float kStride = 0.05F;
  const int strides = static_cast<int>(most / kStride);
  for (int i = 1; i <= strides; ++i) {
    if (IsSolid(from + direction * (static_cast<float>(i) * kStride))) return static_cast<float>(i) * kStride;
  }
  return most;
}

Vec Scene::Walk(Vec from, Vec step) const {
  constexpr float kBody = 0.28F;
  const auto fits = [&](Vec at) {
    return !IsSolid(at + Vec{kBody, kBody}) && !IsSolid(at + Vec{kBody, -kBody}) && !IsSolid(at + Vec{-kBody, kBody}) &&
           !IsSolid(at + Vec{-kBody, -kBody});
  };
  if (fits(from + step)) return from + step;
  for (const Vec along : {Vec{step.x, 0}, Vec{0, step.y}}) {
    const Vec slid = from + along.Unit() * std::min(step.Length(), 4 * along.Length());
    if (along.Length() > 0 && fits(slid)) return slid;
  }
  return from;
}

}  // namespace demo
