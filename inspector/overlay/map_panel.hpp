// Where the machines stood at the cursor, and where a state or an edge happened.
#pragma once

#include "overlay/map_camera.hpp"
#include "overlay/throttle.hpp"

namespace statescope::detail {

inline bool HasPositions(const History& history) { return !history.machines.positions.Tracks().empty(); }

class MapPanel {
 public:
  // The panel's buttons continue the current line.
  void Draw(Subject& subject, Selection& selection);
  void HistoryReplaced() {
    m_dots_throttle.Expire();
    m_spots_throttle.Expire();
  }

 private:
  // What the map draws for all the dots, or spots, that fall in one small square of the screen.
  struct Pile {
    ImVec2 at;
    std::uint32_t top;  // The index of the dot or spot that is drawn.
    std::uint32_t count;
  };

  void DrawButtons(Subject& subject, Selection& selection, const MachineLog* selected);
  void DrawWhereMenu(const Subject& subject, Selection& selection, const MachineLog* selected);
  void DrawSpotsLine(const Subject& subject, Selection& selection) const;
  void Refresh(const Subject& subject, const Selection& selection);
  template <class Item, class Covers>
  void PileUp(const std::vector<Item>& items, Box box, std::vector<Pile>& piles, Covers&& covers);
  void PaintSpots(const Subject& subject, const Canvas& canvas) const;
  void PaintMachines(const Subject& subject, const Selection& selection, const Canvas& canvas,
                     const Dot* selected) const;
  void Interact(const Subject& subject, Selection& selection, const Canvas& canvas, const Dot* selected) const;

  MapCamera m_camera;
  bool m_follows = false;
  std::string m_radius;  // The text of the radius field.

  std::vector<Dot> m_dots;
  Moment m_dots_cursor = kNever;
  Throttle m_dots_throttle;
  Spots m_spots;
  Happening m_spots_of;
  Throttle m_spots_throttle;

  std::vector<Pile> m_dot_piles;
  std::vector<Pile> m_spot_piles;
  bool m_dots_are_piled = false;
  bool m_spots_are_piled = false;
  MapCamera m_piled_for;
  std::vector<std::uint32_t> m_squares;  // Scratch space for PileUp, kept to avoid allocating it each time.
};

}  // namespace statescope::detail
