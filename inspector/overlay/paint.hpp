// Colours and shapes. Sizes come from the game's font and colours from its style, so the overlay fits any game.
#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "overlay/compat.hpp"
#include "views/state_prefix.hpp"

namespace statescope::detail {

struct Box {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  float Width() const { return right - left; }
  float Height() const { return bottom - top; }
  ImVec2 Min() const { return {left, top}; }
  ImVec2 Max() const { return {right, bottom}; }
  ImVec2 Centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  bool Contains(ImVec2 point) const { return point.x >= left && point.x < right && point.y >= top && point.y < bottom; }
  bool Overlaps(Box other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }
  bool operator==(Box other) const {
    return left == other.left && top == other.top && right == other.right && bottom == other.bottom;
  }
  Box Between(float from, float to) const { return {from, top, to, bottom}; }
  Box Inset(float across, float down) const { return {left + across, top + down, right - across, bottom - down}; }
  // Splits off a column at the left.
  Box Take(float width) {
    const float start = left;
    left = std::min(right, left + std::round(width));
    return Between(start, left);
  }
};

inline float Em(float count = 1) { return std::round(ImGui::GetFontSize() * count); }
inline float RowHeight() { return Em(1.55F); }
inline float Hairline() { return std::max(1.0F, std::floor(ImGui::GetFontSize() / 14)); }

namespace colour {
constexpr ImU32 kOnState = IM_COL32(18, 20, 26, 255);
constexpr ImU32 kAlarm = IM_COL32(235, 75, 70, 255);
constexpr ImU32 kGood = IM_COL32(80, 178, 128, 255);
inline ImU32 Text(float alpha = 1) { return ImGui::GetColorU32(ImGuiCol_Text, alpha); }
inline ImU32 Dim() { return Text(0.62F); }
inline ImU32 Selected() { return ImGui::GetColorU32(ImGuiCol_Header); }
ImU32 Warning();
ImU32 Link();
ImU32 Backdrop();
ImU32 OfState(const Names& names, StateId state);
// Returns a variant of the colour, to tell apart two neighbours that would otherwise look the same.
ImU32 Shaded(ImU32 colour);
ImU32 Faded(ImU32 colour, float alpha);
}  // namespace colour

// Some backends use 16-bit indices, which allow 65,536 vertices in a draw list. Panels stop adding detail at this
// count.
constexpr int kMostVertices = 58000;
inline bool HasVertexRoom(const ImDrawList* draw) { return draw->VtxBuffer.Size < kMostVertices; }

enum class Align { Left, Centre, Right };

// Text from the game or the user is drawn only through these functions, which treat "##" and "%" as plain characters.
float TextWidth(std::string_view text, float size = 0);
// As TextWidth, but the result does not depend on which digits the text has, so that nothing beside a counter shakes.
float SteadyWidth(std::string text);
// Paints text, cut with an ellipsis if it does not fit. Returns the box that it covers.
Box PaintText(ImDrawList* draw, Box box, std::string_view text, ImU32 colour, Align align = Align::Left,
              float size = 0);

// Cuts the middle out of a name to fit it, since names tend to differ in their numbers and their ends: "Ma..#2".
std::string Abridged(std::string_view name, float width);
// Shortens a line of code to fit. It first drops qualifiers such as "Input::", which say least, and then the middle.
std::string WithoutMiddle(std::string_view line, float width);
// "PATROL" for "S_PATROL", if the whole does not fit and most states of the type start so. "NOT_READY" stays whole.
std::string_view WithoutPrefixToFit(const Names& names, StateId state, std::string_view label, float width);

enum class Chip { Filled, Outlined };
float ChipWidth(std::string_view name);
// Paints a state's name on its colour, at the left of `box`. An outline marks a state that is only requested.
Box PaintChip(ImDrawList* draw, Box box, const Names& names, StateId state, Chip style = Chip::Filled,
              std::string_view label = {});

void PaintWarningSign(ImDrawList* draw, ImVec2 centre);
void PaintDisclosure(ImDrawList* draw, ImVec2 centre, bool open);

// Tests set this to find text on the screen, as a user would.
using TextObserver = void (*)(std::string_view text, Box box);
extern TextObserver g_text_observer;

}  // namespace statescope::detail
