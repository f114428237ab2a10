// Stage 8 for physical materials: what shading/physical.inc asks of a rasterizer, for a vector of pixels.

#include <l3d/raster/tiled/tile.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

// A surface's terms for the layers that it lacks are neither set nor read.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "l3d/raster/tiled/physical_shading.cc"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <l3d/raster/tiled/colors-inl.h>
#include <l3d/raster/tiled/lighting-inl.h>
#include <l3d/raster/tiled/physical_maps-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {
namespace lanewise {

HWY_INLINE triple everywhere(const linear_rgb& light) { return {light.r, light.g, light.b}; }

class vector_shader {
 public:
  vector_shader(const surface_plan& surface, fragment_batch& batch) : surface_{surface}, batch_{batch} {}

  void shade_all() {
    const std::optional<fog> haze = fog_on(surface_);
    for (i_ = 0; i_ < batch_.size(); i_ += lanes) {
      const auto position = load_three(&batch_.channels[position_channels], i_);
      const auto color = to_lanes(displayed(light_leaving(from_lanes(position))));
      store(made_opaque(packed(haze ? fogged(color, *haze, position) : color)), &batch_.colors[i_]);
    }
  }

 private:
  HWY_INLINE triple channels(channel first) const { return from_lanes(load_three(&batch_.channels[first], i_)); }
  HWY_INLINE real value(int which) const { return load(&batch_.channels[which][i_]); }

  /// Leaves the alpha in the batch.
  HWY_INLINE triple base_color() const {
    if (look_.shader) {
      store(load(&batch_.shader_colors[3][i_]), &batch_.alphas[i_]);
      return decoded(from_lanes(load_three(batch_.shader_colors.data(), i_)));
    }
    triple base = everywhere(plan_.base);
    real alpha = look_.opacity;
    if (surface_.colors) {
      const quadruple found = texel_of_map(0);
      base = base * decoded({found.x, found.y, found.z});
      alpha = alpha * found.w;
    }
    if (surface_.has_colors) {
      base = base * channels(color_channels);
      alpha = alpha * value(color_channels + 3);
    }
    store(alpha.lanes, &batch_.alphas[i_]);
    return base;
  }

  HWY_INLINE triple light_leaving(const triple& position) {
    const triple normal = unit(channels(normal_channels));
    const triple to_eye = unit(from_lanes(toward_eye(surface_.view->window.eye, to_lanes(position))));
    const surface_terms terms = terms_of(base_color(), normal, channels(tangent_channels), value(tangent_channels + 3),
                                         to_eye, value(scale_channel));

    triple baked = gray_of(0.0);
    if (surface_.light_map) {
      baked = decoded(from_lanes(bytes_of(load(&batch_.baked_light[i_]))) * (look_.light_map_strength / 255));
    }
    triple sum = from_surroundings(terms, position, baked);
    if (look_.shader) sum = sum + decoded(from_lanes(load_three(batch_.shader_emission.data(), i_)));
    if (state_.lights_stand_in) return sum;

    for (const lamp& source : surface_.view->lamps) {
      auto [to_light, share] =
          source.positional ? ray_from(to_lanes(position), source) : ray_to_lamp{all(source.place), all(1.0F)};
      if (source.spot) share *= share_in_cone(source, to_light);
      const mask lit = where(share > all(0.0F));
      if (!source.shadows.empty()) share *= unshadowed_share(source.shadows, to_lanes(position), to_lanes(normal), lit);
      if (!none(where(share > all(0.0F))))
        sum = sum + from_lamp(terms, from_lanes(to_light)) * everywhere(source.light) * share;
    }
    return sum;
  }

  quadruple texel_of_map(int index) const {
    const physical_plan::map& map = plan_.maps[index];
    const fragment_batch::fine_texels& kept = batch_.maps[index];
    return shares_of(load(&kept[i_]), load(&kept[kept.size() / 2 + i_]), map.is_color, map.texture->weighted_by_alpha);
  }

  HWY_INLINE bool uses(int slot) const { return (plan_.used_slots >> slot & 1) != 0; }
  HWY_INLINE bool has_map(int slot) const { return plan_.map_of_slot[slot] != physical_plan::no_map; }
  HWY_INLINE triple factor(int slot) const { return from_lanes(all(plan_.inputs[slot].factor)); }
  HWY_INLINE quadruple texel(int slot) const { return texel_of_map(plan_.map_of_slot[slot]); }
  HWY_INLINE triple table_at(real x, real y) const { return from_lanes(light_at(*plan_.table, x.lanes, y.lanes)); }
  HWY_INLINE triple environment_at(real x, real y) const {
    return from_lanes(light_at(*plan_.atlas, x.lanes, y.lanes));
  }
  HWY_INLINE bool has_environment() const { return plan_.atlas != nullptr; }
  HWY_INLINE real environment_side() const { return all(static_cast<float>(plan_.atlas->width - 2)); }
  HWY_INLINE real exposure() const { return all(state_.exposure); }
  HWY_INLINE triple ambient() const { return everywhere(plan_.ambient); }

  HWY_INLINE triple in_world(const triple& v) const {
    return {affine(plan_.to_world[0], to_lanes(v), 0), affine(plan_.to_world[1], to_lanes(v), 0),
            affine(plan_.to_world[2], to_lanes(v), 0)};
  }

  HWY_NOINLINE quadruple behind(const triple& position, real blur) const {
    const map_plan& map = plan_.behind_glass;
    if (!map) return {0.0, 0.0, 0.0, 0.0};
    const real half = 0.5 / real{affine(plan_.to_screen[2], to_lanes(position))};
    const real u = real{affine(plan_.to_screen[0], to_lanes(position))} * half + 0.5;
    const real v = real{affine(plan_.to_screen[1], to_lanes(position))} * half + 0.5;
    const real size = exp2((blur - 1.0) * glass_blur_levels) * map.texture->width;

    batch_.two_levels = true;
    store(level_for((size * size).lanes, *map.texture), &batch_.level_weight[i_]);
    texel_locator<false>{map, batch_}(u.lanes, v.lanes, i_);
    const auto [red_blue, alpha_green] = trilinear<as_light_by_alpha>(map.texture->entries.data(), batch_, i_);
    return shares_of(hn::BitCast(i32, red_blue), hn::BitCast(i32, alpha_green), true, true);
  }

#define FORMULA
#include <l3d/raster/shading/physical.inc>
#undef FORMULA

  const surface_plan& surface_;
  fragment_batch& batch_;
  const material& look_ = *surface_.look;
  const physical_plan& plan_ = *surface_.physical;
  const view_state& state_ = *surface_.view->state;
  int i_ = 0;  ///< The first pixel in hand.
};

}  // namespace lanewise

void shade_physical_batch(const surface_plan& surface, fragment_batch& batch) {
  // A cut-out goes by the mip levels of the base colour.
  const bool dithers = surface.batch->dithers_cut_outs, two_levels = batch.two_levels;
  fragment_batch::array<std::int32_t> levels;
  if (dithers) levels = batch.level_weight;
  sample_maps(surface, batch);
  lanewise::vector_shader{surface, batch}.shade_all();
  if (dithers) batch.level_weight = levels;
  batch.two_levels = two_levels;
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace l3d::tiled {

HWY_EXPORT(shade_physical_batch);
void shade_physical(const surface_plan& surface, fragment_batch& batch) {
  HWY_DYNAMIC_DISPATCH(shade_physical_batch)(surface, batch);
}

}  // namespace l3d::tiled
#endif
