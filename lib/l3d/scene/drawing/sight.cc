#include <l3d/math/frames.h>
#include <l3d/math/projections.h>
#include <l3d/scene/drawing/sight.h>

#include <algorithm>
#include <cmath>

namespace l3d {

outlook outlook::of(const camera& viewer, const rectangle& viewport) {
  return {.view = viewer.view(),
          .projection = viewer.projection(viewport.aspect()),
          .viewport = viewport,
          .front = viewer.hand() == handedness::right ? winding::counter_clockwise : winding::clockwise,
          .layers = viewer.layers()};
}

// [reflected]
outlook outlook::reflected(const plane& mirror, const rectangle& seen) const {
  outlook image = *this;
  image.view = view * reflection(mirror);
  image.front = front == winding::clockwise ? winding::counter_clockwise : winding::clockwise;
  image.area = seen;
  return image;
}
// [/reflected]

sight::sight(const outlook& seen, double tolerance_in_pixels) : layers_{seen.layers} {
  const matrix& lens = seen.projection;
  const matrix turn = frame({}, x_axis(seen.view), y_axis(seen.view), z_axis(seen.view)), turn_back = transposed(turn);
  parallel_ = lens(3, 2) == 0;
  const double ahead = (parallel_ ? lens(2, 2) : lens(3, 2)) < 0 ? -1 : 1;
  eye_ = point{} - turn_back * (origin(seen.view) - point{});
  forward_ = turn_back * vector{0, 0, ahead};
  const auto depth_at = [&](double z) { return ahead * (z * lens(3, 3) - lens(2, 3)) / (lens(2, 2) - z * lens(3, 2)); };
  near_ = depth_at(-1);
  far_ = depth_at(1);

  // A point is inside when its x and y on the screen, times w, lie between those of the area's edges, times w.
  // The margin is for wide lines and points just outside.
  constexpr double margin = 33;
  const matrix to_screen = viewport(seen.viewport) * lens * turn;
  const auto side = [&](std::size_t row, double sign, double edge) {
    const auto term = [&](std::size_t column) {
      return sign * (to_screen(row, column) - edge * to_screen(3, column)) + margin * to_screen(3, column);
    };
    return half_space{{term(0), term(1), term(2)}, term(3)};
  };
  const rectangle& area = seen.area;
  sides_ = {side(0, 1, area.x),         side(0, -1, area.right()), side(1, 1, area.y),
            side(1, -1, area.bottom()), {forward_, -near_},        {-forward_, far_}};

  const double across = std::abs(lens(0, 0)), up = std::abs(lens(1, 1));
  tolerance_ = tolerance_in_pixels * 2 / std::max(across * seen.viewport.width, up * seen.viewport.height);

  // A line of sight at the angle θ to the axis magnifies by 1 / cos θ.
  const double spread = parallel_ ? 0 : 1;
  largest_stretch_ = std::hypot(1.0, (spread + std::abs(lens(0, 2))) / across, (spread + std::abs(lens(1, 2))) / up);
}

void sight::add_side(const plane& cut) { sides_.at(side_count_++) = {cut.normal(), cut.signed_distance(eye_)}; }

bool sight::may_see(const box& bounds) const {
  side_set sides = all_sides();
  return may_see(bounds, sides);
}

bool sight::may_see(const box& bounds, side_set& sides) const {
  const vector low = bounds.min - eye_, high = bounds.max - eye_;
  for (std::size_t i = 0; i < side_count_; ++i) {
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
