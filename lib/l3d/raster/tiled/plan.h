#pragma once

// A draw list, worked out into the constants that the kernels need.

#include <l3d/raster/common/derived_cache.h>
#include <l3d/raster/common/window_space.h>
#include <l3d/raster/tiled/prepared_mesh.h>
#include <l3d/raster/tiled/prepared_texture.h>

#include <array>
#include <cstdint>
#include <vector>

namespace l3d::tiled {

/// A directional, point or spot light in view space.
struct lamp {
  rgb color;
  bool positional = false, attenuated = false, spot = false;
  float3 place;  ///< Its position; or, if it has none, the direction toward it.
  float constant = 1, linear = 0, quadratic = 0;
  float3 backward;  ///< A spot's axis, reversed.
  float inner_angle = 0, fade_per_radian = 0, cos_inner = 0, cos_outer = 0;
};

struct view_plan {
  const view_state* state;
  window_view window;
  rgb ambient;
  std::span<const lamp> lamps;
};

/// The quantities that can be interpolated across a triangle. Those of one vector or colour follow each other.
enum channel : std::uint8_t {
  u_channel,
  v_channel,
  normal_channels,
  position_channels = normal_channels + 3,
  color_channels = position_channels + 3,
  local_position_channels = color_channels + 4,
  on_base_channels = local_position_channels + 3,  // Gouraud shading's two halves of the lighting formula
  added_channels = on_base_channels + 3,
  channel_count = added_channels + 3
};

/// When a surface's pixels are shaded.
enum class timing {
  deferred,      ///< Once it is known what is in front: opaque surfaces.
  immediate,     ///< At once, as only shading tells what is covered: alpha test.
  over_the_rest  ///< At once, after all earlier draws are shaded: whatever leaves the depth or the colour alone.
};

/// How to shade a material in one view. Batches that differ only in their mesh share one.
struct surface_plan {
  const material* look;
  const view_plan* view;
  const prepared_texture* texture = nullptr;
  bool has_colors, faceted, depth_only;

  timing when = timing::deferred;
  bool lit_per_pixel = false, shiny = false;
  bool has_uv = false, has_normal = false, has_position = false;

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
  /// Prepares the meshes and textures that are new. `list` must outlive the plan's use.
  void update(const draw_list& list, const rectangle& picture);

  std::vector<batch_plan> batches;
  std::vector<surface_plan> surfaces;

 private:
  void plan_views(const draw_list& list, const rectangle& picture);
  std::uint32_t surface_for(const draw_batch& batch);
  const prepared_mesh& prepared(const mesh& shape);
  const prepared_texture& prepared(const texture& picture, const sampler& how);

  std::vector<lamp> lamps_;
  std::vector<view_plan> views_;
  derived_cache<prepared_mesh> meshes_;
  derived_cache<std::array<prepared_texture, 4>> textures_;  ///< One for each way that the borders can be filled.
  std::vector<prepared_mesh> spare_meshes_;                  ///< A mesh that changes takes over last frame's memory.
};

}  // namespace l3d::tiled
