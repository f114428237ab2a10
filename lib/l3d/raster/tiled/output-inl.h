// Stage 9: a batch's colours go into the tile.

#if defined(L3D_TILED_OUTPUT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_OUTPUT_INL_H
#undef L3D_TILED_OUTPUT_INL_H
#else
#define L3D_TILED_OUTPUT_INL_H
#endif

#include <l3d/raster/common/compositing.h>
#include <l3d/raster/common/over-inl.h>
#include <l3d/raster/tiled/coverage-inl.h>
#include <l3d/raster/tiled/interpolation-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

template <class Vector, class Value>
HWY_INLINE void store_where(mask which, Vector values, Value* to) {
  store(choose(which, values, load(to)), to);
}

HWY_INLINE mask translucent(ints argb) { return (argb | all(0x00ffffff)) != all(-1); }

template <int Samples>
HWY_INLINE void write_opaque(const tile_state& tile) {
  const fragment_batch& batch = tile.work.fragments;
  std::int32_t* colors = tile.colors;
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const fragment_block& block = batch.blocks[i / block_pixels];
    const int first = i % block_pixels;
    for (int s = 0; s < Samples; ++s) {
      store_where(mask_of(block.covered[s] >> first), load(&batch.colors[i]),
                  colors + place_of(block.block, s) + first);
    }
  }
}

template <class Planes>
HWY_INLINE void write_ids(const tile_state& tile) {
  const fragment_batch& batch = tile.work.fragments;
  for (int i = 0; i < batch.size(); i += lanes) {
    const fragment_block& block = batch.blocks[i / block_pixels];
    const int first = i % block_pixels;
    store_where(mask_of(block.covered[0] >> first), hn::BitCast(i32, Planes{tile, block, first}[0].w),
                tile.ids + place_of(block.block, 0) + first);
  }
}

/// The colours from `i` on, with their alpha.
HWY_INLINE ints translucent_colors(const fragment_batch& batch, int i) {
  return (load(&batch.colors[i]) & all(0x00ffffff)) | hn::ShiftLeft<24>(in_low_bits(load(&batch.alphas[i]), 255));
}

HWY_INLINE ints laid_over(ints behind, ints top) {
  namespace over = compositing::HWY_NAMESPACE;
  using tag = std::remove_const_t<decltype(i32)>;
  const floats opacity = over::pixel_lanes<tag>::top_bits<24>(top) * all(over::shares<tag>::whole / 255);
  return over::brush<tag>{top}.over(behind, over::shares<tag>{opacity});
}

inline HWY_NOINLINE ints added_to_translucent(ints behind, ints top) {
  std::array<std::int32_t, lanes> sums, more;
  store(behind, sums.data());
  store(top, more.data());
  for (int lane = 0; lane < lanes; ++lane) {
    sums[lane] =
        static_cast<std::int32_t>(with_light_added(color::unpack(sums[lane]), color::unpack(more[lane])).packed());
  }
  return load(sums.data());
}

HWY_INLINE ints added_to(ints behind, ints top) {
  if (HWY_UNLIKELY(!none(translucent(behind)))) return added_to_translucent(behind, top);
  const hn::Repartition<std::uint8_t, decltype(i32)> u8;
  const ints light = laid_over(all(static_cast<int>(black.packed())), top);
  return hn::BitCast(i32, hn::SaturatedAdd(hn::BitCast(u8, behind), hn::BitCast(u8, light)));
}

template <int Samples>
HWY_INLINE void write_blended(bool adds, const tile_state& tile) {
  const fragment_batch& batch = tile.work.fragments;
  std::int32_t* colors = tile.colors;
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const fragment_block& block = batch.blocks[i / block_pixels];
    const int first = i % block_pixels;
    const ints top = translucent_colors(batch, i);
    for (int s = 0; s < Samples; ++s) {
      std::int32_t* to = colors + place_of(block.block, s) + first;
      store_where(mask_of(block.covered[s] >> first), adds ? added_to(load(to), top) : laid_over(load(to), top), to);
    }
  }
}

/// Which lane of the vector of triangles a block belongs to, if it was shaded at once.
HWY_INLINE unsigned lane_of(const fragment_block& block) {
  return static_cast<unsigned>(block.mark >> slot_bits) % lanes;
}

/// For triangles that were shaded at once. They are tested again, as those of one batch may hide each other.
template <int Samples>
HWY_INLINE void write_nearness(const triangle_equations<Samples>& equations, const tile_state& tile) {
  fragment_batch& batch = tile.work.fragments;
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    fragment_block& block = batch.blocks[i / block_pixels];
    const int first = i % block_pixels;
    const triangle_on_block<Samples> triangle{equations, lane_of(block), block.block, first};
    for (int s = 0; s < Samples; ++s) {
      const int place = place_of(block.block, s) + first;
      const floats nearness = triangle.nearness(s);
      const mask hidden = where(nearness < load(tile.nearness + place));
      block.covered[s] &= ~(bits_of(hidden) << first);
      const mask drawn = mask_of(block.covered[s] >> first);
      store_where(drawn, nearness, tile.nearness + place);
      store_where(drawn, all(0), &tile.work.marks[place]);
    }
  }
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
