#include <l3d/raster/reference/shadows.h>
#include <l3d/raster/window_space.h>

#include <array>
#include <cmath>

namespace l3d::reference {
namespace {

// [shadow-lookup]
/// How much three texels in a row count for a point that is the fraction `f` of the way across the middle one.
std::array<double, 3> spline_weights(double f) { return {(1 - f) * (1 - f) / 2, 0.5 + f - f * f, f * f / 2}; }

/// Each texel says yes or no, and it is the answers that are mixed.
double share_of_texels_passed(pixel_view<float> map, const point& at) {
  const pixel middle{static_cast<int>(at.x), static_cast<int>(at.y)};
  const std::array across = spline_weights(at.x - middle.x), down = spline_weights(at.y - middle.y);
  double share = 0;
  for_each_pixel({0, 0, 3, 3}, [&](pixel step) {
    if (at.z >= map[middle + step - pixel{1, 1}]) share += across[step.x] * down[step.y];
  });
  return share;
}
// [/shadow-lookup]

}  // namespace

double unshadowed_share(std::span<const shadow_map> maps, std::size_t light, const point& position,
                        const vector& normal) {
  for (const shadow_map& map : maps) {
    if (map.light != light) continue;
    const double lift = map.lift.x * position.x + map.lift.y * position.y + map.lift.z * position.z + map.lift.w;
    const homogeneous seen = map.to_map * homogeneous{position + normal * lift};
    const point at = divided(seen);
    const auto is_within = [](double place, int size) {
      return place >= shadow_margin && place < size - shadow_margin;
    };
    const pixel_view<float> texels = map.picture->nearness();
    if (seen.w > 0 && is_within(at.x, texels.width) && is_within(at.y, texels.height)) {
      return share_of_texels_passed(texels, at);
    }
  }
  return 1;
}

}  // namespace l3d::reference
