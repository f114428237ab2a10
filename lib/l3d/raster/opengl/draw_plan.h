#pragma once

#include <l3d/raster/opengl/meshes.h>
#include <l3d/raster/opengl/variant.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d::opengl {

/// All that OpenGL's state depends on.
struct draw_state {
  std::uint32_t batch = 0;
  bool clockwise_fronts = false;
  coat drawn = coat::whole;
  bool only_backs = false, only_fronts = false;  ///< Backs that lose ties are drawn apart from their fronts.
  bool is_sorted = false;                        ///< Its indices are the plan's, not the mesh's.

  friend auto operator<=>(const draw_state&, const draw_state&) = default;
};

/// One call to OpenGL.
struct planned_draw {
  draw_state state;
  std::uint32_t first_instance = 0, instances = 1;
  std::size_t first_index = 0, indices = 0;
};

/// Turns a list's calls into few instanced draws, and sorts the primitives of those that are in depth order.
class draw_plan {
 public:
  void make(const draw_list& list, bool with_depth_order);

  std::vector<planned_draw> draws;
  std::vector<instance> instances;
  std::vector<std::uint32_t> sorted_indices;
  bool is_projective = false;

 private:
  struct queued_call {
    draw_state state;
    const draw_call* call;
  };
  struct queued_primitive {
    double distance;
    std::uint32_t call, first_index;  ///< `call` is an index into `queue_`.
    bool is_back;
  };

  void group_by_state();
  void add_in_order(const draw_list& list, coat drawn);
  void add_far_to_near(const draw_list& list);
  void queue_primitives(const draw_list& list, std::uint32_t call);
  void add_instance(const draw_list& list, const draw_call& call);

  std::vector<queued_call> queue_;  ///< Calls in a row that are all ordered by one rule.
  std::vector<queued_primitive> primitives_;
};

}  // namespace l3d::opengl
