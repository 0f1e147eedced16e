// The part of the game's world that the map shows.
#pragma once

#include "overlay/canvas.hpp"
#include "views/places.hpp"

namespace statescope::detail {

class MapCamera {
 public:
  struct Pair {
    double x = 0;
    double y = 0;
  };
  struct Extent {
    void Add(Pair point) {
      least = {std::min(least.x, point.x), std::min(least.y, point.y)};
      most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
    bool IsEmpty() const { return least.x > most.x; }
    double LongerSide() const { return std::max(most.x - least.x, most.y - least.y); }

    Pair least{HUGE_VAL, HUGE_VAL};
    Pair most{-HUGE_VAL, -HUGE_VAL};
  };

  // Grows the view to include `extent`, until the user pans or zooms. To keep still, the view shrinks only if
  // `may_shrink` is set and the content has become a speck, as after a pooled object was parked far away.
  void Include(Extent extent, bool may_shrink);
  void FitAgain() { *this = {}; }
  void CentreOn(Point point);
  // Fits the view to the canvas, and handles the wheel and dragging. Returns whether the user dragged it.
  bool Update(const Canvas& canvas, bool is_y_up);

  // A point far outside the view is pulled in along its direction, so that it stays within a renderer's range.
  ImVec2 ToScreen(Point point) const;
  double PixelsPerUnit() const { return m_scale; }
  // Paints labelled lines at round coordinates.
  void PaintGrid(ImDrawList* draw) const;
  bool ShowsTheSameAs(const MapCamera& other) const {
    return m_box == other.m_box && m_centre.x == other.m_centre.x && m_centre.y == other.m_centre.y &&
           m_scale == other.m_scale && m_down == other.m_down;
  }

 private:
  Pair ToWorld(ImVec2 point) const;

  Extent m_extent;
  bool m_fits = true;
  Box m_box;
  Pair m_centre;
  double m_scale = 1;
  double m_down = 1;  // 1 if the game's y axis points down the screen, and -1 if it points up.
};

}  // namespace statescope::detail
