#include <l3d/error.h>
#include <l3d/math/plane.h>

#include <cmath>

namespace l3d {

plane::plane(const point& on_it, const vector& normal)
    : normal_{normalized(normal)}, offset_{-dot(normal_, on_it - point{})} {
  if (!(length(normal) > 0)) throw error{"plane: the normal has no length"};
}

plane operator*(const matrix& m, const plane& p) { return {m * p.nearest_point({}), normal_matrix(m) * p.normal()}; }

std::optional<double> intersection(const ray& r, const plane& p) {
  const double t = -p.signed_distance(r.origin) / dot(p.normal(), r.direction);
  return t >= 0 && std::isfinite(t) ? std::optional{t} : std::nullopt;
}

// clang-format off
matrix reflection(const plane& mirror) {
  const auto [x, y, z] = mirror.normal();
  const double d = mirror.offset();
  return {1 - 2 * x * x,    -2 * x * y,    -2 * x * z, -2 * x * d,
             -2 * y * x, 1 - 2 * y * y,    -2 * y * z, -2 * y * d,
             -2 * z * x,    -2 * z * y, 1 - 2 * z * z, -2 * z * d,
                      0,             0,             0,          1};
}
// clang-format on

}  // namespace l3d
