#pragma once

#include <l3d/math/angle.h>
#include <l3d/math/matrix.h>

namespace l3d {

matrix translation(const vector& offset);

/// Scales about the origin, by one factor for each axis.
matrix scaling(const vector& factors);
matrix scaling(double factor);

/// Rotations are counter-clockwise for someone who looks from the tip of the axis toward the origin.
matrix rotation_x(angle turn);
matrix rotation_y(angle turn);
matrix rotation_z(angle turn);

/// Turns about an axis through the origin. Throws if the axis has no length.
matrix rotation(const vector& axis, angle turn);

/// Does at `pivot` what `m` does at the origin.
matrix about(const point& pivot, const matrix& m);

/// How much one coordinate grows for each unit of another.
struct shear_factors {
  double x_by_y = 0, x_by_z = 0, y_by_x = 0, y_by_z = 0, z_by_x = 0, z_by_y = 0;
};

/// `shear({.x_by_y = 0.25})` makes upright letters italic.
matrix shear(const shear_factors& factors);

/// The view matrix of a camera at `eye` that looks at `target`, with its top as near to `up` as can be.
/// Looking straight along `up` is allowed. Throws if `eye` is `target`.
matrix look_at(const point& eye, const point& target, const vector& up = {0, 1, 0});

}  // namespace l3d
