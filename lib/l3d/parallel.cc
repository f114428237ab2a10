#include <l3d/parallel.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>

namespace l3d {

int default_thread_count() { return tbb::info::default_concurrency(); }

void parallel_for_ranges(std::size_t count, std::size_t grain,
                         const std::function<void(std::size_t, std::size_t)>& work) {
  if (count <= grain) return work(0, count);
  using range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(
      range{0, count, grain}, [&](const range& piece) { work(piece.begin(), piece.end()); }, tbb::simple_partitioner{});
}

}  // namespace l3d
