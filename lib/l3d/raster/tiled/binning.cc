// Stage 1: transforms every triangle, drops those that cannot be seen, and notes which tiles the others touch.

#include <l3d/raster/tiled/bins.h>

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "l3d/raster/tiled/binning.cc"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <l3d/raster/tiled/corners-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

class binner {
 public:
  binner(const binning_job& job, const placed_draw& draw, bins& out)
      : draw_{draw},
        window_{draw.surface->view->window},
        samples_{job.list.samples},
        tiles_across_{job.tiles_across},
        draw_index_{static_cast<std::uint32_t>(out.draws.size())},
        runs_{out.unsorted},
        planes_{draw.cutting_planes(rows_)} {}

  void bin(std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t first = begin; first < end; first += lanes) bin_vector(first, hn::FirstN(i32, end - first));
  }

 private:
  HWY_INLINE void bin_vector(std::uint32_t first, mask present) {
    const std::array<clip_positions, 3> positions{position_of(first, 0), position_of(first, 1), position_of(first, 2)};
    corner_trio corners{projected(positions[0]), projected(positions[1]), projected(positions[2])};
    mask whole = needs_no_clipping(corners);
    if (!planes_.empty()) test_clip_planes(first, present, whole);
    if (draw_.mesh->kind != primitive::triangles) thicken(draw_, hn::Iota(i32, 0), corners);

    const extents pixels = pixels_within(extents_of(corners), window_.scissor, samples_);
    const mask seen =
        unless(both(both(present, whole), survives_culling(draw_, doubled_area(corners))), pixels.empty());
    const extents tiles = pixels.coarser<tile_bits>();
    unsigned remaining = bits_of(seen);

    // Triangles must reach a tile in order, so those that need clipping split the vector.
    const mask cut = unless(present, whole);
    for (unsigned to_clip = none(cut) ? 0 : bits_of(unless(cut, out_of_sight(positions))); to_clip != 0;
         to_clip &= to_clip - 1) {
      const int lane = std::countr_zero(to_clip);
      const unsigned earlier = remaining & ((1U << lane) - 1);
      add_runs(first, earlier, tiles);
      remaining &= ~earlier;
      add_clipped(first + lane);
    }
    add_runs(first, remaining, tiles);
  }

  HWY_INLINE quad vertex_of(std::uint32_t first, int which) const {
    const float* quads = draw_.mesh->positions_and_u.data();
    const std::uint32_t* corners = &draw_.mesh->corners[3 * std::size_t{first} + which];
    return gather([=](int lane) { return quads + corners[3 * lane]; });
  }

  HWY_INLINE clip_positions position_of(std::uint32_t first, int which) const {
    return transformed(draw_.to_window, vertex_of(first, which));
  }

  HWY_INLINE void test_clip_planes(std::uint32_t first, mask& present, mask& whole) const {
    const quad a = vertex_of(first, 0), b = vertex_of(first, 1), c = vertex_of(first, 2);
    for (const matrix_row& height : planes_) {
      const floats at_a = row_times(height, a), at_b = row_times(height, b), at_c = row_times(height, c);
      present = unless(present, where(hn::Max(at_a, hn::Max(at_b, at_c)) < all(0.0F)));
      whole = unless(whole, where(hn::Min(at_a, hn::Min(at_b, at_c)) < all(0.0F)));
    }
  }

  /// False for NaN, too.
  HWY_INLINE mask needs_no_clipping(const corner_trio& corners) const {
    const auto& [a, b, c] = corners;
    const extents box = extents_of(corners);
    const guard_band& guard = window_.guard;
    const mask outside = either(
        either(box.left < all(static_cast<int>(guard.left)), box.top < all(static_cast<int>(guard.top))),
        either(box.right > all(static_cast<int>(guard.right)), box.bottom > all(static_cast<int>(guard.bottom))));
    const floats lowest = hn::Min(hn::Min(hn::Min(a.inverse_w, b.inverse_w), hn::Min(c.inverse_w, a.nearness)),
                                  hn::Min(b.nearness, c.nearness));
    const floats highest = hn::Max(a.nearness, hn::Max(b.nearness, c.nearness));
    const mask finite = where(a.nearness + b.nearness + c.nearness < all(4.0F));
    return unless(both(finite, both(where(lowest > all(0.0F)), where(highest < all(1.0F)))), outside);
  }

  /// Whether all three corners are beyond the same side of the view.
  HWY_INLINE mask out_of_sight(const std::array<clip_positions, 3>& positions) const {
    const rectangle& area = window_.scissor;
    const auto edge = [this](std::int64_t pixels, int side) {
      return static_cast<float>((pixels + side) * subpixels + side * draw_.half_thickness);
    };
    const floats left = all(edge(area.x, -1)), right = all(edge(area.right(), 1));
    const floats top = all(edge(area.y, -1)), bottom = all(edge(area.bottom(), 1));
    ints shared = all(-1);
    for (const clip_positions& p : positions) {
      shared = shared & (flag(p.x < left * p.w, 1) | flag(p.x > right * p.w, 2) | flag(p.y < top * p.w, 4) |
                         flag(p.y > bottom * p.w, 8) | flag(p.nearness > p.w, 16) | flag(p.nearness < all(0.0F), 32));
    }
    return shared != all(0);
  }

  static HWY_INLINE ints flag(hn::Mask<decltype(f32)> condition, int bit) {
    return hn::IfThenElseZero(where(condition), all(bit));
  }

  /// Adds one run for each tile that any of the chosen triangles touches.
  HWY_INLINE void add_runs(std::uint32_t first, unsigned chosen, const extents& tiles) {
    std::array<std::int32_t, lanes> left, top, right, bottom;
    store(tiles.left, left.data()), store(tiles.top, top.data());
    store(tiles.right, right.data()), store(tiles.bottom, bottom.data());
    for (unsigned waiting = chosen; waiting != 0;) {
      const int lane = std::countr_zero(waiting);
      for (int y = top[lane]; y <= bottom[lane]; ++y) {
        for (int x = left[lane]; x <= right[lane]; ++x) {
          const unsigned touching = chosen & ~bits_of(reach_past({all(x), all(y), all(x), all(y)}, tiles));
          if (std::countr_zero(touching) == lane) add_run(first, touching, x, y);
        }
      }
      waiting &= bits_of(reach_past(tiles, {all(left[lane]), all(top[lane]), all(right[lane]), all(bottom[lane])}));
    }
  }

  static HWY_INLINE mask reach_past(const extents& inner, const extents& outer) {
    return either(either(inner.left<outer.left, inner.right> outer.right),
                  either(inner.top<outer.top, inner.bottom> outer.bottom));
  }

  HWY_NOINLINE void add_clipped(std::uint32_t triangle) {
    const window_polygon polygon = draw_.clipped(triangle);
    if (polygon.size == 0) return;
    const auto corners = std::span{polygon.corners}.first(polygon.size);
    const auto [left, right] = std::ranges::minmax(corners, {}, &window_corner::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &window_corner::y);
    const extents pixels =
        pixels_within({all(left.x), all(top.y), all(right.x), all(bottom.y)}, window_.scissor, samples_);
    if (!none(pixels.empty())) return;
    const extents tiles = pixels.coarser<tile_bits>();
    for (int y = hn::GetLane(tiles.top); y <= hn::GetLane(tiles.bottom); ++y) {
      for (int x = hn::GetLane(tiles.left); x <= hn::GetLane(tiles.right); ++x) add_run(triangle, 0, x, y);
    }
  }

  HWY_INLINE void add_run(std::uint32_t first, unsigned which, int x, int y) {
    runs_.push_back(
        {draw_index_, first, static_cast<std::uint16_t>(which), static_cast<std::uint16_t>(y * tiles_across_ + x)});
  }

  const placed_draw& draw_;
  const window_view& window_;
  int samples_, tiles_across_;
  std::uint32_t draw_index_;
  std::vector<run>& runs_;
  std::array<matrix_row, most_clip_planes> rows_;
  std::span<const matrix_row> planes_;
};

void bin_chunk(const binning_job& job, bins& out) {
  const std::uint32_t last_call = job.end.triangle > 0 ? job.end.call : job.end.call - 1;
  for (std::uint32_t call = job.begin.call; call <= last_call; ++call) {
    const std::optional<placed_draw> draw = place(job.list.calls[call], job.plan);
    if (!draw) continue;
    const std::size_t runs_before = out.unsorted.size();
    binner{job, *draw, out}.bin(call == job.begin.call ? job.begin.triangle : 0,
                                call == job.end.call ? job.end.triangle : draw->mesh->triangle_count);
    if (out.unsorted.size() > runs_before) out.draws.push_back(*draw);
  }
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace l3d::tiled {

HWY_EXPORT(bin_chunk);
void bin_triangles(const binning_job& job, bins& out) { HWY_DYNAMIC_DISPATCH(bin_chunk)(job, out); }

}  // namespace l3d::tiled
#endif
