#pragma once

// Curves as short pieces: straight ones to fill, and ones that keep the curve's direction to stroke.

#include <l3d/geometry/outline.h>
#include <l3d/math/angle.h>
#include <l3d/math/box_2d.h>

#include <span>
#include <vector>

namespace l3d {

struct flatness {
  double tolerance = 0.05;  ///< How far the pieces may stray from the curve. One curve gets at most about 65,536.

  /// Parts of a curve that stay outside this are cut short, which changes nothing inside it.
  box_2d window = everywhere;

  /// The pen that `follow_bezier` and `follow_arc` cut a curve for: its two ends keep to the tolerance too.
  double stroke_width = 0;

  /// The tolerance as a share of a curve's own size, if that is less. It keeps the area of a tiny one right.
  double relative_tolerance = box_2d::infinity;
};

/// The points center + x_axis · cos(a) + y_axis · sin(a), for a from `start` to `start + sweep`.
struct elliptical_arc {
  point_2d center;
  vector_2d x_axis, y_axis;
  angle start{}, sweep = 360_deg;

  point_2d at(angle a) const { return center + x_axis * cos(a) + y_axis * sin(a); }
};

/// Each adds the corners after the curve's first point to the contour in hand.
void flatten_bezier(std::span<const point_2d> controls, const flatness& limits, outline& result);
void flatten_arc(const elliptical_arc& arc, const flatness& limits, outline& result);

/// A straight line, or so little of a curve that it hardly turns. At a cusp a curve turns on the spot, in several legs.
struct stroke_leg {
  point_2d from, to;
  vector_2d leaving, arriving;  ///< The directions at its two ends, of length 1.
  double straight_length = 0;   ///< 0 if it is part of a curve.

  bool is_curved() const { return straight_length == 0; }
  stroke_leg reversed() const { return {to, from, -arriving, -leaving, straight_length}; }
};

/// Each adds legs to the list. A line as short as a rounding error would point anywhere, and so adds none.
void follow_line(const point_2d& from, const point_2d& to, const flatness& limits, std::vector<stroke_leg>& legs);
void follow_bezier(std::span<const point_2d> controls, const flatness& limits, std::vector<stroke_leg>& legs);
void follow_arc(const elliptical_arc& arc, const flatness& limits, std::vector<stroke_leg>& legs);

}  // namespace l3d
