#pragma once

// The number of values in braces tells these from their 3D namesakes: `translation({7, 9})`.

#include <l3d/math/angle.h>
#include <l3d/math/matrix.h>

namespace l3d {

// [transforms]
constexpr matrix_2d translation(const vector_2d& offset) {
  return {1, 0, offset.x,  //
          0, 1, offset.y,  //
          0, 0, 1};
}

/// Scales about the origin, by one factor for each axis.
constexpr matrix_2d scaling(const vector_2d& factors) {
  return {factors.x, 0,         0,  //
          0,         factors.y, 0,  //
          0,         0,         1};
}

/// Turns about the origin from +x toward +y: counter-clockwise, if y is up.
inline matrix_2d rotation(angle turn) {
  const double c = cos(turn), s = sin(turn);
  return {c, -s, 0,  //
          s, c,  0,  //
          0, 0,  1};
}

/// Does at `pivot` what `m` does at the origin.
constexpr matrix_2d about(const point_2d& pivot, const matrix_2d& m) {
  return translation(pivot - point_2d{}) * m * translation(point_2d{} - pivot);
}
// [/transforms]

/// Mirrors in the line through the origin that runs along `direction`. Throws if that has no length.
matrix_2d reflection(const vector_2d& direction);

/// Adds `x_by_y` · y to x, and `y_by_x` · x to y. `shear(0.25, 0)` makes upright letters italic.
constexpr matrix_2d shear(double x_by_y, double y_by_x) {
  return {1,      x_by_y, 0,  //
          y_by_x, 1,      0,  //
          0,      0,      1};
}

}  // namespace l3d
