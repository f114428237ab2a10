// Stage 7: the texel of each pixel in a batch. One loop works out addresses and another fetches and filters, so that
// many loads are under way at once.

#if defined(L3D_TILED_TEXTURING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_TEXTURING_INL_H
#undef L3D_TILED_TEXTURING_INL_H
#else
#define L3D_TILED_TEXTURING_INL_H
#endif

#include <l3d/raster/tiled/tile_state-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

constexpr int fraction_bits = 15;
constexpr float one_in_fixed_point = 1 << fraction_bits;

/// Brings a coordinate into 0 … 1.
HWY_INLINE floats wrapped(floats position, texture_wrap wrap) {
  if (wrap == texture_wrap::repeat) position -= hn::Floor(position);
  if (wrap == texture_wrap::mirror)
    position = hn::Abs(hn::NegMulAdd(hn::Round(position * all(0.5F)), all(2.0F), position));
  return saturated(position);
}

/// The entry that holds a position, above `fraction_bits` that weigh its two texels. The half texel to a texel's
/// centre and the whole one of the border add up to plus a half.
HWY_INLINE ints texel_position(floats scaled_position, ints size) {
  return hn::NearestInt(hn::MulAdd(scaled_position, to_floats(size), all(one_in_fixed_point / 2)));
}

/// Turns a weight into all or nothing.
HWY_INLINE ints nearer_texel(ints position) {
  const ints fraction = all((1 << fraction_bits) - 1);
  return choose(hn::TestBit(position, all(1 << (fraction_bits - 1))), position | fraction,
                hn::AndNot(fraction, position));
}

/// Fills in one of the two mip levels of the pixels from `i` on. `u` and `v` are in fixed point.
HWY_INLINE void locate(const prepared_texture& texture, floats u, floats v, ints level, bool nearest, int which, int i,
                       fragment_batch& batch) {
  const ints one = all(1), room = all(texture.room);
  const ints width = hn::Max(all(texture.width) >> level, one), height = hn::Max(all(texture.height) >> level, one);
  ints x = texel_position(u, width), y = texel_position(v, height);
  if (nearest) x = nearer_texel(x), y = nearer_texel(y);
  const ints start = room - (room >> level) + level * all(prepared_texture::padding_per_level);
  store(start + hn::ShiftRight<fraction_bits>(y) * (width + all(2)) + hn::ShiftRight<fraction_bits>(x),
        &batch.texel_entry[which][i]);
  store(x, &batch.texel_x[which][i]);
  store(y, &batch.texel_y[which][i]);
}

/// Returns whether any pixel needs the second level.
HWY_INLINE bool locate_texels(const surface_plan& surface, fragment_batch& batch) {
  const prepared_texture& texture = *surface.texture;
  const sampler how = surface.look->sampler;
  const bool mipmapped = how.filter == texture_filter::trilinear, nearest = how.filter == texture_filter::nearest;
  const ints last_level = all(texture.last_level);

  // A float's bits are a rough logarithm in themselves. Halving it takes the square root.
  ints any_between = all(0);
  for (int i = 0, size = batch.size(); mipmapped && i < size; i += lanes) {
    const ints logarithm =
        (hn::BitCast(i32, load(&batch.squared_texels[i])) & all(INT32_MAX)) - hn::BitCast(i32, all(1.0F));
    const ints level = hn::Min(hn::ShiftRight<24 - fraction_bits>(hn::Max(logarithm, all(0))),
                               hn::ShiftLeft<fraction_bits>(last_level));
    store(level, &batch.level_weight[i]);
    any_between = any_between | level;
  }
  const bool two_levels = !none(any_between != all(0));

  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const floats u =
        wrapped(load(&batch.channels[u_channel][i]) * all(how.repeat_u), how.wrap_u) * all(one_in_fixed_point);
    const floats v =
        wrapped(load(&batch.channels[v_channel][i]) * all(how.repeat_v), how.wrap_v) * all(one_in_fixed_point);
    if (two_levels) {
      const ints level = hn::ShiftRight<fraction_bits>(load(&batch.level_weight[i]));
      locate(texture, u, v, level, false, 0, i, batch);
      locate(texture, u, v, hn::Min(level + all(1), last_level), false, 1, i, batch);
    } else {
      locate(texture, u, v, all(0), nearest, 0, i, batch);
    }
  }
  return two_levels;
}

// [bilinear]
HWY_INLINE channel_pairs bilinear(const std::uint64_t* entries, const fragment_batch& batch, int which, int i) {
  const auto* entry = reinterpret_cast<const std::uint32_t*>(&batch.texel_entry[which][i]);
  const quad texels = gather([=](int lane) { return entries + entry[lane]; });
  const shorts up = as_weight(load(&batch.texel_y[which][i])), across = as_weight(load(&batch.texel_x[which][i]));
  const channel_pairs left = mix(split(hn::BitCast(i32, texels.x)), split(hn::BitCast(i32, texels.y)), up);
  const channel_pairs right = mix(split(hn::BitCast(i32, texels.z)), split(hn::BitCast(i32, texels.w)), up);
  return mix(left, right, across);
}
// [/bilinear]

HWY_NOINLINE void sample_texture(const surface_plan& surface, fragment_batch& batch) {
  const bool two_levels = locate_texels(surface, batch);
  const std::uint64_t* entries = surface.texture->entries.data();
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    channel_pairs texel = bilinear(entries, batch, 0, i);
    if (two_levels) texel = mix(texel, bilinear(entries, batch, 1, i), as_weight(load(&batch.level_weight[i])));
    store(joined(texel), &batch.texels[i]);
  }
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
