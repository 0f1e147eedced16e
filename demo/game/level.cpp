#include "game/level.hpp"

#include <string_view>
#include <vector>

namespace demo::level {
namespace {

// clang-format off
constexpr std::string_view kPlan[kHeight] = {
    "########################################",
    "#.......#...............#..............#",
    "#.......#..............................#",
    "#..##......##.....##....#...##...##....#",
    "#..##...#..##.....##....#...##...##....#",
    "#.......#...............#..............#",
    "#.......#......##..............##......#",
    "#.......#......##.......#......##......#",
    "#.......#...............#..............#",
    "########################################",
};
// clang-format on

constexpr int kTiles = kWidth * kHeight;

int IndexOf(Vec point) { return static_cast<int>(point.y) * kWidth + static_cast<int>(point.x); }

// For each tile, its neighbour that is nearest to `goal`.
std::vector<int> StepsTo(int goal) {
  std::vector<int> steps(kTiles, -1);
  std::vector<int> queue{goal};
  steps[goal] = goal;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const int column = queue[i] % kWidth;
    const int row = queue[i] / kWidth;
    for (const auto& [across, down] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
      if (IsWall(column + across, row + down) || IsWall(column + across, row) || IsWall(column, row + down)) continue;
      const int neighbour = queue[i] + down * kWidth + across;
      if (steps[neighbour] >= 0) continue;
      steps[neighbour] = queue[i];
      queue.push_back(neighbour);
    }
  }
  return steps;
}

}  // namespace

bool IsWall(int column, int row) {
  return column < 0 || row < 0 || column >= kWidth || row >= kHeight || kPlan[row][column] == '#';
}

Vec WayTo(Vec from, Vec goal) {
  static std::vector<std::vector<int>> steps_to(kTiles);
  std::vector<int>& steps = steps_to[IndexOf(goal)];
  if (steps.empty()) steps = StepsTo(IndexOf(goal));
  const int next = steps[IndexOf(from)];
  return next < 0 || next == IndexOf(goal) ? goal : Tile(next % kWidth, next / kWidth);
}

}  // namespace demo::level
