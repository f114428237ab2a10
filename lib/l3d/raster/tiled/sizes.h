#pragma once

namespace l3d::tiled {

inline constexpr int most_lanes = 16;
inline constexpr int most_samples = 4;

/// A block is 4×4 pixels, stored together: one cache line, and one vector at the widest SIMD level.
inline constexpr int block_bits = 2;
inline constexpr int block_side = 1 << block_bits;
inline constexpr int block_pixels = block_side * block_side;

/// A tile is 16×16 blocks, row by row. One thread draws it from start to finish while it stays in that core's cache.
inline constexpr int tile_bits = 6;
inline constexpr int tile_side = 1 << tile_bits;
inline constexpr int tile_pixels = tile_side * tile_side;
inline constexpr int blocks_across = tile_side / block_side;
inline constexpr int tile_blocks = blocks_across * blocks_across;

/// Where pixel (x, y) of a tile is stored.
constexpr int place_in_tile(int x, int y) {
  return (y / block_side * blocks_across + x / block_side) * block_pixels + y % block_side * block_side +
         x % block_side;
}

}  // namespace l3d::tiled
