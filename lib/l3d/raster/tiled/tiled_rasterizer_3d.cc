// Shares a frame out among threads: first chunks of triangles to be binned, then tiles to be drawn.

#include <l3d/error.h>
#include <l3d/parallel.h>
#include <l3d/raster/rasterizer_3d_imp.h>
#include <l3d/raster/tiled/tile.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>
#include <memory>
#include <vector>

namespace l3d::tiled {
namespace {

int tiles_for(int pixels) { return (pixels + tile_side - 1) / tile_side; }

/// The samples of one picture, as tiles.
struct canvas : sample_buffers {
  void start(const draw_list& list, const rectangle& picture) {
    samples = list.samples;
    const std::size_t tile_count = static_cast<std::size_t>(tiles_for(picture.width)) * tiles_for(picture.height);
    tiles_across = tiles_for(picture.width);
    nearness.make_room(tile_count * tile_pixels * samples);
    if (list.keep_ids) ids.make_room(tile_count * tile_pixels);
    if (samples > 1) colors.make_room(tile_count * tile_pixels * samples);
    touched.assign(tile_count, 0);
  }

  float nearness_at(pixel p) const {
    return touched[tile_of(p)] != 0 ? std::max(nearness[place_of(p, samples)], 0.0F) : 0;
  }
  std::uint32_t id_at(pixel p) const { return touched[tile_of(p)] != 0 ? ids[place_of(p, 1)] : 0; }

  std::size_t tile_of(pixel p) const { return p.y / tile_side * tiles_across + p.x / tile_side; }
  std::size_t place_of(pixel p, int per_pixel) const {
    return tile_of(p) * per_pixel * tile_pixels + place_in_tile(p.x % tile_side, p.y % tile_side);
  }

  int samples = 1, tiles_across = 0;
};

class tiled_rasterizer_3d final : public rasterizer_3d_imp {
 public:
  explicit tiled_rasterizer_3d(int threads)
      : arena_{std::min(threads, tbb::info::default_concurrency())}, workers_(threads) {}

  void render(const draw_list& list, pixel_view<std::uint32_t> target) override {
    if (list.clear_depth) main_.start(list, target.bounds());
    plan_.forget_dead();
    draw(list, {.target = target,
                .area = target.bounds(),
                .clear_color = list.clear_color,
                .keep_samples = true,
                .buffers = main_});
  }

  void render_pass(const pass& work) override {
    const bool is_shadow_map = work.kind == pass_kind::nearness;
    std::optional<color> fill = work.list.clear_color;
    if (is_shadow_map && fill) fill = color::unpack(std::bit_cast<std::uint32_t>(nothing_drawn));
    if (!is_shadow_map) for_passes_.start(work.list, work.target.bounds());
    if (work.kind == pass_kind::read_back) plan_.forget_dead();
    draw(work.list, {.target = work.target.colors(),
                     .area = work.area,
                     .clear_color = fill,
                     .is_shadow_map = is_shadow_map,
                     .buffers = for_passes_});
  }

  float nearness_at(pixel p) const override { return main_.nearness_at(p); }
  std::uint32_t id_at(pixel p) const override { return main_.id_at(p); }

  void read_nearness(pixel_view<float> to) const override {
    for_each_pixel(to.bounds(), [&](pixel p) { to[p] = main_.nearness_at(p); });
  }
  void read_ids(pixel_view<std::uint32_t> to) const override {
    for_each_pixel(to.bounds(), [&](pixel p) { to[p] = main_.id_at(p); });
  }

 private:
  struct alignas(64) worker {
    tiled::bins bins;
    std::unique_ptr<tile_workspace> workspace = std::make_unique_for_overwrite<tile_workspace>();
  };

  void draw(const draw_list& list, tile_job job) {
    job.samples = list.samples;
    job.keep_ids = list.keep_ids;
    job.tiles_across = tiles_across_ = tiles_for(job.target.width);
    tile_count_ = tiles_across_ * tiles_for(job.target.height);
    arena_.execute([&] { bin_and_draw(list, job); });
  }

  // [render]
  void bin_and_draw(const draw_list& list, tile_job& job) {
    plan_.update(list, job.target.bounds(), job.area);
    split_into_chunks(list);
    const bool outlasts_list = job.keep_samples;
    for (std::size_t next_chunk = 0, rounds = 0; rounds == 0 || next_chunk < chunk_count(); ++rounds) {
      job.chunks = fill_bins(list, next_chunk);
      next_chunk += job.chunks.size();
      job.keep_samples = outlasts_list || next_chunk < chunk_count();
      draw_tiles(job);
      job.clear_color.reset();
    }
  }
  // [/render]

