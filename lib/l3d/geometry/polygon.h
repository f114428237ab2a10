#pragma once

// A polygon is its corners in order. The last is joined to the first.

#include <l3d/math/angle.h>
#include <l3d/math/point.h>

#include <span>
#include <vector>

namespace l3d {

/// Which points count as inside, where outlines cross or nest.
enum class fill_rule {
  non_zero,  ///< Those that the outlines wind around, on balance. A hole must run against its surroundings.
  even_odd,  ///< Those that an odd number of edges separates from the outside.
};

// [fill-rule]
constexpr bool is_inside(int winding_number, fill_rule rule) {
  return rule == fill_rule::non_zero ? winding_number != 0 : winding_number % 2 != 0;
}
// [/fill-rule]

/// Twice the area of the triangle: positive if the way from `a` by `b` to `c` turns left, with y up.
constexpr double turn_at(const point_2d& a, const point_2d& b, const point_2d& c) { return cross(b - a, c - b); }

/// The first corner lies in the direction `start` from the centre. Throws unless there are from 3 to 2²⁴ sides.
std::vector<point_2d> regular_polygon(const point_2d& center, double radius, int sides, angle start = {});

/// Positive if the corners run counter-clockwise, with y up.
double signed_area(std::span<const point_2d> corners);

/// How often the polygon runs counter-clockwise around `p`, with y up.
int winding_number(std::span<const point_2d> corners, const point_2d& p);

/// Whether it has area, turns one way only and goes round once. Repeated corners and straight angles are allowed.
bool is_convex(std::span<const point_2d> corners);

/// Whether it has area and its edges meet only at their shared corners. Repeated corners are allowed.
bool is_simple(std::span<const point_2d> corners);

}  // namespace l3d
