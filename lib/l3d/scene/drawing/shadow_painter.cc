#include <l3d/math/projections.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/drawing/light_outlooks.h>
#include <l3d/scene/drawing/shadow_painter.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

namespace l3d {
namespace {

/// About a texel to a pixel, until there are so many lights that their maps would take gigabytes.
int map_side(const rectangle& viewport, std::ptrdiff_t lights) {
  constexpr int least = 1024, most = 4096;
  constexpr std::ptrdiff_t most_texels = 1 << 26;
  const auto pixels = static_cast<unsigned>(std::max(viewport.width, viewport.height));
  int side = std::clamp(static_cast<int>(std::bit_ceil(pixels + 1)), least, most);
  while (lights * side * side > most_texels) side /= 2;
  return side;
}

/// A length that is `scale` in a parallel view, and `scale` times the depth in a perspective.
homogeneous growing_with_depth(const sight& view, double scale) {
  if (view.is_parallel()) return {0, 0, 0, scale};
  const vector slope = view.forward() * scale;
  return {slope.x, slope.y, slope.z, -dot(slope, view.eye() - point{})};
}

/// A texel, and as much again as the camera's mesh of a curved shape may lie inside the light's.
homogeneous lift_for(const outlook& from_light, const sight& from_camera) {
  const sight by_texels{from_light, 1};
  const homogeneous a = growing_with_depth(by_texels, by_texels.tolerance());
  const homogeneous b = growing_with_depth(from_camera, 1.5 * from_camera.tolerance());
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

// [draw-casters]
/// Returns whether there were any.
bool draw_casters(const world& scene, const outlook& from_light, cap_maker& caps, rasterizer_3d& rasterizer) {
  const draw_options& options = scene.options();
  rasterizer.set_view(from_light.view);
  rasterizer.set_projection(from_light.projection);
  rasterizer.set_clip_planes(options.clip_planes);
  bool any = false;
  sight seen{from_light, options};
  seen.use_for_shadows();
  collect(scene, seen, [&](const instance& placed) {
    if (!placed.look->casts_shadows || options.style.value_or(placed.look->style) != surface_style::solid) return;
    any = true;
    rasterizer.draw(*placed.geometry, placed.model, *placed.look, placed.id);
    for (const plane& cut : options.clip_planes) {
      if (const auto cap = options.caps ? caps.cap_of(placed, cut, options) : std::nullopt) {
        // It goes a little way into the solid, or rounding would leave half of it behind its own plane.
        const double nudge = 1e-5 * length((placed.model * placed.geometry->bounds()).size());
        rasterizer.draw(*cap->geometry, translation(cut.normal() * nudge) * cap->model, *cap->look);
      }
    }
  });
  return any;
}
// [/draw-casters]

}  // namespace

void shadow_painter::cast(const world& scene, std::span<const light> lights, const outlook& camera, const outlook& seen,
                          cap_maker& caps, rasterizer_3d& rasterizer) {
  const auto casts = [&](const light& source) { return scene.options().shadows.value_or(casts_shadows(source)); };
  const std::optional<fog>& haze = scene.options().fog;
  const shadowed_view wanted{camera, seen, scene.bounds(), haze ? haze->end : box::infinity,
                             map_side(camera.viewport, std::ranges::count_if(lights, casts))};
  const sight from_camera{seen, scene.options().tolerance};
  maps_.clear();
  for (const auto& [index, source] : std::views::enumerate(lights)) {
    outlooks_.clear();
    if (casts(source)) add_light_outlooks(source, wanted, outlooks_);
    for (const outlook& from_light : outlooks_) {
      const rectangle& texels = from_light.viewport;
      bool any = false;
      pass_result picture = rasterizer.draw_pass({texels.width, texels.height, pass_kind::nearness},
                                                 [&] { any = draw_casters(scene, from_light, caps, rasterizer); });
      const matrix to_map =
          translation({0, 0, 1}) * scaling({1, 1, -1}) * viewport(texels) * from_light.projection * from_light.view;
      if (any)
        maps_.push_back(
            {static_cast<std::uint32_t>(index), to_map, lift_for(from_light, from_camera), std::move(picture)});
    }
  }
  rasterizer.set_shadows(maps_);
  maps_.clear();
}

}  // namespace l3d