  /// Chunks are about equal in work, and enough that no thread waits long for the last one.
  void split_into_chunks(const draw_list& list) {
    constexpr std::size_t work_per_call = 64, least_work = 2048, most_work = 65536, chunks_per_worker = 16;
    const auto triangles_of = [&](const draw_call& call) { return plan_.batches[call.batch].mesh->triangle_count; };
    std::size_t total = 0;
    for (const draw_call& call : list.calls) total += work_per_call + triangles_of(call);
    const std::size_t share = std::clamp(total / (chunks_per_worker * workers_.size()), least_work, most_work);
    // A large mesh is cut between whole vectors of triangles.
    const auto stride = static_cast<std::uint32_t>(share / least_work * least_work);

    chunk_starts_.clear();
    std::size_t work = share;
    for (std::uint32_t call = 0; call < list.calls.size(); ++call) {
      const std::uint32_t count = triangles_of(list.calls[call]);
      for (std::uint32_t first = 0; first < count; first += stride) {
        if (work >= share) chunk_starts_.push_back({call, first}), work = 0;
        work += work_per_call + std::min(stride, count - first);
      }
    }
    chunk_starts_.push_back({static_cast<std::uint32_t>(list.calls.size()), 0});
  }

  std::size_t chunk_count() const { return chunk_starts_.size() - 1; }

  /// Bins chunks from `first` on, until there are no more or the bins are full. Calls that blend in depth order must be
  /// drawn together, so the bins grow to hold the rest of those.
  std::span<const binned_chunk> fill_bins(const draw_list& list, std::size_t first) {
    for (worker& each : workers_) each.bins.clear();
    chunks_.clear();
    bin_chunks(list, first, std::min(chunk_count(), first + most_binned_chunks), most_binned_runs);

    const auto in_depth_order = [&](std::uint32_t call) { return list.batches[list.calls[call].batch].in_depth_order; };
    const auto splits_layers = [&](triangle_cursor at) {
      return in_depth_order(at.call) && in_depth_order(at.triangle > 0 ? at.call : at.call - 1);
    };
    const std::size_t full = first + chunks_.size();
    std::size_t end = full;
    while (end < chunk_count() && splits_layers(chunk_starts_[end])) ++end;
    if (end > full) bin_chunks(list, full, end, std::numeric_limits<std::size_t>::max());
    return chunks_;
  }

  void bin_chunks(const draw_list& list, std::size_t first, std::size_t end, std::size_t most_runs) {
    const std::size_t before = chunks_.size(), count = end - first;
    chunks_.resize(before + count);
    std::atomic<std::size_t> taken = 0, runs = 0;
    for_each_worker(count, [&](worker& self) {
      for (std::size_t i = 0; runs < most_runs && (i = taken++) < count;) {
        bin_triangles({list, plan_, tiles_across_, chunk_starts_[first + i], chunk_starts_[first + i + 1]}, self.bins);
        runs += self.bins.unsorted.size();
        chunks_[before + i] = {&self.bins, self.bins.sort_chunk(tile_count_)};
      }
    });
    chunks_.resize(before + std::min(taken.load(), count));
  }

  void draw_tiles(const tile_job& job) {
    std::atomic<int> taken = 0;
    for_each_worker(tile_count_, [&](worker& self) {
      for (int tile = taken++; tile < tile_count_; tile = taken++) draw_tile(job, tile, *self.workspace);
    });
  }

  template <class Work>
  void for_each_worker(std::size_t jobs, const Work& work) {
    parallel_for_each(std::min(jobs, workers_.size()), 1, [&](std::size_t i) { work(workers_[i]); });
  }

  tbb::task_arena arena_;
  std::vector<worker> workers_;
  frame_plan plan_;
  std::vector<triangle_cursor> chunk_starts_;  ///< And, last, the end of the list.
  std::vector<binned_chunk> chunks_;
  canvas main_, for_passes_;
  int tiles_across_ = 0, tile_count_ = 0;  ///< Of the picture in hand.
};

}  // namespace
}  // namespace l3d::tiled

std::unique_ptr<l3d::rasterizer_3d_imp> l3d::make_tiled_rasterizer_3d(int threads) {
  if (threads < 0 || threads > 1024) throw error{"the number of threads must be from 1 to 1024, or 0 for every core"};
  return std::make_unique<tiled::tiled_rasterizer_3d>(threads > 0 ? threads : default_thread_count());
}
