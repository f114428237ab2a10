#pragma once

// A draw list, worked out into the constants that the kernels need.

#include <l3d/raster/derived_cache.h>
#include <l3d/raster/physical_inputs.h>
#include <l3d/raster/tiled/mesh_store.h>
#include <l3d/raster/tiled/prepared_texture.h>
#include <l3d/raster/window_space.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace l3d::tiled {

struct shadow_plan {
  matrix_row x, y, nearness, w, lift;
  pixel_view<const float> texels;
};

/// A directional, point or spot light in view space.
struct lamp {
  rgb color;
  bool positional = false, attenuated = false, spot = false;
  float3 place;  ///< Its position; or, if it has none, the direction toward it.
  float per_range = 0;
  float constant = 1, linear = 0, quadratic = 0;
  float3 backward;  ///< A spot's axis, reversed.
  float inner_angle = 0, fade_per_radian = 0, cos_inner = 0, cos_outer = 0;
  std::span<const shadow_plan> shadows{};
  linear_rgb light{};  ///< The colour, for physical materials.
};

struct view_plan {
  const view_state* state;
  window_view window;
  rgb ambient;
  std::span<const lamp> lamps, lamps_without_shadows;
};

/// The quantities that can be interpolated across a triangle. Those of one vector or colour follow each other.
enum channel : std::uint8_t {
  texture_channels,  // u and v, times the sampler's repeats
  second_uv_channels = texture_channels + 2,
  normal_channels = second_uv_channels + 2,
  position_channels = normal_channels + 3,
  color_channels = position_channels + 3,
  tangent_channels = color_channels + 4,  // and the hand
  scale_channel = tangent_channels + 4,
  uv_channels,
  local_position_channels = uv_channels + 2,
  world_position_channels = local_position_channels + 3,
  on_base_channels = world_position_channels + 3,  // Gouraud shading's two halves of the lighting formula
  added_channels = on_base_channels + 3,
  channel_count = added_channels + 3
};

/// When a surface's pixels are shaded.
enum class timing {
  deferred,      ///< Once it is known what is in front: opaque surfaces.
  immediate,     ///< At once, as only shading tells what is covered: alpha test.
  over_the_rest  ///< At once, after all earlier draws are shaded: whatever leaves the depth or the colour alone.
};

/// A texture, and how it is read.
struct map_plan {
  const prepared_texture* texture = nullptr;
  sampler how{};
  channel coordinates = texture_channels;

  bool mipmapped() const { return how.filter == texture_filter::trilinear; }
  bool anisotropic() const { return mipmapped() && how.anisotropy > 1; }
  bool picks_when_shrunk() const { return how.filter == texture_filter::nearest; }
  bool picks_when_enlarged() const { return how.enlarged.value_or(how.filter) == texture_filter::nearest; }
  bool needs_pixel_size() const { return mipmapped() || picks_when_shrunk() != picks_when_enlarged(); }
  explicit operator bool() const { return texture != nullptr; }
};

struct physical_plan {
  static constexpr int no_map = -1, most_maps = physical_inputs{}.size();

  struct map : map_plan {
    bool is_color = false;
    bool lies_as_before = false;  ///< Its texels are in the same places as those of the map before it.
  };

  physical_inputs inputs;
  std::array<std::int8_t, most_maps> map_of_slot;
  std::array<map, most_maps> maps;  ///< Each only once, and the base colour's first.
  int map_count = 0;
  std::array<bool, 2> needs_steps{};  ///< For each set of coordinates.
  std::optional<sampler> for_tangents;

  unsigned used_slots = 0;  ///< One bit for each whose factor is not 0.
  linear_rgb base, ambient;
  std::array<matrix_row, 3> to_world, to_screen;  ///< The second gives x, y and w.
  map_plan behind_glass;
  const prepared_texture *table, *atlas;
};

/// How to shade a material in one view. Batches that differ only in their mesh share one.
struct surface_plan {
  const draw_batch* batch;  ///< The first that has it.
  const material* look;
  const view_plan* view;
  map_plan colors{}, light_map{};
  const physical_plan* physical = nullptr;
  bool has_colors, faceted, has_second_uvs, has_tangents;

  timing when = timing::deferred;
  bool lit_per_pixel = false, shiny = false;
  bool has_normal = false, has_position = false;

  /// The base colour is `tint_offset + tint · texel`, for texels from 0 to 255.
  rgb tint_offset, tint;
  float faintest_aim = 0;  ///< Where R·V is less, the highlight is too faint to change a pixel.
  rgb on_base, added;      ///< The lighting formula without its lamps.

  /// A triangle has a plane for 1/w, and then one for each of these.
  std::array<channel, channel_count> channels{};
  int channels_used = 0;
  int planes() const { return 1 + channels_used; }
};

struct batch_plan {
  const prepared_mesh* mesh;
  std::uint32_t surface;
  int half_thickness;
};

class frame_plan {
 public:
  /// Prepares the meshes and textures that are new. Only `area` will be drawn. `list` must outlive the plan's use.
  void update(const draw_list& list, const rectangle& picture, const rectangle& area);

  /// Frees what was prepared from meshes and textures that are gone.
  void forget_dead();

  std::vector<batch_plan> batches;
  std::vector<surface_plan> surfaces;

 private:
  void plan_views(const draw_list& list, const rectangle& picture, const rectangle& area);
  std::span<const lamp> plan_lamps(const view_state& state, std::span<const shadow_map> shadows);
  std::uint32_t surface_for(const draw_batch& batch);
  map_plan prepared(const texture& picture, const sampler& how, channel coordinates);

  const physical_plan& plan_physical(const surface_plan& surface);
  void add_map(physical_plan& plan, int slot, bool has_second_uvs);

  std::vector<physical_plan> physicals_;
  prepared_texture table_;
  derived_cache<prepared_texture> atlases_;
  std::vector<lamp> lamps_;
  std::vector<shadow_plan> shadows_;
  std::vector<view_plan> views_;
  mesh_store meshes_;
  derived_cache<std::array<prepared_texture, 4>> textures_;  ///< One for each way that the borders can be filled.
};

}  // namespace l3d::tiled
