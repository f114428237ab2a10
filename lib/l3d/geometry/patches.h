#pragma once

#include <l3d/geometry/shape.h>
#include <l3d/geometry/surface.h>

#include <array>
#include <vector>

namespace l3d {

// Bicubic surfaces. Control points come in rows: u runs along a row and v from row to row. Seen from the front, u grows
// to the right and v upward, and a texture covers the surface once. In a scene they choose their own detail.

using patch_controls = std::array<std::array<point, 4>, 4>;

/// u and v are from 0 to 1.
surface_point bezier_patch_at(const patch_controls& rows, double u, double v);

/// It touches its four corner points, and is drawn toward the others.
shape bezier_patch(const patch_controls& rows);

/// A uniform B-spline surface over a net of any size, which touches its four corner points.
/// Throws unless there are at least two rows, all of the same length, which is at least two.
shape b_spline_patch(const std::vector<std::vector<point>>& rows);

}  // namespace l3d
