#include "tools/l3d-bench/harness/allocations.h"

#include <atomic>
#include <cstddef>
#include <cstdlib>

namespace l3d::bench {
namespace {

std::atomic<std::uint64_t>& allocation_count() {
  static constinit std::atomic<std::uint64_t> count = 0;
  return count;
}

}  // namespace

std::uint64_t allocations_so_far() { return allocation_count(); }

}  // namespace l3d::bench

// These take the place of glibc's for the whole process, and pass each call on.
extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
  ++l3d::bench::allocation_count();
  return __libc_malloc(size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  ++l3d::bench::allocation_count();
  return __libc_memalign(alignment, size);
}
}
