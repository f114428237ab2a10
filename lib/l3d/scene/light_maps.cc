#include <l3d/error.h>
#include <l3d/math/transforms.h>
#include <l3d/parallel.h>
#include <l3d/raster/reference/lighting.h>
#include <l3d/scene/baking/sampling.h>
#include <l3d/scene/baking/texel_grid.h>
#include <l3d/scene/light_maps.h>
#include <l3d/scene/paths.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

using baking::spiral;
using baking::texel_place;
using baking::texel_values;

float brightest_of(const rgb& c) { return std::max({c.r, c.g, c.b}); }

/// A light as a texel sees it: a disc.
struct light_disc {
  vector to_center;
  double radius = 0;
};

class baker {
 public:
  baker(const baking::bake_scene& scene, const atlas& sheet, std::vector<light> lights, const bake_settings& settings)
      : scene_{scene}, grid_{scene, sheet}, lights_{std::move(lights)}, settings_{settings} {}

  // [bake]
  texel_values bake() const {
    const double direct_share = settings_.bounce_rays > 0 ? 0.3 : 1;
    texel_values total = measure_all(0, direct_share, [&](std::size_t texel) { return direct_light(texel); });
    if (settings_.bounce_rays > 0) {
      texel_values direct = total;
      grid_.mend(direct);
      texel_values bounced =
          measure_all(direct_share, 1, [&](std::size_t texel) { return bounced_light(texel, direct); });
      for (int pass = 0; pass < 3; ++pass) grid_.blur(bounced);
      std::ranges::transform(total, bounced, total.begin(), std::plus{});
    }
    for (rgb& value : total) value = value + ambient_light();
    grid_.mend(total);
    grid_.stitch(total);
    return total;
  }
  // [/bake]

 private:
  template <class Measure>
  texel_values measure_all(double done_before, double done_after, const Measure& measure) const {
    constexpr std::size_t reports = 25, texels_per_job = 64;
    texel_values values(grid_.size());
    for (std::size_t report = 1; report <= reports; ++report) {
      const std::size_t first = values.size() * (report - 1) / reports, end = values.size() * report / reports;
      parallel_for_each(end - first, texels_per_job, [&](std::size_t i) {
        if (grid_.is_measured(first + i)) values[first + i] = measure(first + i);
      });
      if (settings_.progress)
        settings_.progress(std::lerp(done_before, done_after, static_cast<double>(report) / reports));
    }
    return values;
  }

  rgb ambient_light() const {
    rgb sum;
    for (const light& source : lights_) {
      if (const auto* even = std::get_if<l3d::ambient_light>(&source)) sum = sum + even->color;
    }
    return sum;
  }

  light_disc disc_of(const light& source, const point& from) const {
    if (const auto* sun = std::get_if<directional_light>(&source)) {
      const double beyond_all = 2 * length(scene_.triangles().bounds().size());
      return {normalized(sun->direction) * -beyond_all, beyond_all * tan(settings_.sun_radius)};
    }
    const auto* spot = std::get_if<spot_light>(&source);
    return {(spot ? spot->position : std::get<point_light>(source).position) - from, settings_.light_radius};
  }

  // [direct]
  rgb direct_light(std::size_t texel) const {
    constexpr double too_faint = 1.0 / 1024;
    const texel_place at = grid_.place_of(texel);
    rgb sum;
    for (const light& source : lights_) {
      if (std::holds_alternative<l3d::ambient_light>(source)) continue;
      const rgb unshadowed = reference::illuminate(matte_, {&source, 1}, {}, at.position, at.normal, at.normal).on_base;
      if (brightest_of(unshadowed) < too_faint) continue;

      const light_disc disc = disc_of(source, at.position);
      spiral over_disc{settings_.shadow_rays, texel, normalized(disc.to_center)};
      double clear = 0;
      for (int i = 0; i < settings_.shadow_rays; ++i) {
        if (!scene_.is_blocked(at.position, disc.to_center + over_disc.next_on_disc() * disc.radius)) ++clear;
      }
      sum = sum + unshadowed * (clear / settings_.shadow_rays);
    }
    return sum;
  }
  // [/direct]

  // [bounce]
  rgb bounced_light(std::size_t texel, const texel_values& direct) const {
    const texel_place at = grid_.place_of(texel);
    spiral around{settings_.bounce_rays, texel, at.facing};
    rgb sum;
    for (int i = 0; i < settings_.bounce_rays; ++i) {
      const std::optional<mesh_hit> met = scene_.first_hit({at.position, around.next_direction()});
      if (met) sum = sum + scene_.light_from(*met, direct[grid_.texel_at(*met)]);
    }
    return sum * (1.0 / settings_.bounce_rays);
  }
  // [/bounce]

  const baking::bake_scene& scene_;
  baking::texel_grid grid_;
  std::vector<light> lights_;
  const bake_settings& settings_;
  material matte_;
};

void require_in_range(const bake_settings& settings) {
  constexpr int most_rays = 4096;
  const auto require = [](bool holds, const char* rule) {
    if (!holds) throw error{std::string{"light map: "} + rule};
  };
  require(settings.texel_size.value_or(1) > 0, "the texel size must be above 0");
  require(settings.max_side >= 8 && settings.max_side <= image::max_side, "max_side must be from 8 to 16384");
  require(settings.light_radius >= 0 && std::isfinite(settings.light_radius), "the light radius must be 0 or more");
  require(settings.sun_radius >= 0_deg && settings.sun_radius < 90_deg,
          "the sun's radius must be from 0° to under 90°");
  require(settings.shadow_rays >= 1 && settings.shadow_rays <= most_rays, "there must be 1 to 4096 shadow rays");
  require(settings.bounce_rays >= 0 && settings.bounce_rays <= most_rays, "there must be 0 to 4096 bounce rays");
}

double usual_texel_size(const mesh& surfaces) {
  constexpr double texels = 200'000;
  double area = 0;
  for (std::size_t i = 0; i < surfaces.primitive_count(); ++i) {
    area += std::fmax(length(face_normal(corners_of(surfaces.data(), i))) / 2, 0);
  }
  return std::isnormal(area) ? std::sqrt(area / texels) : 1;
}

}  // namespace

texture bake_light_map(group_node& level, const bake_settings& settings) {
  require_in_range(settings);
  std::vector<light> lights = settings.lights.value_or(std::vector<light>{});
  if (!settings.lights) collect_lights(level, lights);

  // About the origin, floats are fine enough wherever the level lies.
  const matrix centered = level.bounds().empty() ? matrix{} : translation(point{} - level.bounds().center());
  for (light& source : lights) source = centered * source;
  const baking::bake_scene scene{level, centered};
  const atlas sheet =
      unwrap(scene.triangles(), settings.texel_size.value_or(usual_texel_size(scene.triangles())), settings.max_side);
  const texel_values values = baker{scene, sheet, std::move(lights), settings}.bake();

  // Light above 1 keeps dark colours bright, but it costs the steps that dim places need.
  constexpr float most_strength = 2;
  const float strength = std::clamp(brightest_of(std::ranges::max(values, {}, brightest_of)), 1.0F, most_strength);
  image picture{sheet.width, sheet.height};
  const pixel_view<std::uint32_t> texels = picture.true_pixels();
  for (int y = 0; y < sheet.height; ++y) {
    for (int x = 0; x < sheet.width; ++x) {
      texels.row(y)[x] = to_color(values[static_cast<std::size_t>(y) * sheet.width + x] * (1 / strength)).packed();
    }
  }
  const texture light_map{std::move(picture)};
  scene.apply(sheet, light_map, strength);
  return light_map;
}

}  // namespace l3d
