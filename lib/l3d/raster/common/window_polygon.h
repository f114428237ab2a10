#pragma once

#include <l3d/raster/window_space.h>

#include <array>
#include <cstddef>
#include <span>

namespace l3d {

/// A corner in window space, snapped to the subpixel grid.
struct window_corner {
  int x, y;
  float nearness;
  float inverse_w;
  std::array<double, 3> weights;  ///< Its attributes are this mix of the primitive's own corners.
};

/// A convex polygon, to be drawn as a fan of the triangles (0, i, i + 1).
struct window_polygon {
  static constexpr std::size_t capacity = 12 + most_clip_planes;

  std::array<window_corner, capacity> corners;
  std::size_t size = 0;
};

/// How far each corner of a primitive is in front of a clip plane.
using corner_heights = std::array<float, 3>;

/// What is left of a point, line or triangle inside the guard band, between the near and far planes, and in front of
/// the clip planes. A point becomes a square and a line a parallelogram. Nothing is left if a position is not finite.
window_polygon clip_and_snap(std::span<const clip_position> primitive, const guard_band& guard, int half_thickness,
                             std::span<const corner_heights> clip_planes = {});

}  // namespace l3d
