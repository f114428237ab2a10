// Stage 2: the edge equations and the depth plane of a vector of triangles, measured from the corner of a tile.

#if defined(L3D_TILED_SETUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_SETUP_INL_H
#undef L3D_TILED_SETUP_INL_H
#else
#define L3D_TILED_SETUP_INL_H
#endif

#include <l3d/raster/tiled/corners-inl.h>
#include <l3d/raster/tiled/tile_state-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

/// Fits a plane through three values, one at each corner.
struct plane_fitter {
  HWY_INLINE plane_fitter(const corner_trio& corners, floats area, const rectangle& tile) {
    const auto& [a, b, c] = corners;
    const floats scale = all(float{subpixels}) / area;
    across_by_b = to_floats(c.y - a.y) * scale, across_by_c = to_floats(a.y - b.y) * scale;
    down_by_b = to_floats(a.x - c.x) * scale, down_by_c = to_floats(b.x - a.x) * scale;
    origin_x = to_floats(all(tile.x * subpixels + pixel_center.x) - a.x) * all(1.0F / subpixels);
    origin_y = to_floats(all(tile.y * subpixels + pixel_center.y) - a.y) * all(1.0F / subpixels);
  }

  HWY_INLINE plane through(floats a, floats b, floats c) const {
    const floats across = hn::MulAdd(b - a, across_by_b, (c - a) * across_by_c);
    const floats down = hn::MulAdd(b - a, down_by_b, (c - a) * down_by_c);
    return {across, down, plane{across, down, a}.at(origin_x, origin_y)};
  }

  floats across_by_b, across_by_c, down_by_b, down_by_c;
  floats origin_x, origin_y;  ///< The tile's first pixel, seen from the first corner.
};

/// In arrays, as the next stage takes one triangle at a time and spreads it over a vector of pixels.
template <int Samples>
struct alignas(64) triangle_equations {
  template <class Value>
  using per_lane = std::array<Value, lanes>;

  /// Pixel (x, y) has a sample inside an edge if across · x + down · y + at_origin is not negative.
  struct edge {
    per_lane<std::int32_t> across, down;
    per_lane<std::int32_t> most_in_block;  ///< The highest value in the tile's first block.
    std::array<per_lane<std::int32_t>, Samples> at_origin;
  };
  std::array<edge, 3> edges;
  per_lane<float> nearness_across, nearness_down;
  std::array<per_lane<float>, Samples> nearness_at_origin;
  unsigned losing_ties;  ///< One bit for each lane.
};

template <int Samples>
constexpr sample_position sample_at(int sample) {
  return Samples == 1 ? pixel_center : four_samples[sample];
}

/// (across · x + down · y + bias) / 256, rounded down. Pixels are 256 subpixels apart, so dividing loses nothing, and
/// lets 32 bits do for any triangle. A value too large to change sign within a tile is replaced by one just as safe.
HWY_INLINE ints edge_value(ints across, ints down, ints x, ints y, ints bias) {
  const ints half = all(subpixels / 2);
  const ints whole_x = hn::ShiftRight<subpixel_bits>(x + half), whole_y = hn::ShiftRight<subpixel_bits>(y + half);
  const ints rest_x = x - hn::ShiftLeft<subpixel_bits>(whole_x), rest_y = y - hn::ShiftLeft<subpixel_bits>(whole_y);
  const ints exact =
      across * whole_x + down * whole_y + hn::ShiftRight<subpixel_bits>(across * rest_x + down * rest_y + bias);
  const floats rough = hn::MulAdd(to_floats(across), to_floats(x), to_floats(down) * to_floats(y));
  const ints far_away = choose(where(rough < all(0.0F)), all(-(1 << 30)), all(1 << 30));
  return choose(where(hn::Abs(rough) < all(0x1p38F)), exact, far_away);
}

template <int Samples>
HWY_INLINE void set_up_edge(const corner& from, const corner& to, mask clockwise, bool all_small, const rectangle& tile,
                            typename triangle_equations<Samples>::edge& edge) {
  const ints zero = all(0);
  const ints across = choose(clockwise, from.y - to.y, to.y - from.y);
  const ints down = choose(clockwise, to.x - from.x, from.x - to.x);
  const mask top_or_left = either(across > zero, both(across == zero, down > zero));
  const ints bias = choose(top_or_left, zero, all(-1));
  store(across, edge.across.data());
  store(down, edge.down.data());

  ints most = all(INT32_MIN);
  for (int s = 0; s < Samples; ++s) {
    const ints x = all(tile.x * subpixels + sample_at<Samples>(s).x) - from.x;
    const ints y = all(tile.y * subpixels + sample_at<Samples>(s).y) - from.y;
    const ints value =
        all_small ? hn::ShiftRight<subpixel_bits>(across * x + down * y + bias) : edge_value(across, down, x, y, bias);
    store(value, edge.at_origin[s].data());
    most = hn::Max(most, value);
  }
  const ints rise = hn::Max(across, zero) + hn::Max(down, zero);
  store(most + rise + rise + rise, edge.most_in_block.data());
}

template <int Samples>
HWY_INLINE void set_up_edges(const corner_trio& corners, floats area, const rectangle& tile,
                             triangle_equations<Samples>& equations) {
  // A triangle under 64 pixels across that touches the tile has no product that could overflow.
  const extents box = extents_of(corners);
  const bool all_small = none(hn::Max(box.right - box.left, box.bottom - box.top) > all(tile_side * subpixels));
  const mask clockwise = where(area > all(0.0F));
  set_up_edge<Samples>(corners[0], corners[1], clockwise, all_small, tile, equations.edges[0]);
  set_up_edge<Samples>(corners[1], corners[2], clockwise, all_small, tile, equations.edges[1]);
  set_up_edge<Samples>(corners[2], corners[0], clockwise, all_small, tile, equations.edges[2]);
}

HWY_INLINE plane set_back(const plane& nearness, mask chosen, float pixels) {
  const floats factor = choose(chosen, all(set_back_factor), all(1.0F));
  const floats steepest = choose(chosen, hn::Max(hn::Abs(nearness.across), hn::Abs(nearness.down)), all(0.0F));
  return {nearness.across * factor, nearness.down * factor, nearness.at_origin * factor - steepest * all(pixels)};
}

template <int Samples>
HWY_INLINE void set_up_nearness(const placed_draw& draw, const corner_trio& corners, floats area,
                                const plane_fitter& fitter, triangle_equations<Samples>& equations) {
  plane nearness = fitter.through(corners[0].nearness, corners[1].nearness, corners[2].nearness);
  const draw_batch& batch = *draw.surface->batch;
  mask loses_ties = hn::FirstN(i32, 0);
  if (batch.set_back > 0) {
    nearness = set_back(nearness, hn::FirstN(i32, lanes), batch.set_back);
  } else if (batch.material.backs_lose_ties) {
    loses_ties = shows_back(draw, area);
    nearness = set_back(nearness, loses_ties, back_face_set_back);
  }
  equations.losing_ties = bits_of(loses_ties);
  store(nearness.across, equations.nearness_across.data());
  store(nearness.down, equations.nearness_down.data());
  for (int s = 0; s < Samples; ++s) {
    const floats x = all(static_cast<float>(sample_at<Samples>(s).x - pixel_center.x) / subpixels);
    const floats y = all(static_cast<float>(sample_at<Samples>(s).y - pixel_center.y) / subpixels);
    store(Samples == 1 ? nearness.at_origin : nearness.at(x, y), equations.nearness_at_origin[s].data());
  }
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
