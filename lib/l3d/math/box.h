#pragma once

#include <l3d/math/matrix.h>
#include <l3d/math/point.h>

#include <algorithm>
#include <array>
#include <limits>

namespace l3d {

/// A box with sides along the axes. It starts out empty.
struct box {
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  point min{infinity, infinity, infinity};
  point max{-infinity, -infinity, -infinity};

  constexpr bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
  constexpr point center() const { return lerp(min, max, 0.5); }
  constexpr vector size() const { return max - min; }

  /// Bits 0, 1 and 2 of a corner's index say whether it has the greater x, y and z.
  constexpr std::array<point, 8> corners() const {
    std::array<point, 8> all;
    for (unsigned i = 0; i < 8; ++i) all[i] = {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    return all;
  }

  constexpr bool contains(const point& p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y && p.z >= min.z && p.z <= max.z;
  }

  constexpr void include(const box& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)};
  }
  constexpr void include(const point& p) { include(box{p, p}); }
};

/// The smallest box that holds `b` after the affine transform `m`.
box operator*(const matrix& m, const box& b);

}  // namespace l3d
