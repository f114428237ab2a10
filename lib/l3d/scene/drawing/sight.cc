#include <l3d/scene/drawing/sight.h>

#include <algorithm>
#include <cmath>

namespace l3d {

sight::sight(const camera& viewer, const rectangle& viewport, double tolerance_in_pixels)
    : eye_{viewer.position()}, forward_{viewer.forward()}, parallel_{viewer.is_parallel()}, near_{viewer.near()} {
  // A point is inside when −w ≤ x, y ≤ w in clip space. The margin is for wide lines and points just outside.
  constexpr double margin = 33;
  camera at_origin = viewer;
  at_origin.move_to({});
  const matrix to_clip = viewer.projection(viewport.aspect()) * at_origin.view();
  const auto side = [&](std::size_t row, double sign, int pixels) {
    const auto term = [&](std::size_t column) {
      return to_clip(3, column) * (1 + 2 * margin / pixels) + sign * to_clip(row, column);
    };
    return half_space{{term(0), term(1), term(2)}, term(3)};
  };
  sides_ = {side(0, 1, viewport.width),   side(0, -1, viewport.width), side(1, 1, viewport.height),
            side(1, -1, viewport.height), {forward_, -viewer.near()},  {-forward_, viewer.far()}};

  const vector_2d extent = viewer.extent_at(1, viewport.aspect());
  tolerance_ =
      tolerance_in_pixels * std::min(std::abs(extent.x) / viewport.width, std::abs(extent.y) / viewport.height);

  // A line of sight at the angle θ to the axis magnifies by 1 / cos θ.
  const std::array<point, 8> corners = at_origin.volume(viewport.aspect());
  largest_stretch_ = 1;
  for (std::size_t i = 0; i < 4; ++i) {
    largest_stretch_ = std::max(largest_stretch_, 1 / dot(normalized(corners[i + 4] - corners[i]), forward_));
  }
}

bool sight::may_see(const box& bounds, side_set& sides) const {
  const vector low = bounds.min - eye_, high = bounds.max - eye_;
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    if ((sides >> i & 1) == 0) continue;
    const auto& [normal, offset] = sides_[i];
    const vector a{normal.x * low.x, normal.y * low.y, normal.z * low.z};
    const vector b{normal.x * high.x, normal.y * high.y, normal.z * high.z};
    const double innermost = std::max(a.x, b.x) + std::max(a.y, b.y) + std::max(a.z, b.z) + offset;
    const double outermost = std::min(a.x, b.x) + std::min(a.y, b.y) + std::min(a.z, b.z) + offset;
    if (innermost < 0) return false;
    if (outermost > 0) sides &= ~(1U << i);
  }
  return true;
}

double sight::tolerance_for(const box& bounds, const matrix& model) const {
  const double scale = largest_scale(model);
  if (parallel_) return tolerance_ / (largest_stretch_ * scale);

  const vector center = origin(model) - eye_ + model * (bounds.center() - point{});
  const double radius = scale * length(bounds.size()) / 2;
  const double nearest = std::max(dot(center, forward_) - radius, near_);
  const double stretch = std::min((length(center) + radius) / nearest, largest_stretch_);
  return tolerance_ * nearest / (stretch * scale);
}

}  // namespace l3d
