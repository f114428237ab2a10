#pragma once

#include <cstdint>

namespace l3d::bench {

/// How often any thread of this program has called `malloc`, `aligned_alloc` or a `new` that rests on them.
std::uint64_t allocations_so_far();

}  // namespace l3d::bench
