#include <l3d/math/frames.h>
#include <l3d/spatial/frustum.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace l3d {

// [through]
view_frustum view_frustum::through(const box_2d& window, const matrix& to_clip) {
  view_frustum sides;  // In clip space, x / w ≥ left is the plane x − left·w ≥ 0.
  sides.add({1, 0, 0, -window.min.x});
  sides.add({-1, 0, 0, window.max.x});
  sides.add({0, 1, 0, -window.min.y});
  sides.add({0, -1, 0, window.max.y});
  return sides.before(to_clip);
}

view_frustum view_frustum::before(const matrix& m) const {
  view_frustum moved;
  for (const homogeneous& side : sides()) moved.add(side * m);
  return moved;
}
// [/through]

void view_frustum::add(const homogeneous& coefficients) {
  const auto [x, y, z, w] = coefficients;
  if (count_ < max_sides && std::isfinite(x + y + z + w)) sides_[count_++] = coefficients;
}

bool view_frustum::contains(const point& p) const { return may_overlap({p, p}); }

// [may-overlap]
bool view_frustum::may_overlap(const box& bounds, side_set& sides) const {
  if (bounds.empty()) return false;
  for (side_set left = sides; left != 0; left &= left - 1) {
    const int i = std::countr_zero(left);
    const auto [x, y, z, offset] = sides_[i];
    const vector a{x * bounds.min.x, y * bounds.min.y, z * bounds.min.z};
    const vector b{x * bounds.max.x, y * bounds.max.y, z * bounds.max.z};
    const double innermost = std::max(a.x, b.x) + std::max(a.y, b.y) + std::max(a.z, b.z) + offset;
    const double outermost = std::min(a.x, b.x) + std::min(a.y, b.y) + std::min(a.z, b.z) + offset;
    if (innermost < 0) return false;
    if (outermost > 0) sides &= ~(1U << i);
  }
  return true;
}
// [/may-overlap]

}  // namespace l3d
