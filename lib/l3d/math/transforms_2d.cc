#include <l3d/error.h>
#include <l3d/math/transforms_2d.h>

#include <cmath>

namespace l3d {

matrix_2d reflection(const vector_2d& direction) {
  const double size = std::hypot(direction.x, direction.y);
  if (size == 0 || !std::isfinite(size)) throw error{"the line of a reflection needs a direction"};
  const auto [x, y] = direction / size;
  // clang-format off
  return {x * x - y * y, 2 * x * y,     0,
          2 * x * y,     y * y - x * x, 0,
          0,             0,             1};
  // clang-format on
}

}  // namespace l3d
