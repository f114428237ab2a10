#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/matrix.h>
#include <l3d/math/pixel.h>
#include <l3d/math/plane.h>
#include <l3d/raster/environment.h>
#include <l3d/raster/light.h>
#include <l3d/raster/material.h>
#include <l3d/raster/pass.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace l3d {

/// The way that front faces wind, as seen on the screen.
enum class winding { counter_clockwise, clockwise };

/// The order in which surfaces that blend are laid over one another.
enum class blend_order {
  calls,  ///< As they are drawn. They leave the depth alone.
  depth   ///< Far to near in each sample, among all that are drawn in a row. Their solid parts write depth and ids.
};

/// With `blend_order::depth`, a surface with full `opacity` is solid where its alpha is at least this.
inline constexpr float solid_alpha = 0.99F;

inline constexpr std::size_t most_clip_planes = 8;

/// What a light sees of one part of a scene. A point takes its shadow from the light's first map that holds it.
struct shadow_map {
  std::uint32_t light = 0;  ///< An index into the lights.
  matrix to_map{};          ///< To x and y in texels from the top left, and nearness, before the division by w.
  homogeneous lift{};       ///< A point p is looked up lift·p along its normal, clear of its own surface.
  pass_result picture{};

  friend bool operator==(const shadow_map&, const shadow_map&) = default;
};

/// What many draws have in common: the camera, the part of the picture that it fills, and the light.
/// The lights, clip planes and shadow maps are in view space.
struct view_state {
  matrix view{};
  matrix projection{};
  rectangle viewport{};
  winding front = winding::counter_clockwise;
  std::vector<light> lights{};
  std::optional<l3d::fog> fog{};  ///< It never starts past its end.

  std::vector<plane> clip_planes{};   ///< Only what is in front of them all is drawn.
  std::vector<shadow_map> shadows{};  ///< In the order of their lights.
  pass_result reflection{};           ///< What surfaces with a `reflectance` show, pixel for pixel.
  blend_order blending = blend_order::calls;

  // For physical materials.
  l3d::environment environment{};
  float exposure = 1;
  texture behind_glass{};  ///< The viewport, in sRGB. Without it, or where it is clear, glass shows the environment.
  bool lights_stand_in = false;  ///< The lights are there only because classic materials cannot use the environment.

  friend bool operator==(const view_state&, const view_state&) = default;
};

/// A mesh with a material, as seen in one view. The material is plain to draw by now: its `style` is solid, for
/// wireframes and corners have become meshes of lines and points; its `shading` is one that the mesh has the normals
/// for; its textures are snapshots, filtered as its `alpha` needs; and what it has no means to show is left out.
struct draw_batch {
  l3d::mesh mesh;
  l3d::material material;
  std::uint32_t view = 0;  ///< An index into `draw_list::views`.

  /// For hidden lines and shadow maps: write only the depth, of what passes any alpha test.
  bool depth_only = false;
  float set_back = 0;  ///< The faces are pushed back by so many pixels' worth of their slope.

  bool in_depth_order = false;    ///< It blends, in `blend_order::depth`.
  bool dithers_cut_outs = false;  ///< Its texture is `cut_out_at` the cutoff; see `cut_out_dither`.

  friend bool operator==(const draw_batch&, const draw_batch&) = default;
};

/// Whether a batch that blends writes depth and ids where its alpha is `solid_alpha` or more.
inline bool has_solid_parts(const draw_batch& batch) {
  return batch.in_depth_order && batch.material.alpha == alpha_mode::blend && batch.material.opacity >= 1;
}

/// One placement of a batch.
struct draw_call {
  matrix model;
  std::uint32_t batch = 0;  ///< An index into `draw_list::batches`.
  std::uint32_t id = 0;

  friend bool operator==(const draw_call&, const draw_call&) = default;
};

/// Everything recorded between two flushes. The picture must be as if the clears and then `calls` ran in order, but
/// for each unbroken run of calls that are `in_depth_order`.
struct draw_list {
  std::optional<color> clear_color;
  bool clear_depth = false;  ///< Always set when the picture's size, `samples` or `keep_ids` has changed.
  int samples = 1;
  bool keep_ids = false;

  std::vector<view_state> views;
  std::vector<draw_batch> batches;
  std::vector<draw_call> calls;

  friend bool operator==(const draw_list&, const draw_list&) = default;
};

/// Draws for a picture that later passes read. Each pass clears it, except that a very long list for a shadow map
/// comes in parts, of which only the first has `clear_depth`. All of a shadow map's batches are `depth_only`.
struct pass {
  const draw_list& list;
  const pass_picture& target;
  pass_kind kind;
  rectangle area;  ///< The pixels that will be read.
};

}  // namespace l3d
