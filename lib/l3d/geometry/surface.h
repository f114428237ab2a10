#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/standard.h>

namespace l3d {

struct surface_point {
  point position{};
  vector normal{};
};

/// Samples a surface at (columns + 1) × (rows + 1) places, with u and v from 0 to 1, which become its texture
/// coordinates. Seen from the front, u grows to the right and v upward. Triangles without area, as at a pole, are left
/// out. Throws unless there is at least one column and one row, and at most 2²⁶ cells.
mesh_data parametric_surface(int columns, int rows, const std::function<surface_point(double u, double v)>& at);

/// Adds `part` to `whole`, moved by the affine transform `placement`. Throws unless `whole` is empty or both have the
/// same kind of primitive and the same arrays, and unless `part` would make a `mesh`.
void append(mesh_data& whole, mesh_data part, const matrix& placement = {});

/// Throws unless a round shape can have that many segments: from 3 to 2²⁰.
void require_segments(int segments);

/// The point that lies the share `turns` of the way round the unit circle, from +x toward +y. It is exact on the axes,
/// so that the seams and poles of a surface close.
vector_2d around_circle(double turns);

}  // namespace l3d
