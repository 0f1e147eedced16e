// The picture and the map, with the Play button that they share.
#pragma once

#include "overlay/map_panel.hpp"
#include "overlay/picture_panel.hpp"
#include "overlay/playback.hpp"
#include "overlay/throttle.hpp"
#include "overlay/time_view.hpp"

namespace statescope::detail {

class ScenePanels {
 public:
  // "Picture", "Map" or both, by what the game has recorded. Empty if it has neither.
  static std::string TitleFor(const History& history);

  // Each fills the rest of the window. DrawBoth leaves out one that has nothing to show.
  void DrawBoth(Subject& subject, Selection& selection, const TimeView& time);
  void DrawPicture(const Subject& subject, Selection& selection, const TimeView& time);
  void DrawMap(Subject& subject, Selection& selection, const TimeView& time);

  // Call these two before any panel draws, even if the picture and the map are hidden.
  void Play(const Subject& subject, Selection& selection) { m_playback.Advance(subject, selection); }
  void KeepNearby(const Subject& subject, const Selection& selection, MachineFilter& filter);
  void HistoryReplaced() {
    m_map.HistoryReplaced();
    m_nearby_throttle.Expire();
  }

  PictureMesh preview;

 private:
  Playback m_playback;
  PicturePanel m_picture;
  MapPanel m_map;
  Throttle m_nearby_throttle;
  std::tuple<MachineId, Moment, std::optional<double>> m_nearby_for;
};

}  // namespace statescope::detail
