#include "app/scenery.hpp"

#include <statescope/inspector.hpp>

namespace demo {
namespace {

constexpr Colour kFloor{0.125F, 0.145F, 0.20F};
constexpr Colour kOtherFloor{0.135F, 0.157F, 0.215F};
constexpr Colour kWall{0.27F, 0.31F, 0.41F};
constexpr Colour kWallFace{0.185F, 0.21F, 0.29F};
constexpr Colour kShadow{0, 0, 0, 0.35F};
constexpr Colour kWhite{1, 1, 1};
constexpr Colour kThief{0.36F, 0.86F, 0.74F};
constexpr Colour kGemColour{0.95F, 0.45F, 0.85F};
constexpr Colour kDoorColour{0.85F, 0.62F, 0.33F};

Colour MoodOf(const Guard& guard) {
  const float alarm = guard.IsChasing() ? 1 : guard.Suspicion() * 0.7F;
  return {1, 0.86F - 0.52F * alarm, 0.48F - 0.18F * alarm};
}

template <class Draw>
void ForEachTile(bool walls, Draw&& draw) {
  for (int row = 0; row < level::kHeight; ++row) {
    for (int column = 0; column < level::kWidth; ++column) {
      if (level::IsWall(column, row) == walls) draw(column, row, level::Tile(column, row) - Vec{0.5F, 0.5F});
    }
  }
}

void DrawWalls(Shapes& shapes) {
  ForEachTile(true, [&](int column, int row, Vec corner) {
    shapes.Rect(corner, corner + Vec{1, 1}, kWall);
    if (level::IsWall(column, row + 1)) return;
    shapes.Rect(corner + Vec{0, 0.72F}, corner + Vec{1, 1}, kWallFace);
    shapes.Rect(corner + Vec{0, 1}, corner + Vec{1, 1.14F}, kShadow.Faded(0.2F));
  });
}

void DrawCone(const Scene& scene, const Guard& guard, Shapes& shapes) {
  constexpr int kRays = 48;
  const auto ray = [&](int i) {
    const Vec direction = Direction(guard.Facing() + Guard::kSightAngle * (2 * static_cast<float>(i) / kRays - 1));
    const float range = scene.SightRange(guard.Position(), direction, Guard::kSightRange);
    return Shapes::Vertex{guard.Position() + direction * range,
                          MoodOf(guard).Faded(0.42F - 0.37F * range / Guard::kSightRange)};
  };
  for (int i = 0; i < kRays; ++i) shapes.Triangle({guard.Position(), MoodOf(guard).Faded(0.42F)}, ray(i), ray(i + 1));
}

void DrawGem(Vec at, float size, Shapes& shapes) {
  shapes.Disc(at, 0.1F, kGemColour.Faded(0.4F), 3 * size);
  shapes.Disc(at, size, kGemColour, 0.04F, 4);
  shapes.Triangle({at, kWhite.Faded(0.7F)}, {at + Vec{-size, 0}, kWhite.Faded(0.3F)},
                  {at + Vec{0, -size}, kWhite.Faded(0.3F)});
}

void DrawFigure(Vec at, Vec heading, Colour colour, bool selected, Shapes& shapes) {
  shapes.Disc(at + Vec{0.04F, 0.1F}, 0.28F, kShadow, 0.16F);
  if (selected) {
    shapes.Disc(at, 0.46F, kWhite);
    shapes.Disc(at, 0.38F, kFloor);
  }
  shapes.Disc(at, 0.31F, colour);
  const Vec side{-heading.y, heading.x};
  for (const float offset : {-0.12F, 0.12F})
    shapes.Disc(at + heading * 0.15F + side * offset, 0.045F, kFloor, 0.03F, 8);
}

}  // namespace

void DrawWorld(const World& world, Shapes& shapes) {
  const Scene& scene = world.scene;
  ForEachTile(false, [&](int column, int row, Vec corner) {
    shapes.Rect(corner, corner + Vec{1, 1}, (column + row) % 2 == 0 ? kFloor : kOtherFloor);
  });
  shapes.Disc(level::kExit, 0.62F, kThief.Faded(0.5F), 0.05F, 32);
  shapes.Disc(level::kExit, 0.52F, {0.14F, 0.25F, 0.27F}, 0.05F, 32);
  for (const Guard& guard : world.guards) {
    if (!guard.IsInCrowd()) DrawCone(scene, guard, shapes);
  }
  DrawWalls(shapes);
  for (std::size_t i = 0; i < Scene::kDoorCount; ++i) {
    const float leaf = 0.5F - 0.42F * scene.door_open[i];
    shapes.Rect(level::kDoors[i] + Vec{-0.15F, -0.5F}, level::kDoors[i] + Vec{0.15F, leaf - 0.51F}, kDoorColour);
    shapes.Rect(level::kDoors[i] + Vec{-0.15F, 0.51F - leaf}, level::kDoors[i] + Vec{0.15F, 0.5F}, kDoorColour);
  }
  if (!scene.has_gem) DrawGem(level::kGem, 0.38F, shapes);

  for (const Guard& guard : world.guards) {
    if (guard.IsInCrowd()) shapes.Disc(guard.Position(), 0.09F, MoodOf(guard), 0, 4);
  }
  for (const Guard& guard : world.guards) {
    if (!guard.IsInCrowd())
      DrawFigure(guard.Position(), Direction(guard.Facing()), MoodOf(guard), statescope::IsSelected(guard.Machine()),
                 shapes);
  }
  if (world.player.IsDashing())
    shapes.Disc(scene.player - world.player.Heading() * 0.35F, 0.1F, kThief.Faded(0.5F), 0.7F);
  DrawFigure(scene.player, world.player.Heading(), kThief, statescope::IsSelected(world.player.Machine()), shapes);
  if (scene.has_gem) DrawGem(scene.player - world.player.Heading() * 0.4F, 0.2F, shapes);
}

}  // namespace demo
