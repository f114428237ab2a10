#pragma once

#include <cstddef>
#include <vector>

#include "l3d/geometry/sweeping/sweeps.h"
#include "l3d/geometry/sweeping/swept_edge.h"

namespace l3d {

/// What the sweep line meets. An edge is a floor if the polygon lies above it, and a ceiling if it lies below.
struct swept_corner {
  point_2d at, next_at;
  std::size_t ring, place;        ///< It is `rings[ring][place]`.
  std::uint32_t index, previous;  ///< Of its point, and of the corner before it.
  bool ends_floor, starts_floor;
  bool has_inside_below;
};

/// In the order of the sweep. Of a repeated corner, only the first is there.
std::vector<swept_corner> swept_corners(const ringed_polygon& polygon);

}  // namespace l3d
