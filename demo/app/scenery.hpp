#pragma once

#include "app/shapes.hpp"
#include "game/world.hpp"

namespace demo {

void DrawWorld(const World& world, Shapes& shapes);

}  // namespace demo
