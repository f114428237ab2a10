#include <l3d/raster/scan_circle.h>

#include <algorithm>

namespace l3d {
namespace {

// [ellipse]
struct implicit_ellipse {
  std::int64_t a, b;

  /// 4·(b²x² + a²y² − a²b²), which is negative inside. Doubled coordinates keep midpoints whole.
  __int128 at(std::int64_t twice_x, std::int64_t twice_y) const {
    const auto square = [](__int128 value) { return value * value; };
    return square(b) * (square(twice_x) - square(2 * a)) + square(a) * square(twice_y);
  }

  /// A pixel belongs to the ellipse if either midpoint on its way to the centre does.
  bool covers(std::int64_t x, std::int64_t y) const {
    return x <= a && y <= b && (x == 0 || y == 0 || at(2 * x, 2 * y - 1) <= 0 || at(2 * x - 1, 2 * y) <= 0);
  }
};
// [/ellipse]

}  // namespace

void midpoint_ellipse(int radius_x, int radius_y, const std::function<void(scan_step)>& visit) {
  const implicit_ellipse shape{radius_x, radius_y};
  for (std::int64_t x = 0, y = radius_y; y >= 0 && x <= radius_x;) {
    const bool flat = __int128{shape.b} * shape.b * x < __int128{shape.a} * shape.a * y;
    const __int128 decision = flat ? shape.at(2 * x + 2, 2 * y - 1) : shape.at(2 * x + 1, 2 * y - 2);
    visit({{static_cast<int>(x), static_cast<int>(y)}, static_cast<double>(decision) / 4});
    if (!shape.covers(x + 1, y)) --y;
    if (y >= 0 && shape.covers(x + 1, y)) ++x;
  }
}

int ellipse_reach(int radius_x, int radius_y, std::int64_t y) {
  y = std::abs(y);
  if (radius_x < 0 || y > radius_y) return -1;
  if (y == 0) return radius_x;

  // Floating point comes within a pixel, and whole numbers settle it.
  const auto width_at = [&](double row) {
    return radius_x * std::sqrt((radius_y - row) * (radius_y + row)) / radius_y;
  };
  const implicit_ellipse shape{radius_x, radius_y};
  auto x = static_cast<std::int64_t>(std::max(width_at(y - 0.5), width_at(y) + 0.5)) + 1;
  while (!shape.covers(x, y)) --x;
  return static_cast<int>(x);
}

}  // namespace l3d
