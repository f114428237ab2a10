// Stage 3: which pixels each triangle covers. First the blocks that are worth testing are listed, so that the loop
// which tests them has no branch that depends on a triangle's shape.

#if defined(L3D_TILED_COVERAGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_COVERAGE_INL_H
#undef L3D_TILED_COVERAGE_INL_H
#else
#define L3D_TILED_COVERAGE_INL_H
#endif

#include <l3d/raster/tiled/setup-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

constexpr int candidate_lane_shift = 8;

/// Walks the boxes of all chosen triangles at once, one in each lane. Returns the new end of the list.
template <int Samples>
HWY_INLINE std::int32_t* list_side_by_side(const triangle_equations<Samples>& equations, const extents& blocks,
                                           mask chosen, std::int32_t* end) {
  const ints lane = hn::ShiftLeft<candidate_lane_shift>(hn::Iota(i32, 0));
  ints column = blocks.left, row = blocks.top;
  while (!none(chosen)) {
    const ints x = hn::ShiftLeft<block_bits>(column), y = hn::ShiftLeft<block_bits>(row);
    ints signs = all(0);
    for (const auto& edge : equations.edges) {
      signs = signs | (load(edge.across.data()) * x + load(edge.down.data()) * y + load(edge.most_in_block.data()));
    }
    end +=
        store_chosen(lane | hn::ShiftLeft<tile_bits - block_bits>(row) | column, unless(chosen, signs < all(0)), end);

    const mask row_done = column == blocks.right;
    column = choose(row_done, blocks.left, column + all(1));
    row = choose(row_done, row + all(1), row);
    chosen = unless(chosen, row > blocks.bottom);
  }
  return end;
}

/// Takes the chosen triangles in order, and tests a row of blocks at once.
template <int Samples>
HWY_INLINE std::int32_t* list_one_by_one(const triangle_equations<Samples>& equations, const extents& blocks,
                                         mask chosen, std::int32_t* end) {
  std::array<std::int32_t, lanes> left, top, right, bottom;
  store(blocks.left, left.data()), store(blocks.top, top.data());
  store(blocks.right, right.data()), store(blocks.bottom, bottom.data());
  for (unsigned waiting = bits_of(chosen); waiting != 0; waiting &= waiting - 1) {
    const int lane = std::countr_zero(waiting);
    for (int first = left[lane]; first <= right[lane]; first += lanes) {
      const ints column = hn::Iota(i32, 0) + all(first), x = hn::ShiftLeft<block_bits>(column);
      const mask in_box = hn::FirstN(i32, right[lane] - first + 1);
      std::array<ints, 3> value, step;
      for (std::size_t i = 0; i < 3; ++i) {
        const auto& edge = equations.edges[i];
        step[i] = all(edge.down[lane] * block_side);
        value[i] =
            all(edge.across[lane]) * x + all(edge.down[lane] * block_side * top[lane] + edge.most_in_block[lane]);
      }
      ints candidate = column + all((lane << candidate_lane_shift) + top[lane] * blocks_across);
      for (int row = top[lane]; row <= bottom[lane]; ++row) {
        end += store_chosen(candidate, unless(in_box, (value[0] | value[1] | value[2]) < all(0)), end);
        value[0] += step[0], value[1] += step[1], value[2] += step[2];
        candidate += all(blocks_across);
      }
    }
  }
  return end;
}

template <int Samples>
HWY_INLINE std::span<const std::int32_t> list_candidates(const triangle_equations<Samples>& equations,
                                                         const extents& blocks, mask chosen, bool in_order,
                                                         std::int32_t* list) {
  constexpr int few_blocks = 9;
  const ints count = (blocks.right - blocks.left + all(1)) * (blocks.bottom - blocks.top + all(1));
  const mask small = unless(chosen, count > all(in_order ? 0 : few_blocks));
  std::int32_t* end = list_side_by_side(equations, blocks, small, list);
  return {list, list_one_by_one(equations, blocks, unless(chosen, small), end)};
}

/// One triangle, and one vector's worth of the pixels of a block.
template <int Samples>
struct triangle_on_block {
  const triangle_equations<Samples>& equations;
  unsigned lane, block;
  int first;

  HWY_INLINE mask covers(int sample) const {
    const ints x = x_in_tile<std::int32_t>(block, first), y = y_in_tile<std::int32_t>(block, first);
    const auto& [a, b, c] = equations.edges;
    return hn::Or3(value_of(a, sample, x, y), value_of(b, sample, x, y), value_of(c, sample, x, y)) > all(-1);
  }

  HWY_INLINE floats nearness(int sample) const {
    return plane{all(equations.nearness_across[lane]), all(equations.nearness_down[lane]),
                 all(equations.nearness_at_origin[sample][lane])}
        .at(x_in_tile<float>(block, first), y_in_tile<float>(block, first));
  }

