// Widgets that take part in ImGui's layout. A `label` is the overlay's own string, which ImGui may interpret. A `text`
// may come from the game or the user, and is drawn as it is.
#pragma once

#include <string>

#include "overlay/paint.hpp"

namespace statescope::detail {

void Label(std::string_view text, ImU32 colour = colour::Text());
// As Label, but aligned with the buttons on its line, and cut to the width `most`.
void LineLabel(std::string_view text, ImU32 colour, float most = 0);
void Paragraph(std::string_view text, ImU32 colour = colour::Text());
bool Link(std::string_view text);
void StateChip(const Names& names, StateId state);

// A tooltip may have several lines, so control characters are kept. Pass any text from the game through Printable.
void Tooltip(std::string_view text);
// Gives the last item a tooltip, even if it is disabled.
void Hint(std::string_view text);

struct ButtonOptions {
  std::string_view hint{};
  std::string_view why_not{};  // If not empty, this disables the button and replaces its hint.
  bool lit = false;
  bool repeats = false;
  float width = 0;
  ImU32 ink = 0;
};
float ButtonWidth(const char* label);
bool Button(const char* label, const ButtonOptions& options = {});
// Draws a button on the line of the previous item if it fits there, and otherwise on a new line.
bool ButtonInLine(const char* label, const ButtonOptions& options = {});
bool Checkbox(const char* label, bool& value, std::string_view hint);
// `dot` is the colour of a mark before the text.
bool MenuEntry(std::string_view text, std::string_view why_not = {}, ImU32 dot = 0);
bool TextField(const char* id, const char* placeholder, std::string& text, float width);
// Tab, Up and Down go to `on_key`, if there is one. Returns whether Enter was pressed.
bool CompletingField(const char* id, const char* placeholder, std::string& text, float width,
                     ImGuiInputTextCallback on_key = nullptr, void* data = nullptr);
// Updates `value` on every keystroke. ImGui's own number fields do that in some versions only.
bool NumberField(const char* id, int& value, int lowest, int highest, float width);

// Stays on this line if `width` more fits there, and returns whether it did.
bool ContinueLine(float width);
// As ContinueLine, but aligns the next item with the right edge.
void ContinueAtRight(float width);
float RestOfLine();

// A child window, which has its own draw list and so its own limit on vertices. A size of zero takes the remaining
// room.
class Pane {
 public:
  enum class Scroll { No, Yes };
  explicit Pane(const char* id, ImVec2 size = {}, Scroll scroll = Scroll::No);
  Pane(const Pane&) = delete;
  Pane& operator=(const Pane&) = delete;
  ~Pane() { ImGui::EndChild(); }

  explicit operator bool() const { return m_visible; }

 private:
  bool m_visible;
};

// A line between two panes. Returns how far it was dragged.
enum class Divides { Rows, Columns };
float Divider(const char* id, Divides divides, float length);
inline float DividerThickness() { return Em(0.3F); }

}  // namespace statescope::detail
