// What was on the screen at the cursor.
#pragma once

#include "overlay/picture_mesh.hpp"
#include "overlay/subject.hpp"

namespace statescope::detail {

inline bool HasPictures(const History& history) {
  return !history.pictures.All().empty() || history.pictures.damaged != 0;
}

class PicturePanel {
 public:
  // The panel's caption continues the current line.
  void Draw(const History& history, const Selection& selection);
  // Returns the size that the picture would have in `room`, without its caption.
  ImVec2 SizeWithin(const History& history, const Selection& selection, ImVec2 room);

 private:
  PictureMesh m_mesh;
};

// Adds the picture of that frame, if there is one, to the tooltip that has just been drawn.
void AddPictureToTooltip(const Subject& subject, std::uint64_t frame);

}  // namespace statescope::detail
