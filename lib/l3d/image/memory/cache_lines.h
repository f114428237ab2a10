#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace l3d {

/// Rows of pixels start on cache lines, so that threads drawing side by side never share one.
inline constexpr int cache_line = 64;

inline std::shared_ptr<void> allocate_cache_lines(std::size_t bytes) {
  return {::operator new(bytes, std::align_val_t{cache_line}),
          [](void* memory) { ::operator delete(memory, std::align_val_t{cache_line}); }};
}

}  // namespace l3d
