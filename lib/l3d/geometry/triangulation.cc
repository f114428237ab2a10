#include <l3d/geometry/polygon.h>
#include <l3d/geometry/triangulation.h>
#include <l3d/math/box_2d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <queue>

#include "l3d/geometry/sweeping/sweeps.h"

namespace l3d {
namespace {

/// Up to this many corners, ears are quicker than a sweep, and give better shaped triangles.
constexpr std::size_t small_face = 64;

using ear_corners = std::array<point_2d, 3>;

/// Whether the box reaches into the counter-clockwise triangle, or onto its border.
bool reaches_into(const box_2d& area, const ear_corners& ear) {
  box_2d around;
  for (std::size_t i = 0; i < 3; ++i) {
    const vector_2d side = ear[(i + 1) % 3] - ear[i];
    const point_2d innermost{side.y > 0 ? area.min.x : area.max.x, side.x > 0 ? area.max.y : area.min.y};
    if (cross(side, innermost - ear[i]) < 0) return false;
    around.include(ear[i]);
  }
  return around.overlaps(area);
}

/// Cuts off one ear after another: a convex corner whose triangle holds no concave corner.
class ear_clipper {
 public:
  explicit ear_clipper(std::span<const point_2d> corners) : corners_{corners.begin(), corners.end()} {
    const auto count = static_cast<std::uint32_t>(corners.size());
    const double area = signed_area(corners);
    for (std::uint32_t i = 0; i < count; ++i) {
      if (area < 0) corners_[i].x = -corners_[i].x;
      if (!std::isfinite(area)) corners_[i] = {};
      links_.push_back({(i + count - 1) % count, (i + 1) % count});
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      if (is_concave(i)) concave_.push_back({i});
    }
    build_tree(concave_);
  }

  std::vector<std::uint32_t> triangles() && {
    // In a simple polygon a cut changes only its two neighbours, so the first round does it all. Slits need more.
    for (int round = 0; round < 8 && !finished(); ++round) cut_ears();
    for (std::uint32_t i = 0; !finished(); ++i) {
      if (!links_[i].cut) cut(i);
    }
    return std::move(triangles_);
  }

 private:
  struct link {
    std::uint32_t previous, next;
    bool cut = false;
    std::size_t last_ticket = 0;
  };

  /// A corner that waits to be tested. It is out of date if the corner has been given a later ticket.
  struct candidate {
    int width_class;
    std::size_t ticket;
    std::uint32_t corner;

    friend auto operator<=>(const candidate&, const candidate&) = default;
  };

  /// The concave corners form a k-d tree, in which the middle of each range is the root of that range.
  struct tree_node {
    std::uint32_t corner;
    box_2d bounds{};
    bool spent = false;  ///< No corner in the range is concave any longer.
  };

  bool finished() const { return triangles_.size() == 3 * (corners_.size() - 2); }
  ear_corners ear_at(std::uint32_t i) const {
    return {corners_[links_[i].previous], corners_[i], corners_[links_[i].next]};
  }
  bool is_concave(std::uint32_t i) const {
    const auto [a, b, c] = ear_at(i);
    return !links_[i].cut && turn_at(a, b, c) <= 0;
  }

  // [ears]
  bool is_ear(std::uint32_t i) {
    const auto [a, b, c] = ear_at(i);
    const double turn = turn_at(a, b, c);
    if (turn == 0) return dot(b - a, c - b) <= 0;  // A repeated corner or a spike has no area, and can always go.
    return turn > 0 && !holds_concave_corner({a, b, c}, concave_);
  }

  void cut(std::uint32_t i) {
    link& corner = links_[i];
    triangles_.insert(triangles_.end(), {corner.previous, i, corner.next});
    links_[corner.previous].next = corner.next;
    links_[corner.next].previous = corner.previous;
    corner.cut = true;
  }
  // [/ears]

  /// A long, thin ear passes many corners, which makes it slow to test; so the narrowest go first. The ears of a small
  /// face go in their order, which cuts a quadrilateral as most programs do.
  int width_class_of(std::uint32_t i) const {
    if (corners_.size() <= small_face) return 0;
    const auto [a, b, c] = ear_at(i);
    return std::ilogb(dot(c - a, c - a));
  }

  void cut_ears() {
    std::priority_queue<candidate, std::vector<candidate>, std::greater<>> queue;
    std::size_t tickets = 0;
    const auto enqueue = [&](std::uint32_t i) {
      links_[i].last_ticket = ++tickets;
      queue.push({width_class_of(i), tickets, i});
    };
    for (std::uint32_t i = 1; i <= links_.size(); ++i) {
      if (!links_[i % links_.size()].cut) enqueue(i % links_.size());
    }
    while (!queue.empty() && !finished()) {
      const auto [width, ticket, i] = queue.top();
      queue.pop();
      if (links_[i].last_ticket != ticket || !is_ear(i)) continue;
      cut(i);
      enqueue(links_[i].next);
      enqueue(links_[i].previous);
    }
  }

