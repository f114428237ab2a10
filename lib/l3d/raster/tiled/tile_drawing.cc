// Takes one tile's triangles, in the order of the draw calls, through the stages from set-up to output.

#include <hwy/cache_control.h>
#include <l3d/raster/common/compositing.h>
#include <l3d/raster/tiled/prefetch.h>
#include <l3d/raster/tiled/tile.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "l3d/raster/tiled/tile_drawing.cc"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <l3d/raster/tiled/cut_outs-inl.h>
#include <l3d/raster/tiled/layers-inl.h>
#include <l3d/raster/tiled/tile_transfer-inl.h>
#include <l3d/raster/tiled/visibility-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

template <int Samples>
class tile_painter {
 public:
  explicit tile_painter(const tile_state& tile) : tile_{tile} {}

  /// Packs the triangles of one draw's runs into full vectors.
  HWY_INLINE void add(const placed_draw& draw, const run& triangles) {
    if (&draw != draw_ || triangles.lanes == 0) {
      draw_waiting();
      draw_ = &draw;
    }
    if (triangles.lanes == 0) return draw_clipped(triangles.first_triangle);

    prefetch_corners(*draw.mesh, triangles.first_triangle, lanes);
    const ints numbers = hn::Iota(i32, 0) + all(static_cast<int>(triangles.first_triangle));
    waiting_count_ += store_chosen(numbers, mask_of(triangles.lanes), &waiting_[waiting_count_]);
    if (waiting_count_ >= most_waiting) draw_waiting();
  }

  void finish() {
    draw_waiting();
    shade_deferred();
    finish_layers();
  }

 private:
  static constexpr int most_waiting = 512;

  HWY_NOINLINE void draw_waiting() {
    if (waiting_count_ == 0) return;
    store(all(waiting_[waiting_count_ - 1]), &waiting_[waiting_count_]);
    for (int first = 0; first < waiting_count_; first += lanes) {
      if (first + 2 * lanes < waiting_count_) prefetch_vertices(*draw_->mesh, {&waiting_[first + 2 * lanes], lanes});
      triangle_vector triangles{*draw_, &waiting_[first]};
      for (std::size_t i = 0; i < 3; ++i) {
        triangles.corners[i] = projected(transformed(draw_->to_window, triangles.positions_and_u[i]));
      }
      if (draw_->mesh->kind != primitive::triangles) thicken(*draw_, load(&waiting_[first]), triangles.corners);
      draw(triangles, waiting_count_ - first);
    }
    waiting_count_ = 0;
  }

  HWY_NOINLINE void draw_clipped(std::uint32_t triangle) {
    store(all(static_cast<int>(triangle)), waiting_.data());
    triangle_vector triangles{*draw_, waiting_.data()};
    const window_polygon polygon = draw_->clipped(triangle);
    const auto coordinates = draw_->coordinates_of(triangle, polygon);
    for (std::size_t first = 1; first + 1 < polygon.size; first += lanes) {
      const fan pieces{polygon, coordinates, first};
      triangles.corners = pieces.corners;
      triangles.clipped = &pieces;
      draw(triangles, pieces.count);
    }
  }

