// Stage 9: a batch's colours go into the tile.

#if defined(L3D_TILED_OUTPUT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_OUTPUT_INL_H
#undef L3D_TILED_OUTPUT_INL_H
#else
#define L3D_TILED_OUTPUT_INL_H
#endif

#include <l3d/raster/common/compositing.h>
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

/// The general case, pixel by pixel, for a picture that is itself translucent.
inline HWY_NOINLINE void blend_onto_translucent(const fragment_batch& batch, int i, unsigned covered,
                                                std::int32_t* to) {
  for (; covered != 0; covered &= covered - 1) {
    const int lane = std::countr_zero(covered);
    const float alpha = batch.alphas[i + lane];
    const color seen = laid_over(color::unpack(batch.colors[i + lane]), alpha > 0 ? std::min(alpha, 1.0F) : 0,
                                 color::unpack(to[lane]));
    to[lane] = static_cast<std::int32_t>(seen.packed());
  }
}

template <int Samples>
HWY_INLINE void write_blended(const tile_state& tile) {
  const fragment_batch& batch = tile.work.fragments;
  std::int32_t* colors = tile.colors;
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const fragment_block& block = batch.blocks[i / block_pixels];
    const int first = i % block_pixels;
    const channel_pairs top = split(load(&batch.colors[i]));
    const shorts opacity = as_weight(in_low_bits(load(&batch.alphas[i]), 32767));
    for (int s = 0; s < Samples; ++s) {
      std::int32_t* to = colors + place_of(block.block, s) + first;
      const mask covered = mask_of(block.covered[s] >> first);
      const ints bottom = load(to);
      if (HWY_LIKELY(none(translucent(bottom)))) {
        store(choose(covered, joined(mix(split(bottom), top, opacity)), bottom), to);
      } else {
        blend_onto_translucent(batch, i, bits_of(covered), to);
      }
    }
  }
}

/// Takes the pixels whose alpha is too low out of the batch.
template <int Samples>
HWY_INLINE void test_alpha(float cutoff, fragment_batch& batch) {
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const unsigned failed = bits_of(where(saturated(load(&batch.alphas[i])) < all(cutoff))) << i % block_pixels;
    for (int s = 0; s < Samples; ++s) batch.blocks[i / block_pixels].covered[s] &= ~failed;
  }
}

/// For triangles that were shaded at once. They are tested again, as those of one batch may hide each other.
template <int Samples>
HWY_INLINE void write_nearness(const triangle_equations<Samples>& equations, const tile_state& tile) {
  fragment_batch& batch = tile.work.fragments;
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    fragment_block& block = batch.blocks[i / block_pixels];
    const int first = i % block_pixels;
    const triangle_on_block<Samples> triangle{equations, static_cast<unsigned>(block.mark >> slot_bits) % lanes,
                                              block.block, first};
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
