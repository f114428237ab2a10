#pragma once

#include <l3d/math/frames.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/sight.h>
#include <l3d/spatial/mesh_bvh.h>

#include <cstdint>
#include <optional>

namespace l3d {

/// A walk down a scene graph to the triangles that a beam may reach.
class beam_walk {
 public:
  void run(const node& root);

 protected:
  /// The space of some nodes, and the beam in it. A transform that flattens has no inverse, and leaves no beam.
  struct space {
    const matrix& to_world;
    bool is_world;
    std::optional<beam> local;
  };

  /// A node, and the way to it.
  struct step {
    const node& at;
    const step* from;
    std::size_t index;  ///< Among its parent's children.

    void write_path(node_path& path) const;
    std::uint64_t first_id() const;
  };

  /// With a `view`, groups show what they would draw for it.
  explicit beam_walk(const beam& in_world, const sight* view = nullptr) : path_{in_world}, view_{view} {}
  ~beam_walk() = default;

  const beam& path() const { return path_; }
  const sight* view() const { return view_; }

  /// What lies further along is passed over from now on.
  void shorten_to(double limit) { path_.limit = limit; }
  void stop() { path_.limit = -1; }

  virtual bool is_there(const node& at) const { return at.is_visible(); }
  virtual void reach(const object_node& leaf, const step& here, const space& placed) = 0;

  static triangle_corners corners_in_world(triangle_corners corners, const space& placed) {
    for (point& p : corners) p = origin(placed.to_world) + placed.to_world * (p - point{});
    return corners;
  }

  /// Calls `visit(triangle, corners)`, with those in world space.
  template <class Visit>
  void for_each_triangle(const object_node& leaf, const mesh& geometry, const space& placed, const Visit& visit) {
    if (geometry.kind() != primitive::triangles) return;
    if (!placed.local) {
      for (std::size_t i = 0; i < geometry.primitive_count() && path_.limit >= 0; ++i) {
        visit(i, corners_in_world(corners_of(geometry.data(), i), placed));
      }
      return;
    }
    beam local{placed.local->along, placed.local->half_size, path_.limit};
    leaf.tree_of(geometry).triangles().trace_triangles(
        local, [&](std::size_t triangle, const triangle_corners& corners) {
          placed.is_world ? visit(triangle, corners) : visit(triangle, corners_in_world(corners, placed));
          local.limit = path_.limit;
        });
  }

 private:
  class shown_children;

  space space_of(const matrix& to_world) const;
  bool may_reach(const box& bounds, const space& placed) const;
  void visit(const step& here, const space& placed);
  void visit_group(const step& here, const space& inside);
  void visit_children(const step& here, const space& inside);

  beam path_;
  const sight* view_;
};

}  // namespace l3d
