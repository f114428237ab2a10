#pragma once

#include <l3d/geometry/mesh.h>

#include <cstdint>
#include <vector>

namespace l3d {

/// How the vertices between `begin` and `end` make up shapes, as in classic OpenGL.
enum class immediate_mode {
  points,
  lines,
  line_strip,
  line_loop,
  triangles,
  triangle_strip,
  triangle_fan,
  quads,
  polygon
};

constexpr primitive primitive_of(immediate_mode mode) {
  if (mode == immediate_mode::points) return primitive::points;
  return mode < immediate_mode::triangles ? primitive::lines : primitive::triangles;
}

/// The indices of the points, lines or triangles that so many vertices make. Vertices left over are ignored.
/// All triangles of a strip wind as the first does. A polygon becomes a fan, which suits only a convex one.
std::vector<std::uint32_t> assemble(immediate_mode mode, std::uint32_t vertices);

/// The same, in place of what `indices` holds, and in its memory.
void assemble(immediate_mode mode, std::uint32_t vertices, std::vector<std::uint32_t>& indices);

}  // namespace l3d
