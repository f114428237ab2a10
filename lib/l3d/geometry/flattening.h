#pragma once

// Curves as straight pieces. Each function adds the corners after the curve's first point to the contour in hand.

#include <l3d/geometry/outline.h>
#include <l3d/math/angle.h>
#include <l3d/math/box_2d.h>

#include <span>

namespace l3d {

struct flatness {
  double tolerance = 0.05;  ///< How far the pieces may stray from the curve. One curve gets at most about 65,536.

  /// Parts of a curve that stay outside this are cut short, which changes nothing inside it.
  box_2d window = everywhere;

  /// A stroke's caps and joins follow a curve's first and last pieces, so the wider it is, the shorter those are made.
  double stroke_width = 0;
};

/// The points center + x_axis · cos(a) + y_axis · sin(a), for a from `start` to `start + sweep`.
struct elliptical_arc {
  point_2d center;
  vector_2d x_axis, y_axis;
  angle start{}, sweep = 360_deg;

  point_2d at(angle a) const { return center + x_axis * cos(a) + y_axis * sin(a); }
};

void flatten_bezier(std::span<const point_2d> controls, const flatness& limits, outline& result);
void flatten_arc(const elliptical_arc& arc, const flatness& limits, outline& result);

}  // namespace l3d
