#include "app/shapes.hpp"

#include <glad/gl.h>

#include <cstddef>
#include <stdexcept>

namespace demo {
namespace {

constexpr const char* kVertexShader = R"(#version 330 core
layout(location = 0) in vec2 at;
layout(location = 1) in vec4 colour;
uniform vec4 transform;
out vec4 shade;
void main() { shade = colour; gl_Position = vec4(at * transform.xy + transform.zw, 0, 1); })";

constexpr const char* kFragmentShader = R"(#version 330 core
in vec4 shade;
out vec4 pixel;
void main() { pixel = shade; })";

void Attach(GLuint program, GLenum kind, const char* source) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

}  // namespace

Shapes::Shapes() : m_program(glCreateProgram()) {
  Attach(m_program, GL_VERTEX_SHADER, kVertexShader);
  Attach(m_program, GL_FRAGMENT_SHADER, kFragmentShader);
  glLinkProgram(m_program);
  GLint linked = 0;
  glGetProgramiv(m_program, GL_LINK_STATUS, &linked);
  if (linked == 0) throw std::runtime_error("the graphics driver rejected the demo's shaders");

  glGenVertexArrays(1, &m_array);
  glGenBuffers(1, &m_buffer);
  glBindVertexArray(m_array);
  glBindBuffer(GL_ARRAY_BUFFER, m_buffer);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
  glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                        reinterpret_cast<const void*>(offsetof(Vertex, colour)));
  glEnableVertexAttribArray(0);
  glEnableVertexAttribArray(1);
}

Shapes::~Shapes() {
  glDeleteBuffers(1, &m_buffer);
  glDeleteVertexArrays(1, &m_array);
  glDeleteProgram(m_program);
}

void Shapes::Rect(Vec min, Vec max, Colour colour) {
  Triangle({min, colour}, {{max.x, min.y}, colour}, {max, colour});
  Triangle({min, colour}, {max, colour}, {{min.x, max.y}, colour});
}

void Shapes::Disc(Vec centre, float radius, Colour colour, float blur, int corners) {
  const auto rim = [&](int corner, bool outer) {
    const Vec direction = Direction(2 * kPi * static_cast<float>(corner) / static_cast<float>(corners));
    return Vertex{centre + direction * (outer ? radius + blur : radius), outer ? colour.Faded(0) : colour};
  };
  for (int i = 0; i < corners; ++i) {
    Triangle({centre, colour}, rim(i, false), rim(i + 1, false));
    if (blur <= 0) continue;
    Triangle(rim(i, false), rim(i, true), rim(i + 1, true));
    Triangle(rim(i, false), rim(i + 1, true), rim(i + 1, false));
  }
}

void Shapes::Flush(const Camera& camera, Vec screen) {
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glUseProgram(m_program);
  glUniform4f(glGetUniformLocation(m_program, "transform"), 2 * camera.pixels_per_tile / screen.x,
              -2 * camera.pixels_per_tile / screen.y, 2 * camera.origin.x / screen.x - 1,
              1 - 2 * camera.origin.y / screen.y);
  glBindVertexArray(m_array);
  glBindBuffer(GL_ARRAY_BUFFER, m_buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(m_vertices.size() * sizeof(Vertex)), m_vertices.data(),
               GL_STREAM_DRAW);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(m_vertices.size()));
  m_vertices.clear();
}

}  // namespace demo
