#pragma once

#include <l3d/image/texture.h>
#include <l3d/raster/tiled/buffer.h>

#include <cstdint>

namespace l3d::tiled {

/// A texture laid out so that one 16-byte load fetches the four texels of a bilinear sample.
/// Each entry is a texel and the one above it, and each level has a border of what lies beyond its edges: entry (x, y)
/// holds texels (x − 1, y − 1) and (x − 1, y), and a row has two more entries than the level has texels.
struct prepared_texture {
  void prepare(const texture& source, const sampler& how);

  /// One level alone, with clamped edges.
  void prepare(pixel_view<const std::uint32_t> texels);

  /// Each level has half the room of the one before, so a kernel finds it with a shift and no table.
  static constexpr int padding_per_level = 16;
  int start_of(int level) const { return room - (room >> level) + padding_per_level * level; }

  bool fits_in_cache() const { return room < 1 << 18; }

  buffer<std::uint64_t> entries;
  int width = 0, height = 0;
  int last_level = 0;
  int room = 0;
  bool weighted_by_alpha = false;
};

}  // namespace l3d::tiled
