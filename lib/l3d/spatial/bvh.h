#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/ray.h>
#include <l3d/spatial/boxes.h>
#include <l3d/standard.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

/// A box whose centre moves along a ray, from t = 0 to `limit`. With no size it is the ray; with no direction, a box.
struct beam {
  ray along{};
  vector half_size{};
  double limit = box::infinity;

  static beam standing_in(const box& b) { return {{b.center(), {}}, b.size() / 2, 0}; }
};

using triangle_corners = std::array<point, 3>;

/// A bounding volume hierarchy: boxes around boxes, down to a box for each item. It never changes, and any number of
/// threads may search it. Its own boxes are a little large, so a search may also find items that it narrowly misses.
class bvh {
 public:
  // [branch]
  static constexpr std::size_t width = 8;

  struct alignas(64) branch {
    std::array<std::array<float, width>, 3> min, max;  ///< For each axis, the ends of all the boxes side by side.
    std::array<std::uint32_t, width> contents;         ///< A branch's number, `item_flag` plus an item's, or 0.
    bool has_items;
  };
  // [/branch]
  static constexpr std::uint32_t item_flag = 1U << 31;

  /// The triangles of a branch, side by side: for each corner, for each axis.
  struct alignas(32) triangle_block {
    std::array<std::array<std::array<float, width>, 3>, 3> corners;
  };

  /// A tree deeper than this is never built.
  static constexpr std::size_t max_depth = 40;

  bvh() = default;

  /// Items are numbered from 0. One whose box is empty or not finite is never found. Throws for 2²⁸ items or more.
  bvh(std::size_t count, const std::function<box(std::size_t item)>& box_of);

  /// The items are the mesh's triangles. A beam with no size then passes by most of those whose boxes alone it meets.
  explicit bvh(const mesh& geometry);

  const box& bounds() const { return bounds_; }

  /// Calls `visit(item)` for each item whose box, and every box around it, `reaches(box)` accepts.
  /// It is copied for each box, so it may remember what it has learnt of the boxes around that.
  template <class Reaches, class Visit>
  void search(const Reaches& reaches, const Visit& visit) const {
    if (!branches_.empty()) search_below(branches_.front(), reaches, visit);
  }

  /// Calls `visit(item)` for each item that the beam reaches, roughly from near to far. `visit` may lower the beam's
  /// limit to pass over what lies beyond a hit, or make it negative to end the search.
  template <class Visit>
  void trace(const beam& path, const Visit& visit) const {
    trace_with(path, [&](std::size_t place) { visit(item_at(place)); });
  }

  /// The same for a tree that was made from a mesh, with `visit(triangle, corners)`.
  template <class Visit>
  void trace_triangles(const beam& path, const Visit& visit) const {
    trace_with(path, [&](std::size_t place) {
      const auto& [a, b, c] = triangles_.at(place / width).corners;
      const std::size_t i = place % width;
      visit(item_at(place),
            triangle_corners{{{a[0][i], a[1][i], a[2][i]}, {b[0][i], b[1][i], b[2][i]}, {c[0][i], c[1][i], c[2][i]}}});
    });
  }

 private:
  // [search]
  template <class Reaches, class Visit>
  void search_below(const branch& at, const Reaches& reaches, const Visit& visit) const {
    for (std::size_t i = 0; i < width && at.contents[i] != 0; ++i) {
      const box around{{at.min[0][i], at.min[1][i], at.min[2][i]}, {at.max[0][i], at.max[1][i], at.max[2][i]}};
      Reaches inside = reaches;
      if (!inside(around)) continue;
      if (at.contents[i] >= item_flag) {
        visit(std::size_t{at.contents[i] - item_flag});
      } else {
        search_below(branches_[at.contents[i]], inside, visit);
      }
    }
  }
  // [/search]

  /// The places of all branches are counted through.
  std::size_t item_at(std::size_t place) const { return branches_[place / width].contents[place % width] - item_flag; }
  void trace_with(const beam& path, const std::function<void(std::size_t place)>& visit) const;

  std::vector<branch> branches_;           ///< The first is the root.
  std::vector<triangle_block> triangles_;  ///< None, or one for each branch.
  box bounds_;
};

}  // namespace l3d
