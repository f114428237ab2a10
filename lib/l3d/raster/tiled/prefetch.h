#pragma once

// Asks for what a tile will soon need. It lies scattered, where the processor cannot foresee it.

#include <hwy/cache_control.h>
#include <l3d/image/memory/cache_lines.h>
#include <l3d/raster/tiled/placed_draw.h>

#include <span>

namespace l3d::tiled {

HWY_INLINE void prefetch_bytes(const void* first, std::size_t size) {
  for (std::size_t offset = 0; offset < size; offset += cache_line)
    hwy::Prefetch(static_cast<const char*>(first) + offset);
}

/// Another thread may have placed it.
HWY_INLINE void prefetch_draw(const placed_draw& draw) { prefetch_bytes(&draw, sizeof draw); }

HWY_INLINE void prefetch_corners(const prepared_mesh& shape, std::size_t first_triangle, std::size_t count) {
  prefetch_bytes(&shape.corners[3 * first_triangle], 3 * count * sizeof shape.corners[0]);
}

/// Neighbouring triangles mostly share cache lines, so every fourth will do.
HWY_INLINE void prefetch_vertices(const prepared_mesh& shape, std::span<const std::int32_t> triangles) {
  for (std::size_t i = 0; i < triangles.size(); i += 4) {
    for (const std::uint32_t quad : std::span{&shape.corners[3 * static_cast<std::size_t>(triangles[i])], 3}) {
      hwy::Prefetch(&shape.positions_and_u[quad]);
      hwy::Prefetch(&shape.normals_and_v[quad]);
    }
  }
}

}  // namespace l3d::tiled
