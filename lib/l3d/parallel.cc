#include <l3d/cpu_quota.h>
#include <l3d/parallel.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cmath>

namespace l3d {

int default_thread_count() {
  static const std::optional<double> quota = cpu_quota();
  const int cores = tbb::info::default_concurrency();
  return quota && *quota < cores ? static_cast<int>(std::ceil(*quota)) : cores;
}

void parallel_for_ranges(std::size_t count, std::size_t grain,
                         const std::function<void(std::size_t, std::size_t)>& work) {
  if (count <= grain) return work(0, count);
  const auto share_out = [&] {
    using range = tbb::blocked_range<std::size_t>;
    const auto work_on = [&](const range& piece) { work(piece.begin(), piece.end()); };
    tbb::parallel_for(range{0, count, grain}, work_on, tbb::simple_partitioner{});
  };
  if (tbb::this_task_arena::max_concurrency() <= default_thread_count()) return share_out();
  static tbb::task_arena within_quota{default_thread_count()};  // oneTBB counts only the cores.
  within_quota.execute(share_out);
}

}  // namespace l3d
