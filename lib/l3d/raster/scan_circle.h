#pragma once

// Ways to choose the pixels of a circle or an ellipse about (0, 0). Each calls `visit(scan_step)` once a pixel, for the
// part that symmetry does not give. A negative radius has no pixels.

#include <l3d/math/angle.h>
#include <l3d/raster/scan_line.h>
#include <l3d/standard.h>

#include <cmath>
#include <cstdint>

namespace l3d {

/// Calls `visit(pixel)` for `p` and its mirror images in the axes, each once.
// [symmetry]
template <class Visit>
constexpr void mirror_four_ways(pixel p, Visit visit) {
  visit(p);
  if (p.x != 0) visit(pixel{-p.x, p.y});
  if (p.y != 0) visit(pixel{p.x, -p.y});
  if (p.x != 0 && p.y != 0) visit(pixel{-p.x, -p.y});
}

/// Likewise, and in the diagonals.
template <class Visit>
constexpr void mirror_eight_ways(pixel p, Visit visit) {
  mirror_four_ways(p, visit);
  if (p.x != p.y) mirror_four_ways({p.y, p.x}, visit);
}
// [/symmetry]

/// The quadrant from (0, radius) to (radius, 0), by y = √(r² − x²). It has gaps where the circle is steep.
// [equation]
template <class Visit>
void equation_circle(int radius, Visit visit) {
  for (std::int64_t x = 0; x <= radius; ++x) {
    const double y = std::sqrt(std::int64_t{radius} * radius - x * x);
    visit(scan_step{rounded(x, y), y});
  }
}
// [/equation]

/// The whole circle, as `sides` Bresenham lines.
// [polyline]
template <class Visit>
void polyline_circle(int radius, int sides, Visit visit) {
  const auto corner = [&](int i) {
    return rounded(radius * cos(360_deg * i / sides), radius * sin(360_deg * i / sides));
  };
  for (int i = 0; i < sides && radius >= 0; ++i) {
    bresenham_walk side{corner(i), corner(i + 1)};
    --side.pixels_left;  // The next side starts with that pixel.
    side.run(visit);
  }
}
// [/polyline]

/// The octant from (0, radius) to the diagonal, in whole numbers.
// [midpoint]
template <class Visit>
constexpr void midpoint_circle(int radius, Visit visit) {
  std::int64_t decision = 1 - std::int64_t{radius};
  for (int x = 0, y = radius; x <= y;) {
    visit(scan_step{{x, y}, static_cast<double>(decision)});
    ++x;
    if (decision >= 0) decision -= std::int64_t{2} * --y;
    decision += std::int64_t{2} * x + 1;
  }
}
// [/midpoint]

/// The quadrant from (0, radius_y) to (radius_x, 0). With equal radii it has the pixels of `midpoint_circle`.
void midpoint_ellipse(int radius_x, int radius_y, const std::function<void(scan_step)>& visit);

/// The greatest x that `midpoint_ellipse` lights in row ±y, or −1 if it has no such row. It takes constant time, so
/// filling and clipping need no walk.
int ellipse_reach(int radius_x, int radius_y, std::int64_t y);

}  // namespace l3d
