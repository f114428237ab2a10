// Stage 7: the texel of each pixel in a batch. One loop works out addresses and another fetches and filters, so that
// many loads are under way at once.

#if defined(L3D_TILED_TEXTURING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_TEXTURING_INL_H
#undef L3D_TILED_TEXTURING_INL_H
#else
#define L3D_TILED_TEXTURING_INL_H
#endif

#include <hwy/cache_control.h>
#include <l3d/raster/tiled/tile_state-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

// Positions on a texture, and between mip levels, are in 256ths.
constexpr int fraction_bits = 8;

/// Brings a coordinate into 0 … 1.
HWY_INLINE floats wrapped(floats position, texture_wrap wrap) {
  if (wrap == texture_wrap::repeat) position -= hn::Floor(position);
  if (wrap == texture_wrap::mirror)
    position = hn::Abs(hn::NegMulAdd(hn::Round(position * all(0.5F)), all(2.0F), position));
  return saturated(position);
}

/// Byte 0 weighs two texels, and bytes 1 and 2 are their entry. The half texel back to a texel's centre and the whole
/// one of the border add up to plus a half.
HWY_INLINE ints texel_position(floats scaled_position, ints size) {
  return hn::BitCast(i32, hn::MulAdd(scaled_position, to_floats(size), all(whole_numbers + 128)));
}

HWY_INLINE ints entry_of(ints position) { return shuffle_bytes<0x80800201>(position); }

/// Fills in one of the two mip levels of the pixels from `i` on. `u` and `v` are in 256ths.
HWY_INLINE void locate(const prepared_texture& texture, floats u, floats v, ints level, int which, int i,
                       fragment_batch& batch) {
  const ints one = all(1), room = all(texture.room);
  const ints width = hn::Max(all(texture.width) >> level, one), height = hn::Max(all(texture.height) >> level, one);
  const ints x = texel_position(u, width), y = texel_position(v, height);
  const ints start = room - (room >> level) + level * all(prepared_texture::padding_per_level);
  store((start + entry_of(x)) + entry_of(y) * (width + all(2)), &batch.texel_entry[which][i]);
  store(x, &batch.texel_x[which][i]);
  store(y, &batch.texel_y[which][i]);
}

/// Returns whether any pixel needs the second level.
HWY_INLINE bool locate_texels(const surface_plan& surface, fragment_batch& batch) {
  const prepared_texture& texture = *surface.texture;
  const sampler how = surface.look->sampler;
  const bool mipmapped = how.filter == texture_filter::trilinear;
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

  // Positions are rounded to the nearest 256th, but to pick one texel they must be rounded down.
  const float bias = how.filter == texture_filter::nearest ? -0.5F : 0.0F;
  const floats u_bias = all(bias / texture.width), v_bias = all(bias / texture.height), scale = all(256.0F);
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const floats u =
        hn::MulAdd(wrapped(load(&batch.channels[u_channel][i]) * all(how.repeat_u), how.wrap_u), scale, u_bias);
    const floats v =
        hn::MulAdd(wrapped(load(&batch.channels[v_channel][i]) * all(how.repeat_v), how.wrap_v), scale, v_bias);
    if (two_levels) {
      const ints level = hn::ShiftRight<fraction_bits>(load(&batch.level_weight[i]));
      locate(texture, u, v, level, 0, i, batch);
      locate(texture, u, v, hn::Min(level + all(1), last_level), 1, i, batch);
    } else {
      locate(texture, u, v, all(0), 0, i, batch);
    }
  }
  return two_levels;
}

/// Lower left, upper left, lower right and upper right.
HWY_INLINE std::array<ints, 4> four_texels(const std::uint64_t* entries, const fragment_batch& batch, int which,
                                           int i) {
  const auto* entry = reinterpret_cast<const std::uint32_t*>(&batch.texel_entry[which][i]);
  const quad texels = gather([=](int lane) { return entries + entry[lane]; });
  return {hn::BitCast(i32, texels.x), hn::BitCast(i32, texels.y), hn::BitCast(i32, texels.z),
          hn::BitCast(i32, texels.w)};
}

HWY_INLINE ints nearest(const std::uint64_t* entries, const fragment_batch& batch, int i) {
  const auto [a, b, c, d] = four_texels(entries, batch, 0, i);
  const mask up = hn::TestBit(load(&batch.texel_y[0][i]), all(128));
  return choose(hn::TestBit(load(&batch.texel_x[0][i]), all(128)), choose(up, d, c), choose(up, b, a));
}

HWY_INLINE channel_pairs bilinear(const std::uint64_t* entries, const fragment_batch& batch, int which, int i) {
  const auto [a, b, c, d] = four_texels(entries, batch, which, i);
  const shorts up = byte_as_weight(load(&batch.texel_y[which][i]));
  return mix(mix(split(a), split(b), up), mix(split(c), split(d), up), byte_as_weight(load(&batch.texel_x[which][i])));
}

/// Locates the texels, and starts them on their way into the cache while the light is worked out.
inline HWY_NOINLINE void request_texels(const surface_plan& surface, fragment_batch& batch) {
  batch.two_levels = locate_texels(surface, batch);
  if (surface.texture->fits_in_cache()) return;

  // Neighbouring pixels mostly share cache lines, and more so in the coarser level.
  const std::uint64_t* entries = surface.texture->entries.data();
  for (int i = 0, size = batch.size(); i < size; i += block_pixels) {
    const auto request = [&](int which, auto... pixels) {
      (hwy::Prefetch(entries + batch.texel_entry[which][i + pixels]), ...);
    };
    request(0, 0, 3, 5, 10, 12, 15);
    if (batch.two_levels) request(1, 0, 15);
  }
}

inline HWY_NOINLINE void sample_texture(const surface_plan& surface, fragment_batch& batch) {
  const std::uint64_t* entries = surface.texture->entries.data();
  const int size = batch.size();
  if (surface.look->sampler.filter == texture_filter::nearest) {
    for (int i = 0; i < size; i += lanes) store(nearest(entries, batch, i), &batch.texels[i]);
    return;
  }
  for (int i = 0; i < size; i += lanes) store(joined(bilinear(entries, batch, 0, i)), &batch.texels[i]);
  if (!batch.two_levels) return;
  for (int i = 0; i < size; i += lanes) {
    const shorts coarser = byte_as_weight(load(&batch.level_weight[i]));
    store(joined(mix(split(load(&batch.texels[i])), bilinear(entries, batch, 1, i), coarser)), &batch.texels[i]);
  }
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
