#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/matrix.h>
#include <l3d/math/pixel.h>
#include <l3d/raster/light.h>
#include <l3d/raster/material.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace l3d {

/// The way that front faces wind, as seen on the screen.
enum class winding { counter_clockwise, clockwise };

/// What many draws have in common: the camera, the part of the picture that it fills, and the light.
struct view_state {
  matrix view{};
  matrix projection{};
  rectangle viewport{};
  winding front = winding::counter_clockwise;
  std::vector<light> lights{};  ///< In view space.
  std::optional<l3d::fog> fog{};
};

/// A mesh with a material, as seen in one view. Its material's `style` is always solid, for wireframes and corners
/// have by now become meshes of lines and points; and its `shading` is one that the mesh has the normals for.
struct draw_batch {
  l3d::mesh mesh;
  l3d::material material;
  std::uint32_t view = 0;  ///< An index into `draw_list::views`.

  /// For the faces of a hidden-line drawing: write only their depth, pushed back by a pixel's worth of slope.
  bool depth_only = false;
};

/// One placement of a batch.
struct draw_call {
  matrix model;
  std::uint32_t batch = 0;  ///< An index into `draw_list::batches`.
  std::uint32_t id = 0;
};

/// Everything recorded between two flushes. The picture must be as if the clears and then `calls` ran in order.
struct draw_list {
  std::optional<color> clear_color;
  bool clear_depth = false;  ///< Always set when the picture's size, `samples` or `keep_ids` has changed.
  int samples = 1;
  bool keep_ids = false;

  std::vector<view_state> views;
  std::vector<draw_batch> batches;
  std::vector<draw_call> calls;
};

}  // namespace l3d