  /// Blocks at the side of a viewport reach out of it. `area` is measured from the tile's corner.
  HWY_INLINE mask within(const rectangle& area) const {
    const ints x = x_in_tile<std::int32_t>(block, first), y = y_in_tile<std::int32_t>(block, first);
    return unless(both(x < all(area.x + area.width), y < all(area.y + area.height)),
                  either(x < all(area.x), y < all(area.y)));
  }

  HWY_INLINE ints value_of(const typename triangle_equations<Samples>::edge& edge, int sample, ints x, ints y) const {
    return all(edge.across[lane]) * x + all(edge.down[lane]) * y + all(edge.at_origin[sample][lane]);
  }
};

HWY_INLINE bool cuts_blocks(const rectangle& area) {
  return (area.x | area.y | area.width | area.height) % block_side != 0;
}

// [mark-nearest]
/// For opaque triangles: keeps the nearest one's depth and mark at each sample, and shades nothing.
/// Returns whether any of them came out in front.
template <int Samples>
HWY_INLINE bool mark_nearest(const triangle_equations<Samples>& equations, std::span<const std::int32_t> candidates,
                             const rectangle& area, std::int32_t first_mark, const tile_state& tile) {
  float* HWY_RESTRICT nearest = tile.nearness;
  std::int32_t* HWY_RESTRICT marks = tile.work.marks.data();
  const bool cut = cuts_blocks(area);
  mask any = hn::FirstN(i32, 0);
  for (const unsigned candidate : candidates) {
    const unsigned lane = candidate >> candidate_lane_shift, block = candidate % tile_blocks;
    const ints mark = all(first_mark + static_cast<int>(lane << slot_bits));
    for (int first = 0; first < block_pixels; first += lanes) {
      const triangle_on_block<Samples> triangle{equations, lane, block, first};
      for (int s = 0; s < Samples; ++s) {
        const int place = place_of(block, s) + first;
        const floats nearness = triangle.nearness(s), old_nearness = load(nearest + place);
        const ints old_mark = load(marks + place);
        mask covered = triangle.covers(s);
        if (cut) covered = both(covered, triangle.within(area));
        // Candidates are not in order, so a tie goes to the higher mark.
        const mask drawn = both(covered, where(nearness >= old_nearness));
        const ints rival = hn::IfThenZeroElse(where(nearness > old_nearness), old_mark);
        store(choose(covered, hn::Max(nearness, old_nearness), old_nearness), nearest + place);
        store(choose(drawn, hn::Max(mark, rival), old_mark), marks + place);
        any = either(any, drawn);
      }
    }
  }
  return !none(any);
}
// [/mark-nearest]

/// The same for triangles that have only their depth to leave.
template <int Samples>
HWY_INLINE void keep_nearest(const triangle_equations<Samples>& equations, std::span<const std::int32_t> candidates,
                             const rectangle& area, float* HWY_RESTRICT nearest) {
  const bool cut = cuts_blocks(area);
  for (const unsigned candidate : candidates) {
    const unsigned lane = candidate >> candidate_lane_shift, block = candidate % tile_blocks;
    for (int first = 0; first < block_pixels; first += lanes) {
      const triangle_on_block<Samples> triangle{equations, lane, block, first};
      for (int s = 0; s < Samples; ++s) {
        float* kept = nearest + place_of(block, s) + first;
        const mask covered = cut ? both(triangle.covers(s), triangle.within(area)) : triangle.covers(s);
        store(choose(covered, hn::Max(triangle.nearness(s), load(kept)), load(kept)), kept);
      }
    }
  }
}

/// For the other triangles: finds the samples of one candidate that are covered and not hidden. Returns whether there
/// are any.
template <int Samples>
HWY_INLINE bool find_visible_part(const triangle_equations<Samples>& equations, unsigned candidate,
                                  const rectangle& area, bool depth_test, std::int32_t first_mark, const float* nearest,
                                  fragment_block& part) {
  const unsigned lane = candidate >> candidate_lane_shift, block = candidate % tile_blocks;
  part.block = static_cast<std::uint16_t>(block);
  part.mark = first_mark + static_cast<int>(lane << slot_bits);
  unsigned any = 0;
  for (int s = 0; s < Samples; ++s) {
    unsigned covered = 0;
    for (int first = 0; first < block_pixels; first += lanes) {
      const triangle_on_block<Samples> triangle{equations, lane, block, first};
      mask seen = triangle.covers(s);
      if (depth_test) seen = unless(seen, where(triangle.nearness(s) < load(nearest + place_of(block, s) + first)));
      if (cuts_blocks(area)) seen = both(seen, triangle.within(area));
      covered |= bits_of(seen) << first;
    }
    part.covered[s] = static_cast<std::uint16_t>(covered);
    any |= covered;
  }
  return any != 0;
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
