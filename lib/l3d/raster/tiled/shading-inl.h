// Stage 8: the colour of each pixel in a batch, from its attributes and texel.

#if defined(L3D_TILED_SHADING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_SHADING_INL_H
#undef L3D_TILED_SHADING_INL_H
#else
#define L3D_TILED_SHADING_INL_H
#endif

#include <l3d/raster/tiled/colors-inl.h>
#include <l3d/raster/tiled/interpolation-inl.h>
#include <l3d/raster/tiled/lighting-inl.h>
#include <l3d/raster/tiled/texturing-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

/// From 0 to 1.
struct color_and_alpha {
  triple color;
  floats alpha;
};

/// Follows `request_texels`. The results are packed colours that are not multiplied by their alpha.
inline HWY_NOINLINE void sample_texture(const map_plan& map, fragment_batch& batch, std::int32_t* to) {
  if (map.texture->weighted_by_alpha) return sample_as<weighted_by_alpha>(map, batch, to);
  map.anisotropic() ? sample_spots<with_fractions>(map, batch, to) : sample_once<as_bytes>(map, batch, to);
}

HWY_INLINE color_and_alpha base_color(const surface_plan& surface, const fragment_batch& batch, int i) {
  color_and_alpha base{all(surface.tint_offset), all(surface.look->opacity)};
  if (surface.colors) {
    const ints texel = load(&batch.texels[i]);
    base.color = mul_add(bytes_of(texel), all(surface.tint), base.color);
    base.alpha = base.alpha * byte_of<24>(texel) * all(1 / 255.0F);
  }
  if (surface.has_colors) {
    base.color = base.color * load_three(&batch.channels[color_channels], i);
    base.alpha *= load(&batch.channels[color_channels + 3][i]);
  }
  return base;
}

inline HWY_NOINLINE void run_user_shader(const surface_plan& surface, fragment_batch& batch) {
  auto& channels = batch.channels;
  auto& colors = batch.shader_colors;
  for (int i = 0; i < batch.size(); i += lanes) {
    const color_and_alpha base = base_color(surface, batch, i);
    store_three(base.color, colors.data(), i);
    store(base.alpha, &colors[3][i]);
    store_three(all(surface.look->emission), batch.shader_emission.data(), i);
    store_three(normalized(load_three(&channels[normal_channels], i)), &channels[normal_channels], i);
  }
  const auto used = [&batch](fragment_batch::array<float>& values) { return std::span{values}.first(batch.size()); };
  auto *position = &channels[local_position_channels], *normal = &channels[normal_channels];
  auto *uv = &channels[uv_channels], *in_world = &channels[world_position_channels];
  auto& emission = batch.shader_emission;
  surface.look->shader->shade({used(position[0]), used(position[1]), used(position[2]), used(normal[0]),
                               used(normal[1]), used(normal[2]), used(uv[0]), used(uv[1]), used(colors[0]),
                               used(colors[1]), used(colors[2]), used(colors[3]), used(in_world[0]), used(in_world[1]),
                               used(in_world[2]), used(emission[0]), used(emission[1]), used(emission[2]),
                               surface.view->state->view});
}

HWY_INLINE floats brightness(const triple& light) { return light.x + light.y + light.z; }

inline HWY_NOINLINE void combine_color_and_light(const surface_plan& plan, illumination lit, fragment_batch& batch) {
  const surface_plan surface = plan;  // A copy, which the compiler knows that no store can change.
  const bool has_shader = surface.look->shader != nullptr, only_shadows = surface.look->alpha == alpha_mode::shadow;
  const std::optional<fog> haze = fog_on(surface);
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    color_and_alpha base =
        has_shader ? color_and_alpha{load_three(batch.shader_colors.data(), i), load(&batch.shader_colors[3][i])}
                   : base_color(surface, batch, i);
    triple color = mul_add(base.color, lit.on_base.at(i), lit.added.at(i));
    if (has_shader) color = mul_add(load_three(batch.shader_emission.data(), i), all(1.0F), color);
    if (only_shadows) {
      color = all(rgb{});
      base.alpha *= saturated(all(1.0F) - brightness(lit.on_base.at(i)) / load(&batch.full_light[i]));
    }
    if (haze) color = fogged(color, *haze, load_three(&batch.channels[position_channels], i));
    store(made_opaque(packed(color)), &batch.colors[i]);
    store(base.alpha, &batch.alphas[i]);
  }
}

