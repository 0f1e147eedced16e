// Coloured triangles, drawn with OpenGL in one batch.
#pragma once

#include <vector>

#include "game/vec.hpp"

namespace demo {

struct Colour {
  float red;
  float green;
  float blue;
  float alpha = 1;

  Colour Faded(float opacity) const { return {red, green, blue, opacity}; }
};

// Converts positions from tiles to pixels.
struct Camera {
  Vec origin;
  float pixels_per_tile = 1;

  Vec ToScreen(Vec point) const { return origin + point * pixels_per_tile; }
};

class Shapes {
 public:
  struct Vertex {
    Vec at;
    Colour colour;
  };

  Shapes();
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;
  ~Shapes();

  void Triangle(Vertex a, Vertex b, Vertex c) { m_vertices.insert(m_vertices.end(), {a, b, c}); }
  void Rect(Vec min, Vec max, Colour colour);
  // Solid out to `radius`, and then fading out over `blur`.
  void Disc(Vec centre, float radius, Colour colour, float blur = 0.04F, int corners = 24);

  void Flush(const Camera& camera, Vec screen);

 private:
  std::vector<Vertex> m_vertices;
  unsigned m_program = 0;
  unsigned m_array = 0;
  unsigned m_buffer = 0;
};

}  // namespace demo
