// The floor plan, and the way from any tile to any other.
#pragma once

#include "game/vec.hpp"

namespace demo::level {

constexpr int kWidth = 40;
constexpr int kHeight = 10;

constexpr Vec Tile(int column, int row) { return {static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F}; }
constexpr Vec kExit = Tile(2, 7);
constexpr Vec kGem = Tile(37, 2);
constexpr Vec kDoors[] = {Tile(8, 3), Tile(24, 6)};

bool IsWall(int column, int row);
// The point to walk towards next on the way to `goal`.
Vec WayTo(Vec from, Vec goal);

}  // namespace demo::level
