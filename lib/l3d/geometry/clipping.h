#pragma once

// Clipping in the plane. A window's border counts as inside it, and nothing is left of a shape that is not finite.
// To clip a point, ask `box_2d::contains`.

#include <l3d/math/box_2d.h>
#include <l3d/math/point.h>

#include <optional>
#include <span>
#include <vector>

namespace l3d {

struct segment_2d {
  point_2d from, to;
  friend constexpr bool operator==(const segment_2d&, const segment_2d&) = default;
};

/// One bit for each side of the window that a point lies beyond.
// [outcode]
struct outcode {
  static constexpr unsigned left = 1, right = 2, below = 4, above = 8;

  static constexpr unsigned of(const point_2d& p, const box_2d& window) {
    return (p.x < window.min.x ? left : 0) | (p.x > window.max.x ? right : 0) |  //
           (p.y < window.min.y ? below : 0) | (p.y > window.max.y ? above : 0);
  }
};
// [/outcode]

/// The part of the line inside the window, in the same direction. The two give the same answer.
std::optional<segment_2d> clip_cohen_sutherland(segment_2d line, const box_2d& window);
std::optional<segment_2d> clip_liang_barsky(const segment_2d& line, const box_2d& window);

/// The part of any polygon inside a convex window that runs either way round. Pieces that fall apart stay joined by
/// edges along the border, which enclose no area. Throws unless the window is convex.
std::vector<point_2d> clip_sutherland_hodgman(std::span<const point_2d> corners, std::span<const point_2d> window);
std::vector<point_2d> clip_sutherland_hodgman(std::span<const point_2d> corners, const box_2d& window);

}  // namespace l3d