inline HWY_NOINLINE void mix_in_reflection(const surface_plan& surface, const tile_state& tile) {
  fragment_batch& batch = tile.work.fragments;
  const pixel_view<std::uint32_t> mirrored = surface.view->state->reflection->colors();
  const triple reflectance = all(surface.look->reflectance * (1 / 255.0));
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const int block = batch.blocks[i / block_pixels].block;
    const pixel first{tile.area.x + block % blocks_across * block_side,
                      tile.area.y + block / blocks_across * block_side + i % block_pixels / block_side};
    const ints seen = load_pieces(i32, [&](int lane) { return &mirrored[first + pixel{0, lane / block_side}]; });
    const triple own = bytes_of(load(&batch.colors[i]));
    const triple mixed = mul_add(bytes_of(seen) - own, reflectance * byte_of<24>(seen), own);
    store(made_opaque(packed(mixed * all(1 / 255.0F))), &batch.colors[i]);
  }
}

HWY_INLINE illumination light_of(const surface_plan& surface, std::span<const lamp> lamps, fragment_batch& batch) {
  illumination lit =
      surface.lit_per_pixel ? illuminate(surface, lamps, batch, batch.size()) : without_lamps(surface, batch);
  if (surface.look->shading == shading::gouraud) lit = {lit.on_base.in_arrays(), lit.added.in_arrays()};
  if (!surface.light_map) return lit;
  const floats strength = all(surface.look->light_map_strength / 255);
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    store_three(mul_add(bytes_of(load(&batch.baked_light[i])), strength, lit.on_base.at(i)), lit.on_base.arrays, i);
  }
  return {lit.on_base.in_arrays(), lit.added};
}

inline HWY_NOINLINE void measure_full_light(const surface_plan& surface, fragment_batch& batch) {
  const illumination lit = light_of(surface, surface.view->lamps_without_shadows, batch);
  for (int i = 0; i < batch.size(); i += lanes) store(brightness(lit.on_base.at(i)), &batch.full_light[i]);
}

inline HWY_NOINLINE void shade_interpolated(const surface_plan& surface, const tile_state& tile) {
  fragment_batch& batch = tile.work.fragments;
  const material& look = *surface.look;
  if (surface.light_map) {
    request_texels(surface.light_map, batch);
    sample_texture(surface.light_map, batch, batch.baked_light.data());
  }
  if (surface.colors) request_texels(surface.colors, batch);
  // The texels are on their way while the light is worked out, unless a shader must see them first.
  if (look.shader) {
    if (surface.colors) sample_texture(surface.colors, batch, batch.texels.data());
    run_user_shader(surface, batch);
  }
  if (surface.physical != nullptr) {
    shade_physical(surface, batch);
  } else {
    if (look.alpha == alpha_mode::shadow) measure_full_light(surface, batch);
    const illumination lit = light_of(surface, surface.view->lamps, batch);
    if (surface.colors && !look.shader) sample_texture(surface.colors, batch, batch.texels.data());
    combine_color_and_light(surface, lit, batch);
  }
  if (look.reflectance != rgb{}) mix_in_reflection(surface, tile);
}

/// Leaves each pixel's opaque colour in `batch.colors`, and its alpha in `batch.alphas`. `Planes` says how many
/// triangles each block shows.
template <class Planes>
HWY_INLINE void shade_fragments(const surface_plan& surface, const tile_state& tile) {
  if (surface.channels_used > 0) interpolate<Planes>(surface, tile);
  for (int set = 0; set < 2 && surface.physical != nullptr; ++set) {
    if (surface.physical->needs_steps[set]) find_uv_steps<Planes>(surface, set, tile);
  }
  shade_interpolated(surface, tile);
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
