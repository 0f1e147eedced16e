// The game's text and menus, and its own use of the overlay: labels in the world, and a click to select.
#pragma once

#include "app/shapes.hpp"
#include "game/world.hpp"

namespace demo {

// The height of the line of keys, at the top.
float KeyLineHeight();
void DrawKeyLine(const World& world);
// Returns whether the user asked to go on.
bool DrawScreen(World& world, const Camera& camera);
void LabelStates(const World& world, const Camera& camera);
void SelectByClick(const World& world, const Camera& camera);

}  // namespace demo
