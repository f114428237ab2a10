#pragma once

#include <l3d/math/point.h>

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "tests/support/near.h"
#include "tests/support/random_values.h"

namespace l3d::testing {

inline boost::test_tools::assertion_result near(const point_2d& a, const point_2d& b, double tolerance = 1e-9) {
  return near(point{a.x, a.y, 0}, point{b.x, b.y, 0}, tolerance);
}

inline constexpr double infinite = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

inline std::vector<point_2d> random_points(random_values& random, int count, double low, double high) {
  std::vector<point_2d> points(count);
  for (point_2d& p : points) p = {random.number(low, high), random.number(low, high)};
  return points;
}

/// A simple polygon: its corners go once round the centre, at distances from `least` to `most`.
inline std::vector<point_2d> random_star(random_values& random, int count, point_2d center, double least, double most) {
  std::vector<point_2d> corners(count);
  const angle start = random.turn();
  for (int i = 0; i < count; ++i) {
    const angle direction = start + 360_deg * i / count;
    corners[i] = center + random.number(least, most) * vector_2d{cos(direction), sin(direction)};
  }
  return corners;
}

inline double distance_to_polyline(const point_2d& p, std::span<const point_2d> corners) {
  double least = infinite;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const vector_2d side = corners[i] - corners[i - 1];
    const double t = std::clamp(dot(p - corners[i - 1], side) / dot(side, side), 0.0, 1.0);
    least = std::min(least, distance(p, corners[i - 1] + side * t));
  }
  return least;
}

}  // namespace l3d::testing
