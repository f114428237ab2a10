#include <l3d/math/ray.h>

#include <algorithm>

namespace l3d {

std::optional<double> intersection(const ray& r, const box& b) {
  if (b.empty()) return std::nullopt;
  double enter = 0, leave = box::infinity;
  const auto passes_between = [&](double origin, double direction, double low, double high) {
    if (direction == 0) return origin >= low && origin <= high;
    const double first = (low - origin) / direction, second = (high - origin) / direction;
    enter = std::max(enter, std::min(first, second));
    leave = std::min(leave, std::max(first, second));
    return enter <= leave * (1 + 1e-12);  // Rounding must not lose a ray along an edge.
  };
  const bool hit = passes_between(r.origin.x, r.direction.x, b.min.x, b.max.x) &&
                   passes_between(r.origin.y, r.direction.y, b.min.y, b.max.y) &&
                   passes_between(r.origin.z, r.direction.z, b.min.z, b.max.z);
  return hit ? std::optional{enter} : std::nullopt;
}

// [ray-triangle]
std::optional<triangle_hit> intersection(const ray& r, const point& a, const point& b, const point& c) {
  // Cramer's rule on  origin + t·direction = a + u·(b − a) + v·(c − a).
  const vector normal = cross(b - a, c - a);
  const double facing = -dot(r.direction, normal);
  const vector swept = cross(r.origin - a, r.direction);
  const double t = dot(r.origin - a, normal) / facing;
  const double u = dot(c - a, swept) / facing;
  const double v = -dot(b - a, swept) / facing;

  constexpr double slack = 1e-9;  // No ray slips between two triangles that share an edge.
  if (!(t >= 0 && u >= -slack && v >= -slack && u + v <= 1 + slack)) return std::nullopt;
  return triangle_hit{t, u, v, facing > 0};
}
// [/ray-triangle]

}  // namespace l3d
