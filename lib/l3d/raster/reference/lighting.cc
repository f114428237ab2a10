#include <l3d/raster/reference/lighting.h>
#include <l3d/raster/reference/shadows.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace l3d::reference {
namespace {

/// From 0 at `from` to 1 at `to`; a sudden step if they are the same.
double ramp(double from, double to, double value) {
  return to > from ? std::clamp((value - from) / (to - from), 0.0, 1.0) : value > to ? 1 : 0;
}

ray_of_light arriving(const ambient_light& source, const point& /*position*/) { return {source.color}; }

// [arriving-light]
ray_of_light arriving(const directional_light& source, const point& /*position*/) {
  return {source.color, 1, -normalized(source.direction)};
}

ray_of_light arriving(const point_light& source, const point& position) {
  const double d = distance(position, source.position);
  const auto [constant, linear, quadratic] = source.attenuation;
  const double in_range = source.range > 0 ? std::max(1 - std::pow(d / source.range, 4), 0.0) : 1;
  return {source.color, in_range / std::max(1.0, constant + linear * d + quadratic * d * d),
          normalized(source.position - position)};
}

ray_of_light arriving(const spot_light& source, const point& position) {
  ray_of_light ray =
      arriving(point_light{source.position, source.color, source.attenuation, false, source.range}, position);
  const double off_axis = std::acos(std::clamp(dot(-ray.to_light, normalized(source.direction)), -1.0, 1.0));
  const double t = ramp((source.angle - source.penumbra).in_radians(), source.angle.in_radians(), off_axis);
  ray.share *= 1 - t * t * (3 - 2 * t);
  return ray;
}
// [/arriving-light]

}  // namespace

ray_of_light arriving_from(const light& source, const point& position) {
  return std::visit([&](const auto& lamp) { return arriving(lamp, position); }, source);
}

// [illuminate]
illumination illuminate(const material& look, std::span<const light> lights, std::span<const shadow_map> shadows,
                        const point& position, const vector& normal, const vector& to_eye) {
  illumination sum;
  for (const auto& [index, source] : std::views::enumerate(lights)) {
    if (const auto* ambient = std::get_if<ambient_light>(&source)) {
      if (look.ambient) sum.added = sum.added + ambient->color * *look.ambient;
      if (!look.ambient) sum.on_base = sum.on_base + ambient->color;
      continue;
    }
    const auto [full, share, to_light] = arriving_from(source, position);
    const double facing = dot(normal, to_light);
    if (!(facing > 0)) continue;
    const rgb color = full * (share * unshadowed_share(shadows, index, position, normal));
    sum.on_base = sum.on_base + color * facing;

    const vector reflected = 2 * facing * normal - to_light;
    const double aim = dot(reflected, to_eye);
    if (aim > 0) sum.added = sum.added + color * look.specular * std::pow(aim, look.shininess);
  }
  return sum;
}
// [/illuminate]

double fog_amount(const fog& haze, double distance_from_eye) { return ramp(haze.start, haze.end, distance_from_eye); }

}  // namespace l3d::reference
