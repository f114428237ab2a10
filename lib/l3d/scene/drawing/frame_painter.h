#pragma once

#include <l3d/raster/derived_cache.h>
#include <l3d/scene/drawing/caps.h>
#include <l3d/scene/drawing/mirror_faces.h>
#include <l3d/scene/drawing/painters_order.h>
#include <l3d/scene/drawing/shadow_painter.h>

#include <deque>
#include <optional>
#include <vector>

namespace l3d {

/// Turns a world into the passes of a frame. It keeps its lists, so that a steady frame allocates nothing.
class frame_painter {
 public:
  draw_statistics draw(const world& scene, rasterizer_3d& rasterizer, const camera& viewer);

 private:
  class view_painter;

  static constexpr int none = -1;

  /// An instance that must wait until all the others are known.
  struct held_instance : instance {
    int cap_of = none;  ///< The clip plane that it lies in.
    int mirror = none;
    mesh kept = *geometry;  ///< A mesh that was made for this viewer lasts only until the next one looks.
  };

  /// All the faces in one plane share a picture.
  struct mirror {
    plane surface;
    box bounds;
    rectangle area;
    pass_result image{};
  };

  /// What the camera's view needs, or that in a mirror.
  struct view_lists {
    std::vector<plane> cuts;
    std::vector<held_instance> held;
    std::vector<std::pair<double, std::size_t>> order;
    std::vector<mirror> mirrors;
  };

  outlook camera_;
  std::vector<light> lights_;
  std::deque<view_lists> views_;  ///< By the number of passes that they lie within.
  std::vector<plane> other_cuts_;
  std::vector<instance> unsorted_;
  int inner_mirrors_left_ = 0;
  shadow_painter shadows_;
  cap_maker caps_;
  derived_cache<std::optional<std::vector<flat_face>>> flat_faces_;
  painters_order painters_order_;
};

}  // namespace l3d
