// A region that a panel paints and hit-tests itself, and a list that scrolls in one.
#pragma once

#include "overlay/widgets.hpp"

namespace statescope::detail {

// A canvas takes the rest of the window, less `spare` pixels at the bottom, and clips drawing to that area.
struct Canvas {
  explicit Canvas(const char* id, float spare = 0);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas() { draw->PopClipRect(); }

  bool Hovers(Box area) const { return hovered && area.Contains(mouse); }
  bool Clicks(Box area) const { return clicked && area.Contains(mouse); }
  bool OpensMenu(Box area) const { return right_clicked && area.Contains(mouse); }
  // The left button went down there, and is still down.
  bool Holds(Box area) const { return held && area.Contains(pressed_at); }

  // Tints a row that is selected or under the pointer.
  void PaintRowBackground(Box row, bool selected) const;
  // Paints a link, and returns whether it was clicked.
  bool PaintLink(Box area, std::string_view text, Align align = Align::Left);
  // Paints `text`, with the last occurrence of `link` in it as a link. Returns whether the link was clicked.
  bool PaintLinkedCell(Box area, std::string_view text, std::string_view link, ImU32 colour);
  // Paints text. If it has to be cut, a tooltip shows all of it.
  Box PaintCell(Box area, std::string_view text, ImU32 colour, Align align = Align::Left) const;
  // As PaintCell, but cuts a machine's name in the middle, so that it can still be told from the others.
  Box PaintName(Box area, std::string_view name, ImU32 colour) const;

  ImDrawList* draw = ImGui::GetWindowDrawList();
  Box box;
  ImVec2 mouse = ImGui::GetIO().MousePos;
  ImVec2 pressed_at = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left];
  bool hovered = false;
  bool held = false;
  bool dragged = false;
  bool clicked = false;
  bool double_clicked = false;
  bool right_clicked = false;
  float wheel = 0;
};

// Scrolls by whole rows, counted in an integer, so a list of any length stays exact.
class Scroller {
 public:
  // Paints the scrollbar, if one is needed, at the right of `area`. The wheel scrolls over `wheel_area`.
  void Update(const Canvas& canvas, Box area, Box wheel_area, std::size_t rows);
  // Brings that row into view. The list then stops following its end, until the user scrolls there.
  void Reveal(std::size_t row) {
    m_reveal = row + 1;
    m_stays_put = true;
    m_at_end = false;
  }
  void FollowEnd() {
    m_stays_put = false;
    m_at_end = true;
  }
  // Call when the rows have changed, with the new index of the row that was at the top.
  void SetFirst(std::size_t row) { m_first = row; }

  std::size_t First() const { return m_first; }
  std::size_t End() const { return m_end; }
  bool IsAtEnd() const { return m_at_end; }
  Box RowBox(Box area, std::size_t row) const;
  static float BarWidth() { return Em(0.7F); }

  bool sticks_to_end = false;
  // Rows before the first that only the scrollbar's thumb counts, so that it keeps still when they load.
  std::size_t unloaded_rows = 0;

 private:
  std::size_t m_first = 0;
  std::size_t m_end = 0;
  std::size_t m_reveal = 0;
  bool m_at_end = true;
  bool m_stays_put = false;
  float m_wheel_rest = 0;
};

// Returns the index of the last row that is not after `moment`, or 0 if there is none. `rows` must be in order of time.
template <class Row, class MomentOf>
std::size_t NearestRow(const std::vector<Row>& rows, Moment moment, MomentOf moment_of) {
  const auto after =
      std::partition_point(rows.begin(), rows.end(), [&](const Row& row) { return moment_of(row) <= moment; });
  return after != rows.begin() ? static_cast<std::size_t>(after - rows.begin()) - 1 : 0;
}

}  // namespace statescope::detail
