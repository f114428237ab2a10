#include <l3d/math/frames.h>
#include <l3d/math/pose.h>

#include <algorithm>
#include <array>

namespace l3d {
namespace {

/// The rotation whose axes lie nearest to `axes`. The longest are trusted most, as a flattened one has no direction.
quaternion rotation_along(std::array<vector, 3> axes) {
  std::array<std::size_t, 3> order{0, 1, 2};
  std::ranges::sort(order, std::greater{}, [&axes](std::size_t i) { return length(axes[i]); });
  const auto [first, second, last] = order;
  if (axes[first] == vector{}) return {};

  axes[first] = normalized(axes[first]);
  const vector across = axes[second] - axes[first] * dot(axes[second], axes[first]);
  axes[second] = across == vector{} ? perpendicular(axes[first]) : normalized(across);
  axes[last] = cross(axes[(last + 1) % 3], axes[(last + 2) % 3]);
  return quaternion::of(frame({}, axes[0], axes[1], axes[2]));
}

}  // namespace

pose pose::of(const matrix& m) {
  const double hand = mirrors(m) ? -1 : 1;
  return {.translation = origin(m) - point{},
          .rotation = rotation_along({x_axis(m) * hand, y_axis(m), z_axis(m)}),
          .scale = {length(x_axis(m)) * hand, length(y_axis(m)), length(z_axis(m))}};
}

matrix to_matrix(const pose& placed) {
  const auto& [offset, turn, scale] = placed;
  const matrix turned = rotation(turn);
  return frame(point{} + offset, x_axis(turned) * scale.x, y_axis(turned) * scale.y, z_axis(turned) * scale.z);
}

// [blend]
pose blend(const pose& a, const pose& b, double t) {
  return {.translation = a.translation + (b.translation - a.translation) * t,
          .rotation = slerp(a.rotation, b.rotation, t),
          .scale = a.scale + (b.scale - a.scale) * t};
}
// [/blend]

}  // namespace l3d
