// The alpha test, which takes samples out of a batch; see reference/cut_outs.cc.

#if defined(L3D_TILED_CUT_OUTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_CUT_OUTS_INL_H
#undef L3D_TILED_CUT_OUTS_INL_H
#else
#define L3D_TILED_CUT_OUTS_INL_H
#endif

#include <l3d/raster/tiled/attributes-inl.h>
#include <l3d/raster/tiled/output-inl.h>
#include <l3d/raster/tiled/texel_places-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

/// The change of alpha from one pixel to the next, within each square of four.
struct alpha_slope {
  HWY_INLINE alpha_slope(const fragment_batch& batch, int i) {
    const floats alpha = saturated(load(&batch.alphas[i]));
    across = hn::DupOdd(alpha) - hn::DupEven(alpha);
    const floats lower = load_pieces(f32, [&](int lane) { return &batch.alphas[(i + lane) | block_side]; });
    const floats upper = load_pieces(f32, [&](int lane) { return &batch.alphas[(i + lane) & ~block_side]; });
    down = saturated(lower) - saturated(upper);
  }

  HWY_INLINE floats toward(sample_position sample) const {
    const auto share = [](int subpixel) { return static_cast<float>(subpixel - pixel_center.x) / subpixels; };
    return hn::MulAdd(across, all(share(sample.x)), down * all(share(sample.y)));
  }

  floats across, down;
};

HWY_INLINE ints all_bits(std::uint32_t bits) { return all(static_cast<int>(bits)); }

HWY_INLINE ints dither_of(const triangle_vector& triangles, const tile_state& tile, const fragment_block& block,
                          int first) {
  using namespace cut_out_dither;
  const placed_draw& draw = triangles.draw;
  const std::uint32_t number = triangles.numbers[lane_of(block)] / (draw.mesh->kind == primitive::triangles ? 1 : 2);
  return all_bits(draw.id * per_id + number * per_primitive + tile.area.x * per_column + tile.area.y * per_row) +
         x_in_tile<std::int32_t>(block.block, first) * all_bits(per_column) +
         y_in_tile<std::int32_t>(block.block, first) * all_bits(per_row);
}

/// From the top byte of the bits, strictly between 0 and 1.
HWY_INLINE floats own_number(ints bits) {
  return hn::MulAdd(to_floats(hn::ShiftRight<24>(bits) & all(0xff)), all(1 / 256.0F), all(0.5F / 256));
}

HWY_INLINE void drop_samples(mask dropped, int sample, int i, fragment_batch& batch) {
  batch.blocks[i / block_pixels].covered[sample] &= ~(bits_of(dropped) << i % block_pixels);
}

template <int Samples>
HWY_INLINE void cut_out(const triangle_vector& triangles, const tile_state& tile) {
  fragment_batch& batch = tile.work.fragments;
  const surface_plan& surface = *triangles.draw.surface;
  const bool dithers = surface.batch->dithers_cut_outs && batch.two_levels;
  const floats cutoff = all(surface.look->alpha_cutoff), one = all(1.0F);
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const floats alpha = saturated(load(&batch.alphas[i]));
    floats dithered = all(0.0F), rest = all(surface.look->opacity);
    ints dither = all(0);
    if (dithers) {
      dithered = hn::Min(to_floats(load(&batch.level_weight[i])) * all(1.0F / whole_texel), one);
      dither = dither_of(triangles, tile, batch.blocks[i / block_pixels], i % block_pixels);
      if (surface.has_colors) rest *= load(&batch.channels[color_channels + 3][i]);
    }
    const mask colorless = where(alpha < all(least_alpha_with_color));
    for (int s = 0; s < Samples; ++s) {
      floats here = alpha;
      if constexpr (Samples > 1)
        here = saturated(hn::MulAdd(alpha_slope{batch, i}.toward(four_samples[s]), one - dithered, alpha));
      const floats number = own_number(dither + all_bits(s * cut_out_dither::per_sample));
      const floats needed = hn::MulAdd(choose(where(rest >= cutoff), number * rest, one) - cutoff, dithered, cutoff);
      drop_samples(where(choose(colorless, alpha, here) < choose(colorless, cutoff, needed)), s, i, batch);
    }
  }
}

/// Leaves only what is solid of a surface that blends. Returns whether there may be any.
template <int Samples>
HWY_INLINE bool keep_solid_parts(fragment_batch& batch) {
  mask any = hn::FirstN(i32, 0);
  for (int i = 0, size = batch.size(); i < size; i += lanes)
    any = either(any, where(load(&batch.alphas[i]) >= all(solid_alpha)));
  for (int i = 0, size = none(any) ? 0 : batch.size(); i < size; i += lanes) {
    for (int s = 0; s < Samples; ++s)
      drop_samples(hn::Not(where(load(&batch.alphas[i]) >= all(solid_alpha))), s, i, batch);
  }
  return !none(any);
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
