// How much of a lamp's light its shadow maps let through to the points of a batch.

#if defined(L3D_TILED_SHADOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_SHADOWS_INL_H
#undef L3D_TILED_SHADOWS_INL_H
#else
#define L3D_TILED_SHADOWS_INL_H
#endif

#include <l3d/raster/tiled/tile_state-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

/// How much three texels in a row count for a point that is the fraction `f` of the way across the middle one.
HWY_INLINE triple spline_weights(floats f) {
  const floats last = f * f * all(0.5F), first = last - f + all(0.5F);
  return {first, all(1.0F) - first - last, last};
}

HWY_INLINE floats weight_if(floats nearness, floats texel, floats weight) {
  return hn::IfThenElseZero(nearness >= texel, weight);
}

/// `at` is x and y in texels, and nearness. Only the lanes that are `held` lie in the map.
HWY_INLINE floats share_of_texels_passed(const pixel_view<const float>& map, const triple& at, mask held) {
  const floats column = hn::Floor(at.x), row = hn::Floor(at.y);
  const int stride = static_cast<int>(map.stride);
  const ints middle = hn::ConvertTo(i32, row) * all(stride) + hn::ConvertTo(i32, column);
  std::array<std::uint32_t, lanes> corners;
  store(hn::IfThenElseZero(held, middle - all(stride + 1)), reinterpret_cast<std::int32_t*>(corners.data()));

  const triple across = spline_weights(at.x - column), down = spline_weights(at.y - row);
  const float* texels = map.first;
  floats share = all(0.0F);
  for (const floats weight : {down.x, down.y, down.z}) {
    const quad found = gather([&](int lane) { return texels + corners[lane]; });
    share = hn::MulAdd(
        weight,
        weight_if(at.z, found.x, across.x) + weight_if(at.z, found.y, across.y) + weight_if(at.z, found.z, across.z),
        share);
    texels += stride;
  }
  return share;
}

HWY_INLINE mask is_within(floats place, floats w, int size) {
  return both(where(place >= w * all(shadow_margin)), where(place < w * all(size - shadow_margin)));
}

/// Only the lanes that are `waiting` matter.
HWY_INLINE floats unshadowed_share(std::span<const shadow_plan> maps, const triple& position, const triple& normal,
                                   mask waiting) {
  floats share = all(1.0F);
  for (auto map = maps.begin(); map != maps.end() && !none(waiting); ++map) {
    const triple lifted = mul_add(normal, affine(map->lift, position), position);
    const floats x = affine(map->x, lifted), y = affine(map->y, lifted), w = affine(map->w, lifted);
    const mask held = both(waiting, both(is_within(x, w, map->texels.width), is_within(y, w, map->texels.height)));
    if (none(held)) continue;
    const triple at = triple{x, y, affine(map->nearness, lifted)} * (all(1.0F) / w);
    share = choose(held, share_of_texels_passed(map->texels, at, held), share);
    waiting = unless(waiting, held);
  }
  return share;
}

/// Sets `light_share`, or for a lamp with a position lowers it. Returns whether any light is left.
inline HWY_NOINLINE bool cast_shadows(const lamp& source, fragment_batch& batch, int size) {
  const floats zero = all(0.0F);
  mask any = hn::FirstN(i32, 0);
  for (int i = 0; i < size; i += lanes) {
    const triple normal = load_three(&batch.channels[normal_channels], i) * load(&batch.normal_scale[i]);
    const triple to_light = source.positional ? load_three(batch.to_light.data(), i) : all(source.place);
    floats share = source.positional ? load(&batch.light_share[i]) : all(1.0F);
    const mask lit = where(dot(normal, to_light) * share > zero);
    share *= unshadowed_share(source.shadows, load_three(&batch.channels[position_channels], i), normal, lit);
    store(share, &batch.light_share[i]);
    any = either(any, both(lit, where(share > zero)));
  }
  return !none(any);
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
