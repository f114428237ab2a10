// Stage 8: the colour of each pixel in a batch, from its attributes and texel.

#if defined(L3D_TILED_SHADING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_SHADING_INL_H
#undef L3D_TILED_SHADING_INL_H
#else
#define L3D_TILED_SHADING_INL_H
#endif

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

template <int Shift>
HWY_INLINE floats byte_of(ints packed) {
  return to_floats(hn::ShiftRight<Shift>(packed) & all(0xff));
}

HWY_INLINE color_and_alpha base_color(const surface_plan& surface, const fragment_batch& batch, int i) {
  color_and_alpha base{all(surface.tint_offset), all(surface.look->opacity)};
  if (surface.texture != nullptr) {
    const ints texel = load(&batch.texels[i]);
    base.color = mul_add({byte_of<16>(texel), byte_of<8>(texel), byte_of<0>(texel)}, all(surface.tint), base.color);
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
    store_three(normalized(load_three(&channels[normal_channels], i)), &channels[normal_channels], i);
  }
  const auto used = [&batch](fragment_batch::array<float>& values) { return std::span{values}.first(batch.size()); };
  auto *position = &channels[local_position_channels], *normal = &channels[normal_channels];
  surface.look->shader->shade({used(position[0]), used(position[1]), used(position[2]), used(normal[0]),
                               used(normal[1]), used(normal[2]), used(channels[u_channel]), used(channels[v_channel]),
                               used(colors[0]), used(colors[1]), used(colors[2]), used(colors[3])});
}

HWY_INLINE triple fogged(const triple& color, const fog& haze, const triple& position) {
  const floats per_distance = all(static_cast<float>(1 / std::max(haze.end - haze.start, 1e-30)));
  const floats amount =
      saturated((hn::Sqrt(dot(position, position)) - all(static_cast<float>(haze.start))) * per_distance);
  const triple clear{saturated(color.x), saturated(color.y), saturated(color.z)};
  return mul_add(all(haze.color) - clear, amount, clear);
}

inline HWY_NOINLINE void combine_color_and_light(const surface_plan& plan, illumination lit, fragment_batch& batch) {
  const surface_plan surface = plan;  // A copy, which the compiler knows that no store can change.
  if (surface.look->shading == shading::gouraud) lit = {lit.on_base.in_arrays(), lit.added.in_arrays()};
  const bool has_shader = surface.look->shader != nullptr;
  const std::optional<fog> haze = surface.view->state->fog;
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const color_and_alpha base =
        has_shader ? color_and_alpha{load_three(batch.shader_colors.data(), i), load(&batch.shader_colors[3][i])}
                   : base_color(surface, batch, i);
    triple color = mul_add(base.color, lit.on_base.at(i), lit.added.at(i));
    if (haze) color = fogged(color, *haze, load_three(&batch.channels[position_channels], i));

    const ints red = in_low_bits(color.x, 255), green = in_low_bits(color.y, 255), blue = in_low_bits(color.z, 255);
    store(hn::Or3(hn::ShiftLeft<16>(red), hn::ShiftLeft<8>(green), blue) | all(static_cast<int>(black.packed())),
          &batch.colors[i]);
    store(base.alpha, &batch.alphas[i]);
  }
}

/// Leaves each pixel's opaque colour in `batch.colors`, and its alpha in `batch.alphas`. `Planes` says how many
/// triangles each block shows.
template <class Planes>
HWY_INLINE void shade_fragments(const surface_plan& surface, const tile_state& tile) {
  fragment_batch& batch = tile.work.fragments;
  if (surface.channels_used > 0) interpolate<Planes>(surface, tile);
  if (surface.texture != nullptr) request_texels(surface, batch);
  const illumination lit =
      surface.lit_per_pixel ? illuminate(surface, batch, batch.size()) : without_lamps(surface, batch);
  if (surface.texture != nullptr) sample_texture(surface, batch);
  if (surface.look->shader) run_user_shader(surface, batch);
  combine_color_and_light(surface, lit, batch);
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
