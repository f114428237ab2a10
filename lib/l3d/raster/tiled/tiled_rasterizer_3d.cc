// Shares a frame out among threads: first chunks of triangles to be binned, then tiles to be drawn.

#include <l3d/error.h>
#include <l3d/parallel.h>
#include <l3d/raster/rasterizer_3d_imp.h>
#include <l3d/raster/tiled/tile.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace l3d::tiled {
namespace {

int tiles_for(int pixels) { return (pixels + tile_side - 1) / tile_side; }

class tiled_rasterizer_3d final : public rasterizer_3d_imp {
 public:
  explicit tiled_rasterizer_3d(int threads)
      : arena_{std::min(threads, tbb::info::default_concurrency())}, workers_(threads) {}

  // [render]
  void render(const draw_list& list, pixel_view<std::uint32_t> target) override {
    make_room(list, target);
    arena_.execute([&] {
      plan_.update(list, target.bounds());
      split_into_chunks(list);
      std::optional<color> clear_color = list.clear_color;
      std::size_t next_chunk = 0;
      do {
        const std::span<const binned_chunk> chunks = fill_bins(list, next_chunk);
        draw_tiles({target, clear_color, list.samples, list.keep_ids, tiles_across_, chunks, buffers_});
        clear_color.reset();
        next_chunk += chunks.size();
      } while (next_chunk + 1 < chunk_starts_.size());
    });
  }
  // [/render]

  float nearness_at(pixel p) const override {
    return touched(p) ? std::max(buffers_.nearness[place_of(p, samples_)], 0.0F) : 0;
  }

  std::uint32_t id_at(pixel p) const override { return touched(p) ? buffers_.ids[place_of(p, 1)] : 0; }

 private:
  struct alignas(64) worker {
    tiled::bins bins;
    std::unique_ptr<tile_workspace> workspace = std::make_unique_for_overwrite<tile_workspace>();
  };

  void make_room(const draw_list& list, pixel_view<std::uint32_t> target) {
    if (!list.clear_depth) return;
    samples_ = list.samples;
    tiles_across_ = tiles_for(target.width);
    tile_count_ = tiles_across_ * tiles_for(target.height);
    const std::size_t pixels = static_cast<std::size_t>(tile_count_) * tile_pixels;
    buffers_.nearness.make_room(pixels * samples_);
    if (list.keep_ids) buffers_.ids.make_room(pixels);
    if (samples_ > 1) buffers_.colors.make_room(pixels * samples_);
    buffers_.touched.assign(tile_count_, 0);
  }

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

  /// Bins chunks from `first` on, until there are no more or the bins are full.
  std::span<const binned_chunk> fill_bins(const draw_list& list, std::size_t first) {
    const std::size_t count = std::min(chunk_starts_.size() - 1 - first, most_binned_chunks);
    std::atomic<std::size_t> taken = 0, runs = 0;
    for_each_worker(count, [&](worker& self) {
      self.bins.clear();
      for (std::size_t i = 0; runs < most_binned_runs && (i = taken++) < count;) {
        bin_triangles({list, plan_, tiles_across_, chunk_starts_[first + i], chunk_starts_[first + i + 1]}, self.bins);
        runs += self.bins.unsorted.size();
        chunks_[i] = {&self.bins, self.bins.sort_chunk(tile_count_)};
      }
    });
    return std::span{chunks_}.first(std::min(taken.load(), count));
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

  int tile_of(pixel p) const { return p.y / tile_side * tiles_across_ + p.x / tile_side; }
  bool touched(pixel p) const { return buffers_.touched[tile_of(p)] != 0; }
  std::size_t place_of(pixel p, int samples) const {
    return static_cast<std::size_t>(tile_of(p)) * samples * tile_pixels +
           place_in_tile(p.x % tile_side, p.y % tile_side);
  }

  tbb::task_arena arena_;
  std::vector<worker> workers_;
  frame_plan plan_;
  std::vector<triangle_cursor> chunk_starts_;  ///< And, last, the end of the list.
  std::array<binned_chunk, most_binned_chunks> chunks_{};
  sample_buffers buffers_;
  int samples_ = 1, tiles_across_ = 0, tile_count_ = 0;
};

}  // namespace
}  // namespace l3d::tiled

std::unique_ptr<l3d::rasterizer_3d_imp> l3d::make_tiled_rasterizer_3d(int threads) {
  if (threads < 0 || threads > 1024) throw error{"the number of threads must be from 1 to 1024, or 0 for every core"};
  return std::make_unique<tiled::tiled_rasterizer_3d>(threads > 0 ? threads : default_thread_count());
}
