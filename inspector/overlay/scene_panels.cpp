#include "overlay/scene_panels.hpp"

namespace statescope::detail {

std::string ScenePanels::TitleFor(const History& history) {
  if (!HasPictures(history)) return HasPositions(history) ? "Map" : "";
  return HasPositions(history) ? "Picture and map" : "Picture";
}

void ScenePanels::DrawBoth(Subject& subject, Selection& selection, const TimeView& time) {
  const History& history = subject.history;
  if (!HasPositions(history)) return DrawPicture(subject, selection, time);
  if (!HasPictures(history)) return DrawMap(subject, selection, time);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float caption = ImGui::GetFrameHeightWithSpacing();
  const bool is_wide = room.x > 1.6F * room.y;
  const ImVec2 share = is_wide ? ImVec2{room.x / 2, room.y - caption} : ImVec2{room.x, room.y * 0.6F - caption};
  const ImVec2 picture = m_picture.SizeWithin(history, selection, {std::max(share.x, 1.0F), std::max(share.y, 1.0F)});
  if (const Pane pane{"##picture_panel", is_wide ? ImVec2{std::floor(share.x) + 1, 0} : ImVec2{0, picture.y + caption}})
    DrawPicture(subject, selection, time);
  if (is_wide) ImGui::SameLine();
  if (const Pane pane{"##map_panel"}) DrawMap(subject, selection, time);
}

void ScenePanels::DrawPicture(const Subject& subject, Selection& selection, const TimeView& time) {
  m_playback.DrawButton(subject, selection, time.FirstInView());
  ImGui::SameLine();
  m_picture.Draw(subject.history, selection);
}

void ScenePanels::DrawMap(Subject& subject, Selection& selection, const TimeView& time) {
  if (!HasPictures(subject.history) && HasPositions(subject.history)) {
    m_playback.DrawButton(subject, selection, time.FirstInView());
    ImGui::SameLine();
  }
  m_map.Draw(subject, selection);
}

void ScenePanels::KeepNearby(const Subject& subject, const Selection& selection, MachineFilter& filter) {
  // Changing the filter makes every list refresh, so that work is charged to this throttle too.
  constexpr std::size_t kWorkOfLists = 30000;
  const History& history = subject.history;
  const MachineLog* const machine = selection.near_radius ? history.machines.ById(selection.machine) : nullptr;
  const std::tuple wanted(selection.machine, selection.cursor, selection.near_radius);
  if (std::exchange(m_nearby_for, wanted) != wanted) m_nearby_throttle.Expire();
  if (machine == nullptr || !selection.near_radius) return filter.nearby.reset();
  if (!m_nearby_throttle.IsDue(history.machines.revision + history.machines.positions.revision, subject)) return;
  m_nearby_throttle.Did(kWorkOfLists + 8 * history.machines.All().size());
  std::vector<MachineId> ids = MachinesNear(history, *machine, selection.cursor, *selection.near_radius);
  if (filter.nearby == nullptr || *filter.nearby != ids)
    filter.nearby = std::make_shared<const std::vector<MachineId>>(std::move(ids));
}

}  // namespace statescope::detail