  HWY_NOINLINE void draw(const triangle_vector& triangles, int count) {
    const surface_plan& surface = *draw_->surface;
    const rectangle shown = intersection(surface.view->window.scissor, tile_.area);
    const rectangle area{shown.x - tile_.area.x, shown.y - tile_.area.y, shown.width, shown.height};
    const extents pixels = pixels_within(extents_of(triangles.corners), shown, Samples);
    const ints x = all(tile_.area.x), y = all(tile_.area.y);
    const extents blocks =
        extents{pixels.left - x, pixels.top - y, pixels.right - x, pixels.bottom - y}.coarser<block_bits>();
    const floats size = doubled_area(triangles.corners);
    const mask present = unless(both(hn::FirstN(i32, count), survives_culling(*draw_, size)), pixels.empty());

    triangle_equations<Samples> equations;
    set_up_edges(triangles.corners, size, tile_.area, equations);
    const bool deferred = surface.when == timing::deferred;
    const bool only_depth = surface.batch->depth_only && surface.look->alpha != alpha_mode::test;
    const auto candidates =
        list_candidates(equations, blocks, present, !deferred && !only_depth, tile_.work.candidates.data());
    if (candidates.empty()) return;
    const plane_fitter fitter{triangles.corners, size, tile_.area};
    set_up_nearness(*draw_, triangles.corners, size, fitter, equations);

    const std::int32_t first_mark = make_room_for(surface);
    if (only_depth && tile_.ids == nullptr) return keep_nearest(equations, candidates, area, tile_.nearness);
    if (deferred && !mark_nearest(equations, candidates, area, first_mark, tile_)) return;
    store_attribute_planes(triangles, fitter, size, tile_.work.fragments, &tile_.work.planes[planes_start(first_mark)]);
    if (deferred) {
      quads_used_ += lanes * surface.planes();
    } else {
      shade_at_once(triangles, equations, candidates, area, first_mark);
    }
  }

  /// Returns the mark of the first triangle of the next vector.
  HWY_INLINE std::int32_t make_room_for(const surface_plan& surface) {
    const bool full = quads_used_ + lanes * surface.planes() > tile_workspace::plane_quads || slots_used_ == slot_count;
    if (full || surface.when == timing::over_the_rest) shade_deferred();
    if (!surface.batch->in_depth_order) finish_layers();
    if (surface.when != timing::deferred) return quads_used_ << slot_bits;

    if (slots_used_ == 0) fill(tile_.work.marks.data(), Samples * tile_pixels, 0);
    auto& surfaces = tile_.work.surfaces;
    std::uint8_t& slot =
        likely_slots_[reinterpret_cast<std::uintptr_t>(&surface) / sizeof surface % likely_slots_.size()];
    if (slot >= slots_used_ || surfaces[slot] != &surface) {
      slot = static_cast<std::uint8_t>(slots_used_++);
      surfaces[slot] = &surface;
    }
    return quads_used_ << slot_bits | slot;
  }

  void shade_deferred() {
    if (slots_used_ > 0) shade_visible<Samples>(tile_, slots_used_);
    slots_used_ = 0;
    quads_used_ = lanes;
  }

  HWY_INLINE void finish_layers() {
    if (std::exchange(has_layers_, false)) blend_layers<Samples>(tile_);
  }

  HWY_NOINLINE void shade_at_once(const triangle_vector& triangles, const triangle_equations<Samples>& equations,
                                  std::span<const std::int32_t> candidates, const rectangle& area,
                                  std::int32_t first_mark) {
    const surface_plan& surface = *draw_->surface;
    const material& look = *surface.look;
    fragment_batch& batch = tile_.work.fragments;
    for (auto next = candidates.begin(); next != candidates.end();) {
      int count = 0;
      for (; count < fragment_batch::most_blocks && next != candidates.end(); ++next) {
        count +=
            find_visible_part(equations, *next, area, look.depth_test, first_mark, tile_.nearness, batch.blocks[count]);
      }
      if (count == 0) return;
      batch.block_count = count;

      if (!surface.batch->depth_only || look.alpha == alpha_mode::test) shade_fragments<planes_of_one>(surface, tile_);
      if (look.alpha == alpha_mode::test) cut_out<Samples>(triangles, tile_);
      if (look.blends()) {
        blend(*surface.batch, equations);
      } else {
        if (look.depth_test) write_depth(equations);
        if (!surface.batch->depth_only) write_opaque<Samples>(tile_);
      }
    }
  }

  HWY_INLINE void blend(const draw_batch& batch, const triangle_equations<Samples>& equations) {
    const bool adds = batch.material.alpha == alpha_mode::add;
    if (!batch.in_depth_order) return write_blended<Samples>(adds, tile_);
    if (!std::exchange(has_layers_, true)) start_layers(tile_.work.layers);
    keep_layers(equations, adds, tile_);
    if (has_solid_parts(batch) && keep_solid_parts<Samples>(tile_.work.fragments)) write_depth(equations);
  }

