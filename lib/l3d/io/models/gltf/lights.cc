#include <l3d/io/models/gltf/parts.h>
#include <l3d/linear_color.h>

#include <algorithm>
#include <numbers>

namespace l3d::io {

std::optional<light> read_gltf_light(import_job& job, gltf_value source) {
  // A light of colour 1 gives π lux. Ours have their whole colour up to some distance, here a centimetre.
  constexpr attenuation inverse_square{0, 0, 1e4};
  constexpr double brightest = 1e20;
  const std::vector<double> tint = source["color"].numbers({1, 1, 1});
  const auto color_times = [&](double factor) {
    const auto channel = [&](int i) { return std::clamp(tint[i] * source["intensity"].number(1), 0.0, brightest); };
    return to_srgb(linear_rgb{channel(0), channel(1), channel(2)} * (factor / std::numbers::pi));
  };
  const std::string_view type = source["type"].text();
  const double range = std::max(source["range"].number(0), 0.0);
  const rgb nearby = color_times(inverse_square.quadratic);
  if (type == "directional") return directional_light{{0, 0, -1}, color_times(1)};
  if (type == "point") return point_light{.color = nearby, .attenuation = inverse_square, .range = range};
  if (type != "spot") {
    job.warn("its lights of the type " + in_quotes(type) + " are left out");
    return std::nullopt;
  }
  const angle outer = std::clamp(radians(source["spot"]["outerConeAngle"].number(std::numbers::pi / 4)), 0_deg, 90_deg);
  const angle inner = std::clamp(radians(source["spot"]["innerConeAngle"].number(0)), 0_deg, outer);
  return spot_light{.direction = {0, 0, -1},
                    .angle = outer,
                    .penumbra = outer - inner,
                    .color = nearby,
                    .attenuation = inverse_square,
                    .range = range};
}

}  // namespace l3d::io
