#pragma once

// A line sweeps a polygon from left to right, as in de Berg et al., Computational Geometry, section 3.2.

#include <l3d/math/point.h>

#include <cstdint>
#include <vector>

namespace l3d {

using index_ring = std::vector<std::uint32_t>;

/// A counter-clockwise outline and then its clockwise holes, as indices of finite points.
struct ringed_polygon {
  std::vector<point_2d> points;
  std::vector<index_ring> rings;
};

/// Counter-clockwise triangles, in n log n steps. Where edges touch or cross, they may be too few or overlap.
std::vector<std::uint32_t> sweep_into_triangles(const ringed_polygon& polygon);

/// One ring that reaches each hole by a slit. Both ends of a slit appear once more in it.
index_ring join_by_slits(const ringed_polygon& polygon);

}  // namespace l3d
