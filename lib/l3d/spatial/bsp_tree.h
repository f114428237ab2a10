#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/plane.h>

#include <cstddef>
#include <span>
#include <vector>

namespace l3d {

/// A binary space partition: a plane that cuts a mesh's triangles into those behind, on and in front of it, and so on
/// with each side. It never changes.
class bsp_tree {
 public:
  static constexpr int max_depth = 1000;

  /// In the place of a partition's number, these stand for a convex piece of space that has no triangles in it.
  static constexpr int open_leaf = -1, solid_leaf = -2;

  // [partition]
  struct partition {
    plane divider;
    mesh faces;                                ///< The triangles, and parts of triangles, that lie on the divider.
    int front = open_leaf, back = solid_leaf;  ///< Each is a partition's number, or a leaf.
    box bounds;                                ///< Of the faces here and on both sides.
  };
  // [/partition]

  /// Triangles with no area are left out. Throws if the mesh is of lines or points, or so tangled that the tree would
  /// be deeper than `max_depth` or have more than 16 pieces for each triangle, and 100,000 besides.
  explicit bsp_tree(const mesh& geometry);

  /// The first is the root, unless there are none.
  std::span<const partition> partitions() const { return partitions_; }

  /// Whether `p` is inside what the triangles enclose. They must close up, and not cross.
  bool is_solid(const point& p) const;

  /// Calls `visit(number)` for partitions in such an order that no faces hide those that come later.
  /// An eye with w = 0 is infinitely far off in that direction. Subtrees whose bounds `reaches` refuses are left out.
  template <class Reaches, class Visit>
  void from_far_to_near(const homogeneous& eye, const Reaches& reaches, const Visit& visit) const {
    if (!partitions_.empty()) walk(0, eye, reaches, visit);
  }

 private:
  // [walk]
  template <class Reaches, class Visit>
  void walk(int number, const homogeneous& eye, const Reaches& reaches, const Visit& visit) const {
    if (number < 0 || !reaches(partitions_[number].bounds)) return;
    const partition& at = partitions_[number];
    const bool eye_in_front = dot(at.divider.normal(), {eye.x, eye.y, eye.z}) + at.divider.offset() * eye.w > 0;
    walk(eye_in_front ? at.back : at.front, eye, reaches, visit);
    visit(static_cast<std::size_t>(number));
    walk(eye_in_front ? at.front : at.back, eye, reaches, visit);
  }
  // [/walk]

  std::vector<partition> partitions_;
};

}  // namespace l3d
