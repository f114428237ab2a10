#pragma once

#include <l3d/standard.h>

#include <cstddef>

namespace l3d {

/// How many threads l3d uses unless it is told to use fewer: one for each core, or as many as `cpu_quota` keeps busy.
int default_thread_count();

/// Calls `work(begin, end)` on pieces of 0 … count, of about `grain` each, on several threads, and waits for them all.
void parallel_for_ranges(std::size_t count, std::size_t grain,
                         const std::function<void(std::size_t, std::size_t)>& work);

template <class Work>
void parallel_for_each(std::size_t count, std::size_t grain, const Work& work) {
  parallel_for_ranges(count, grain, [&work](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) work(i);
  });
}

}  // namespace l3d
