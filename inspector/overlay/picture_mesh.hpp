// Draws a picture as a grid of coloured vertices, since ImGui before 1.92 has no way to make a texture.
#pragma once

#include "overlay/paint.hpp"
#include "views/pixels.hpp"

namespace statescope::detail {

class PictureMesh {
 public:
  // Returns false if the picture is damaged.
  bool Load(const std::shared_ptr<const Picture>& picture);
  // The largest size with the picture's shape that fits there.
  ImVec2 SizeWithin(ImVec2 room) const;
  // It may take nearly all the vertices that the draw list has left, so draw it last.
  void Paint(ImDrawList* draw, Box box);

 private:
  void Build(std::size_t columns, std::size_t rows);

  std::shared_ptr<const Picture> m_picture;
  std::optional<Pixels> m_pixels;
  // What the mesh was built for.
  Box m_box;
  ImVec2 m_white;
  std::size_t m_cells = 0;
  std::vector<ImDrawVert> m_vertices;
  std::vector<ImDrawIdx> m_indices;
};

}  // namespace statescope::detail
