// Stage 7, first half: where the texels of each pixel in a batch lie.

#if defined(L3D_TILED_TEXEL_PLACES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_TEXEL_PLACES_INL_H
#undef L3D_TILED_TEXEL_PLACES_INL_H
#else
#define L3D_TILED_TEXEL_PLACES_INL_H
#endif

#include <hwy/cache_control.h>
#include <l3d/raster/tiled/tile_state-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

// Positions on a texture, and between mip levels, are in 256ths.
constexpr int fraction_bits = 8;
constexpr int whole_texel = 1 << fraction_bits;

/// Brings a coordinate into 0 … 1, and gives that in 256ths.
HWY_INLINE floats wrapped(floats position, texture_wrap wrap) {
  if (wrap == texture_wrap::repeat) position -= hn::Floor(position);
  if (wrap == texture_wrap::mirror)
    position = hn::Abs(hn::NegMulAdd(hn::Round(position * all(0.5F)), all(2.0F), position));
  return saturated(position) * all(float{whole_texel});
}

/// Byte 0 weighs two texels, and bytes 1 and 2 are their entry. The half texel back to a texel's centre and the whole
/// one of the border add up to plus a half.
HWY_INLINE ints texel_position(floats scaled_position, ints size) {
  return hn::BitCast(i32, hn::MulAdd(scaled_position, to_floats(size), all(whole_numbers + whole_texel / 2.0F)));
}

/// The same for the centre of the nearest texel, where a bilinear sample is that texel alone.
HWY_INLINE ints centered_position(floats scaled_position, ints size) {
  const ints texel = hn::ShiftRight<fraction_bits>(hn::ConvertTo(i32, scaled_position * to_floats(size)));
  return hn::ShiftLeft<fraction_bits>(hn::Min(texel + all(1), size));
}

HWY_INLINE ints entry_of(ints position) { return shuffle_bytes<0x80800201>(position); }

/// Works out the entries and weights of a map's texels. `Picks` says whether it ever takes just the nearest.
template <bool Picks>
class texel_locator {
 public:
  texel_locator(const map_plan& map, fragment_batch& batch)
      : map_{map},
        width_{map.texture->width},
        height_{map.texture->height},
        room_{map.texture->room},
        last_level_{map.texture->last_level},
        two_levels_{batch.two_levels},
        batch_{batch} {}

  /// For the pixels from `i` on.
  HWY_INLINE void operator()(floats u, floats v, int i) const {
    u = wrapped(u, map_.how.wrap_u);
    v = wrapped(v, map_.how.wrap_v);
    if (!two_levels_) return locate(u, v, all(0), 0, i);
    const ints level = hn::ShiftRight<fraction_bits>(load(&batch_.level_weight[i]));
    locate(u, v, level, 0, i);
    locate(u, v, hn::Min(level + all(1), all(last_level_)), 1, i);
  }

 private:
  /// Fills in one of the two mip levels.
  HWY_INLINE void locate(floats u, floats v, ints level, int which, int i) const {
    const ints one = all(1), room = all(room_);
    const ints width = hn::Max(all(width_) >> level, one), height = hn::Max(all(height_) >> level, one);
    ints x = texel_position(u, width), y = texel_position(v, height);
    if constexpr (Picks) {
      const mask shrunk = where(load(&batch_.squared_texels[i]) > all(1.0F));
      const mask picks =
          choose(shrunk, all(int{map_.picks_when_shrunk()}), all(int{map_.picks_when_enlarged()})) == one;
      x = choose(picks, centered_position(u, width), x);
      y = choose(picks, centered_position(v, height), y);
    }
    const ints start = room - (room >> level) + level * all(prepared_texture::padding_per_level);
    store((start + entry_of(x)) + entry_of(y) * (width + all(2)), &batch_.texel_entry[which][i]);
    store(x, &batch_.texel_x[which][i]);
    store(y, &batch_.texel_y[which][i]);
  }

  // Copies, which the compiler knows that no store can change.
  map_plan map_;
  int width_, height_, room_, last_level_;
  bool two_levels_;
  fragment_batch& batch_;
};

/// A float's bits are a rough logarithm in themselves. Halving it takes the square root.
HWY_INLINE ints level_for(floats squared_texels, const prepared_texture& texture) {
  const ints logarithm = (hn::BitCast(i32, squared_texels) & all(INT32_MAX)) - hn::BitCast(i32, all(1.0F));
  return hn::Min(hn::ShiftRight<24 - fraction_bits>(hn::Max(logarithm, all(0))),
                 all(texture.last_level << fraction_bits));
}

HWY_INLINE void choose_levels(const map_plan& map, fragment_batch& batch) {
  ints any_between = all(0);
  for (int i = 0, size = map.mipmapped() ? batch.size() : 0; i < size; i += lanes) {
    const ints level = level_for(load(&batch.squared_texels[i]), *map.texture);
    store(level, &batch.level_weight[i]);
    any_between = any_between | level;
  }
  batch.two_levels = !none(any_between != all(0));
}

template <bool Picks>
HWY_INLINE void locate_all(const map_plan& map, fragment_batch& batch) {
  const texel_locator<Picks> locate{map, batch};
  const auto *u = batch.channels[map.coordinates].data(), *v = batch.channels[map.coordinates + 1].data();
  for (int i = 0, size = batch.size(); i < size; i += lanes) locate(load(u + i), load(v + i), i);
}

HWY_INLINE void prefetch_texels(const map_plan& map, const fragment_batch& batch) {
  if (map.texture->fits_in_cache()) return;

  // Neighbouring pixels mostly share cache lines, and more so in the coarser level.
  const std::uint64_t* entries = map.texture->entries.data();
  for (int i = 0, size = batch.size(); i < size; i += block_pixels) {
    const auto request = [&](int which, auto... pixels) {
      (hwy::Prefetch(entries + batch.texel_entry[which][i + pixels]), ...);
    };
    request(0, 0, 3, 5, 10, 12, 15);
    if (batch.two_levels) request(1, 0, 15);
  }
}

/// Locates the texels, and starts them on their way into the cache while the light is worked out.
inline HWY_NOINLINE void request_texels(const map_plan& map, fragment_batch& batch) {
  choose_levels(map, batch);
  map.picks_when_shrunk() || map.picks_when_enlarged() ? locate_all<true>(map, batch) : locate_all<false>(map, batch);
  prefetch_texels(map, batch);
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
