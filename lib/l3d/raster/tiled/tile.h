#pragma once

#include <l3d/image/pixel_view.h>
#include <l3d/raster/tiled/bins.h>
#include <l3d/raster/tiled/sizes.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace l3d::tiled {

/// What outlasts the drawing of a tile. Each buffer holds one tile after another, and in a tile one sample after
/// another.
struct sample_buffers {
  buffer<float> nearness;
  buffer<std::int32_t> ids;     ///< Only with `keep_ids`, and for the first sample.
  buffer<std::int32_t> colors;  ///< Only with several samples; with one, the picture itself holds them.

  /// For each tile, whether it was drawn on since depth was cleared. The buffers hold nothing for the others.
  std::vector<std::uint8_t> touched;
};

/// One block of pixels that is to be shaded.
struct fragment_block {
  std::uint16_t block;
  std::uint16_t sample;                             ///< The one whose marks name the triangles, if there are several.
  std::int32_t mark;                                ///< The triangle, or one of them.
  std::int32_t second_mark;                         ///< Another, if there is one.
  std::array<std::uint16_t, most_samples> covered;  ///< One bit for each pixel.
};

/// Up to 16 blocks of one surface on their way through the shading stages, each quantity in an array of its own.
struct alignas(64) fragment_batch {
  static constexpr int most_blocks = 16;
  template <class Value>
  using array = std::array<Value, most_blocks * block_pixels>;

  std::array<array<float>, channel_count> channels;
  array<float> squared_texels;                        ///< The pixel's size on the texture.
  array<float> spot_count, spot_step_u, spot_step_v;  ///< With anisotropy, that is the size of one spot in a row.
  std::array<array<std::int32_t>, 2> texel_entry, texel_x, texel_y;  ///< In each of two mip levels.
  array<std::int32_t> level_weight, texels, baked_light;
  std::array<array<float>, 4> shader_colors;
  std::array<array<float>, 3> shader_emission;
  std::array<array<float>, 3> mirrored_eye, to_light;
  array<float> normal_scale, light_share, aim, full_light;
  array<std::int32_t> colors;
  array<float> alphas;

  // For physical materials.
  std::array<std::array<array<float>, 4>, 2> uv_steps;  ///< For each set: of u and v across, and of u and v down.
  using fine_texels = std::array<std::int32_t, 2 * most_blocks * block_pixels>;
  std::array<fine_texels, physical_plan::most_maps> maps;  ///< Red and blue of all pixels, and then alpha and green.

  std::array<fragment_block, most_blocks> blocks;
  int block_count = 0;
  bool two_levels = false;  ///< Whether any pixel needs its second mip level.
  int size() const { return block_count * block_pixels; }
};

/// A pixel's mark names the nearest triangle so far that is still to be shaded; 0 means none. Its low byte is a slot in
/// the tile's table of surfaces. The rest is the quad where its planes start, so later triangles have higher marks.
inline constexpr int slot_bits = 8;
inline constexpr int slot_count = 1 << slot_bits;

/// What one triangle that blends in depth order shows of itself in one block.
struct alignas(64) layer_block {
  static constexpr int none = -1;

  layer_block() {}  // NOLINT(modernize-use-equals-default): that would have a vector fill it with zeros first.

  std::array<std::int32_t, block_pixels> colors;
  std::array<float, most_samples> nearness_at_origin;
  float nearness_across, nearness_down;
  float doubt_factor, doubt;  ///< It goes behind only what is nearer than its nearness · `doubt_factor` + `doubt`.
  std::array<std::uint16_t, most_samples> covered;
  int next;  ///< In the same block.
  bool adds;
};

/// The layers of a tile, in a list for each block. They grow with the number of layers, and keep their memory.
struct tile_layers {
  std::vector<layer_block> all;
  std::array<int, tile_blocks> first, last;
  bool some_add = false, some_cover = false;

  std::vector<const layer_block*> of_block;
  struct alignas(64) sorted_layer {
    std::array<std::int32_t, most_lanes> keys, colors;
  };
  std::vector<sorted_layer> sorted;  ///< For one vector of samples.
};

/// One thread's scratch memory.
struct alignas(64) tile_workspace {
  static constexpr int plane_quads = 1 << 16;

  std::array<std::int32_t, tile_pixels> pixels;
  std::array<std::int32_t, most_samples * tile_pixels> sample_colors;
  std::array<float, most_samples * tile_pixels> nearness;
  std::array<std::int32_t, most_samples * tile_pixels> marks;
  fragment_batch fragments;

  /// Each quad is (change per pixel across, change per pixel down, value at the tile's first pixel, spare). A vector
  /// of triangles stores all its first planes, then all its second ones, and so on.
  std::array<float, 4 * plane_quads> planes;

  /// The blocks that a vector of triangles may cover, as lane · 256 + block.
  std::array<std::int32_t, most_lanes * tile_blocks + most_lanes> candidates;

  std::array<const surface_plan*, slot_count> surfaces;

  /// Visible blocks, in one linked list for each slot and for whether a block shows one triangle, two or more.
  struct listed_block {
    fragment_block fragments;
    int next;
  };
  std::array<listed_block, most_samples * tile_pixels> listed;

  tile_layers layers;
};

struct tile_job {
  pixel_view<std::uint32_t> target;
  rectangle area;  ///< Tiles outside it are left alone.
  std::optional<color> clear_color;
  int samples;
  bool keep_ids;
  bool is_shadow_map;  ///< Then `target` holds nearness, and there are no colours.
  bool keep_samples;   ///< Whether more will be drawn or read, for which `buffers` must be kept up.
  int tiles_across;
  std::span<const binned_chunk> chunks;
  sample_buffers& buffers;
};

/// Turns the interpolated channels of a batch into its colours and alphas.
void shade_physical(const surface_plan& surface, fragment_batch& batch);

/// The second stage: draws all that the bins hold for one tile.
void draw_tile(const tile_job& job, int index, tile_workspace& workspace);

}  // namespace l3d::tiled