  HWY_NOINLINE void write_depth(const triangle_equations<Samples>& equations) {
    write_nearness(equations, tile_);
    if (tile_.ids != nullptr) write_ids<planes_of_one>(tile_);
  }

  const tile_state& tile_;
  const placed_draw* draw_ = nullptr;
  std::array<std::int32_t, most_waiting + 2 * lanes> waiting_;
  int waiting_count_ = 0;

  int quads_used_ = lanes;  ///< The first stay empty, so that no mark is 0.
  int slots_used_ = 0;
  bool has_layers_ = false;
  std::array<std::uint8_t, 256> likely_slots_{};
};

template <int Samples>
void paint(const tile_job& job, int index, const tile_state& tile) {
  constexpr std::size_t runs_ahead = 16;
  tile_painter<Samples> painter{tile};
  for (const binned_chunk& chunk : job.chunks) {
    const std::span<const run> runs = chunk.owner->runs_of(chunk.start, index);
    const std::vector<placed_draw>& draws = chunk.owner->draws;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      prefetch_draw(draws[runs[std::min(i + runs_ahead, runs.size() - 1)].draw]);
      painter.add(draws[runs[i].draw], runs[i]);
    }
  }
  painter.finish();
}

void draw_shadow_tile(const tile_job& job, int index, const tile_state& tile) {
  auto* bits = reinterpret_cast<std::int32_t*>(tile.nearness);
  job.clear_color ? fill(tile.nearness, tile_pixels, nothing_drawn) : read_picture(job.target, tile.area, bits);
  paint<1>(job, index, tile);
  write_picture(bits, job.target, tile.area);
}

void draw_one_tile(const tile_job& job, int index, tile_workspace& work) {
  const rectangle whole{index % job.tiles_across * tile_side, index / job.tiles_across * tile_side, tile_side,
                        tile_side};
  const rectangle area = intersection(whole, job.target.bounds());
  if (intersection(area, job.area).empty()) return;
  const auto is_empty = [index](const binned_chunk& chunk) { return chunk.owner->runs_of(chunk.start, index).empty(); };
  if (std::ranges::all_of(job.chunks, is_empty)) {
    if (job.clear_color) fill_picture(job.target, area, *job.clear_color);
    return;
  }

  if (job.is_shadow_map) return draw_shadow_tile(job, index, {work, area, 1, work.nearness.data(), nullptr, nullptr});

  sample_buffers& buffers = job.buffers;
  const std::size_t first = static_cast<std::size_t>(index) * tile_pixels;
  const int sample_count = job.samples * tile_pixels;
  const bool several = job.samples > 1, kept = std::exchange(buffers.touched[index], 1) != 0;
  const tile_state tile{.work = work,
                        .area = area,
                        .samples = job.samples,
                        .nearness = work.nearness.data(),
                        .colors = several ? work.sample_colors.data() : work.pixels.data(),
                        .ids = job.keep_ids ? &buffers.ids[first] : nullptr};
  if (kept) {
    std::copy_n(&buffers.nearness[first * job.samples], sample_count, tile.nearness);
    if (several) std::copy_n(&buffers.colors[first * job.samples], sample_count, tile.colors);
  } else {
    fill(tile.nearness, sample_count, nothing_drawn);
    if (job.keep_ids) fill(tile.ids, tile_pixels, 0);
  }

  load_colors(job, tile, kept);
  several ? paint<most_samples>(job, index, tile) : paint<1>(job, index, tile);
  store_colors(job, tile);
  if (!job.keep_samples) return;
  stream(tile.nearness, sample_count, &buffers.nearness[first * job.samples]);
  if (several) stream(tile.colors, sample_count, &buffers.colors[first * job.samples]);
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace l3d::tiled {

HWY_EXPORT(draw_one_tile);
void draw_tile(const tile_job& job, int index, tile_workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(draw_one_tile)(job, index, workspace);
  hwy::FlushStream();
}

}  // namespace l3d::tiled
#endif