  void build_tree(std::span<tree_node> nodes) {
    if (nodes.empty()) return;
    box_2d bounds;
    for (const tree_node& node : nodes) bounds.include(corners_[node.corner]);
    const auto axis = bounds.size().x > bounds.size().y ? &point_2d::x : &point_2d::y;
    const std::size_t middle = nodes.size() / 2;
    std::ranges::nth_element(nodes, nodes.begin() + middle, {},
                             [&](const tree_node& node) { return corners_[node.corner].*axis; });
    nodes[middle].bounds = bounds;
    build_tree(nodes.first(middle));
    build_tree(nodes.subspan(middle + 1));
  }

  bool holds_concave_corner(const ear_corners& ear, std::span<tree_node> nodes) {
    const auto spent = [](std::span<tree_node> range) { return range.empty() || range[range.size() / 2].spent; };
    if (spent(nodes)) return false;
    tree_node& root = nodes[nodes.size() / 2];
    if (!reaches_into(root.bounds, ear)) return false;

    const point_2d& p = corners_[root.corner];
    const bool concave = is_concave(root.corner);
    if (concave && reaches_into({p, p}, ear) && std::ranges::find(ear, p) == ear.end()) return true;
    const auto before = nodes.first(nodes.size() / 2), after = nodes.subspan(nodes.size() / 2 + 1);
    root.spent = !concave && spent(before) && spent(after);
    return holds_concave_corner(ear, before) || holds_concave_corner(ear, after);
  }

  std::vector<point_2d> corners_;  ///< Mirrored if need be, so as to run counter-clockwise.
  std::vector<link> links_;
  std::vector<tree_node> concave_;
  std::vector<std::uint32_t> triangles_;
};

/// Mirrored if need be, so that the outline runs counter-clockwise.
ringed_polygon ringed(std::span<const point_2d> corners, std::span<const std::vector<point_2d>> holes) {
  const double mirror = signed_area(corners) < 0 ? -1 : 1;
  ringed_polygon polygon;
  const auto add_ring = [&](std::span<const point_2d> added, bool is_reversed) {
    index_ring ring(added.size());
    std::iota(ring.begin(), ring.end(), polygon.points.size());
    if (is_reversed) std::ranges::reverse(ring);
    if (ring.size() >= 3) polygon.rings.push_back(std::move(ring));
    for (const point_2d& p : added) polygon.points.push_back(is_finite(p) ? point_2d{p.x * mirror, p.y} : point_2d{});
  };
  add_ring(corners, false);
  for (const std::vector<point_2d>& hole : holes) add_ring(hole, signed_area(hole) * mirror > 0);
  return polygon;
}

/// Whether there are as many triangles as there should be, with the polygon's area between them.
bool fills_exactly(std::span<const std::uint32_t> triangles, const ringed_polygon& polygon) {
  const auto twice_area = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return turn_at(polygon.points[a], polygon.points[b], polygon.points[c]);
  };
  std::size_t corners = 0;
  double whole = 0, covered = 0;
  for (const index_ring& ring : polygon.rings) {
    corners += ring.size();
    for (std::size_t i = 2; i < ring.size(); ++i) whole += twice_area(ring[0], ring[i - 1], ring[i]);
  }
  for (std::size_t i = 0; i < triangles.size(); i += 3) {
    covered += std::abs(twice_area(triangles[i], triangles[i + 1], triangles[i + 2]));
  }
  constexpr double rounding = 1e-9;
  const std::size_t holes = polygon.rings.size() - 1;
  return triangles.size() == 3 * (corners + 2 * holes - 2) && std::abs(covered - whole) <= rounding * whole;
}

}  // namespace

std::vector<std::uint32_t> triangulate(std::span<const point_2d> corners) { return triangulate(corners, {}); }

std::vector<std::uint32_t> triangulate(std::span<const point_2d> corners,
                                       std::span<const std::vector<point_2d>> holes) {
  if (corners.size() < 3) return {};
  if (corners.size() <= small_face && holes.empty()) return ear_clipper{corners}.triangles();
  const ringed_polygon polygon = ringed(corners, holes);
  if (polygon.points.size() > small_face) {
    if (std::vector<std::uint32_t> swept = sweep_into_triangles(polygon); fills_exactly(swept, polygon)) return swept;
  }

  // Ears cope with edges that touch, where a sweep may not.
  const index_ring whole = join_by_slits(polygon);
  std::vector<point_2d> joined;
  for (const std::uint32_t index : whole) joined.push_back(polygon.points[index]);
  std::vector<std::uint32_t> triangles = ear_clipper{joined}.triangles();
  for (std::uint32_t& index : triangles) index = whole[index];
  return triangles;
}

std::vector<std::uint32_t> triangulate(std::span<const point> corners) {
  vector normal;
  for (std::size_t i = 2; i < corners.size(); ++i)
    normal += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);

  // Dropping a coordinate rounds nothing, so corners that were in line stay in line.
  const double x = std::abs(normal.x), y = std::abs(normal.y), z = std::abs(normal.z);
  std::vector<point_2d> shadow;
  shadow.reserve(corners.size());
  for (const point& p : corners) {
    shadow.push_back(z >= x && z >= y ? point_2d{p.x, p.y} : y >= x ? point_2d{p.z, p.x} : point_2d{p.y, p.z});
  }
  return triangulate(shadow);
}

}  // namespace l3d
