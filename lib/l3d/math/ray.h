#pragma once

#include <l3d/math/box.h>
#include <l3d/math/matrix.h>

#include <optional>

namespace l3d {

/// The points `origin + t * direction` for t ≥ 0.
struct ray {
  point origin{};
  vector direction{0, 0, -1};

  constexpr point at(double t) const { return origin + direction * t; }
};

/// The direction is not normalized, so t names the same point before and after the affine transform `m`.
constexpr ray operator*(const matrix& m, const ray& r) { return {m * r.origin, m * r.direction}; }

/// The t at which the ray enters the box; 0 if it starts inside.
std::optional<double> intersection(const ray& r, const box& b);

/// Where a ray meets the triangle a, b, c: at `r.at(t)`, which is a + u·(b − a) + v·(c − a).
struct triangle_hit {
  double t = 0, u = 0, v = 0;
  bool front = true;  ///< Whether the ray came from the side that cross(b − a, c − a) points to.
};

std::optional<triangle_hit> intersection(const ray& r, const point& a, const point& b, const point& c);

}  // namespace l3d
