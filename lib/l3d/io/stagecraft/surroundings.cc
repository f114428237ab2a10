#include <l3d/io/stagecraft/surroundings.h>
#include <l3d/raster/panorama.h>

#include <algorithm>

namespace l3d::io {

environment prepare(const surroundings& wanted) {
  if (wanted.name == "none") return {};
  if (wanted == surroundings{"studio"}) return environment::studio();
  panorama light = wanted.name == "studio" ? studio_panorama() : load_panorama(wanted.name);
  if (wanted.up != vector{0, 1, 0}) light = turned(light, quaternion::between({0, 1, 0}, wanted.up));
  for (linear_rgb& each : light.values) each = each * wanted.strength;
  return environment{std::move(light)};
}

directional_light key_light_in(const environment& around, const vector& up, double strength) {
  // The first harmonic is the mean, and the next three say how the light grows along x, y and z.
  const std::array<linear_rgb, 9>& terms = around.harmonics();
  const auto sum = [&](int i) { return terms[i].r + terms[i].g + terms[i].b; };
  const vector brighter{sum(1), sum(2), sum(3)};
  const double rise = dot(brighter, up);
  const vector aside = brighter - up * rise;
  const vector toward = normalized(aside + up * std::max({rise, 1.2 * length(aside), 1e-6}));
  const linear_rgb facing = terms[0] + terms[1] * toward.x + terms[2] * toward.y + terms[3] * toward.z;
  return {-toward,
          to_srgb(linear_rgb{std::max(facing.r, 0.0F), std::max(facing.g, 0.0F), std::max(facing.b, 0.0F)} * strength)};
}

}  // namespace l3d::io
