// The font and style of our own programs. In a game, the overlay takes the game's.
#pragma once

#include <string>

namespace statescope::app {

// Throws std::runtime_error unless it is a font that ImGui can load. ImGui itself would assert.
void CheckFont(const std::string& path);
void ApplyLook(const std::string& font, float scale);

}  // namespace statescope::app
