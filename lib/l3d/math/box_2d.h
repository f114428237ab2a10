#pragma once

#include <l3d/math/pixel.h>
#include <l3d/math/point.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace l3d {

/// A rectangle with sides along the axes, at any real coordinates. It starts out empty.
struct box_2d {
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  point_2d min{infinity, infinity};
  point_2d max{-infinity, -infinity};

  constexpr bool empty() const { return !(min.x <= max.x && min.y <= max.y); }
  constexpr point_2d center() const { return lerp(min, max, 0.5); }
  constexpr vector_2d size() const { return max - min; }

  /// Counter-clockwise from `min`, if y is up.
  constexpr std::array<point_2d, 4> corners() const { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

  /// Points on the border count as inside, and NaN as outside.
  constexpr bool contains(const point_2d& p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y;
  }
  constexpr bool contains(const box_2d& other) const { return contains(other.min) && contains(other.max); }
  constexpr bool overlaps(const box_2d& other) const {
    return other.min.x <= max.x && other.max.x >= min.x && other.min.y <= max.y && other.max.y >= min.y;
  }

  /// The box must not be empty.
  constexpr point_2d nearest_to(const point_2d& p) const {
    return {std::clamp(p.x, min.x, max.x), std::clamp(p.y, min.y, max.y)};
  }

  constexpr box_2d grown(double margin) const {
    return {{min.x - margin, min.y - margin}, {max.x + margin, max.y + margin}};
  }
  constexpr void include(const point_2d& p) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y)};
  }
};

/// The whole plane.
inline constexpr box_2d everywhere{{-box_2d::infinity, -box_2d::infinity}, {box_2d::infinity, box_2d::infinity}};

/// The area that the pixels cover.
constexpr box_2d box_of(const rectangle& pixels) {
  return {point_2d(pixels.x, pixels.y), point_2d(pixels.right(), pixels.bottom())};
}

}  // namespace l3d
