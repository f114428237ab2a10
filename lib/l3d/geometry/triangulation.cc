#include <l3d/geometry/polygon.h>
#include <l3d/geometry/triangulation.h>
#include <l3d/math/box_2d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <tuple>

namespace l3d {
namespace {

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
    std::size_t last_queued = 0;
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

  void cut_ears() {
    // A cut sends its neighbours to the back of the queue, which keeps triangles small.
    std::vector<std::uint32_t> queue;
    const auto enqueue = [&](std::uint32_t i) {
      links_[i].last_queued = queue.size();
      queue.push_back(i);
    };
    for (std::uint32_t i = 1; i <= links_.size(); ++i) enqueue(i % links_.size());
    for (std::size_t front = 0; front < queue.size() && !finished(); ++front) {
      const std::uint32_t i = queue[front];
      if (links_[i].cut || links_[i].last_queued != front || !is_ear(i)) continue;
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

/// A counter-clockwise ring of indices into `points`, into which clockwise holes are let by slits.
struct slit_polygon {
  std::span<const point_2d> points;
  std::vector<std::uint32_t> ring;

  const point_2d& at(std::size_t place) const { return points[ring[place % ring.size()]]; }

  /// A corner that was slit before is in the ring twice, and only one of its two angles faces `p`.
  bool faces(std::size_t place, const point_2d& p) const {
    const point_2d &a = at(place + ring.size() - 1), &b = at(place), &c = at(place + 1);
    const bool left_of_first = turn_at(a, b, p) >= 0, left_of_second = turn_at(b, c, p) >= 0;
    return turn_at(a, b, c) > 0 ? left_of_first && left_of_second : left_of_first || left_of_second;
  }

  /// The place of a corner that `p` can see: an end of the first edge to its right, or what hides that end.
  std::size_t visible_from(const point_2d& p) const {
    std::size_t best = 0;
    point_2d hit{box_2d::infinity, p.y};
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const point_2d &a = at(i), &b = at(i + 1);
      if (a.y > p.y || b.y < p.y || a.y == b.y) continue;
      const double x = b.y == p.y ? b.x : lerp(a, b, (p.y - a.y) / (b.y - a.y)).x;
      if (x < p.x || x >= hit.x) continue;
      hit.x = x;
      best = a.y == p.y || (b.y != p.y && a.x > b.x) ? i : (i + 1) % ring.size();
    }
    const ear_corners view = at(best).y > p.y ? ear_corners{p, hit, at(best)} : ear_corners{p, at(best), hit};
    const auto rank = [&](std::size_t i) {
      return std::tuple{!faces(i, p), std::abs(at(i).y - p.y) / (at(i).x - p.x), at(i).x};
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (reaches_into({at(i), at(i)}, view) && rank(i) < rank(best)) best = i;
    }
    return best;
  }

  /// The hole starts at its rightmost corner, and those further right have been let in already.
  void let_in(std::vector<std::uint32_t> hole) {
    const std::size_t place = visible_from(points[hole.front()]);
    hole.insert(hole.end(), {hole.front(), ring[place]});
    ring.insert(ring.begin() + place + 1, hole.begin(), hole.end());
  }
};

}  // namespace

std::vector<std::uint32_t> triangulate(std::span<const point_2d> corners) {
  if (corners.size() < 3) return {};
  return ear_clipper{corners}.triangles();
}

std::vector<std::uint32_t> triangulate(std::span<const point_2d> corners,
                                       std::span<const std::vector<point_2d>> holes) {
  if (corners.size() < 3) return {};
  const double mirror = signed_area(corners) < 0 ? -1 : 1;
  std::vector<point_2d> points;
  const auto add_ring = [&](std::span<const point_2d> added) {
    std::vector<std::uint32_t> ring(added.size());
    std::iota(ring.begin(), ring.end(), points.size());
    for (const point_2d& p : added) points.push_back(is_finite(p) ? point_2d{p.x * mirror, p.y} : point_2d{});
    return ring;
  };
  const auto x_of = [&](std::uint32_t i) { return points[i].x; };

  slit_polygon whole{.ring = add_ring(corners)};
  std::vector<std::vector<std::uint32_t>> rings;
  for (const std::vector<point_2d>& hole : holes) {
    std::vector<std::uint32_t> ring = add_ring(hole);
    if (ring.size() < 3) continue;
    if (signed_area(hole) * mirror > 0) std::ranges::reverse(ring);
    std::ranges::rotate(ring, std::ranges::max_element(ring, {}, x_of));
    rings.push_back(std::move(ring));
  }
  std::ranges::sort(rings, std::greater{}, [&](const auto& ring) { return x_of(ring.front()); });
  whole.points = points;
  for (std::vector<std::uint32_t>& ring : rings) whole.let_in(std::move(ring));

  std::vector<point_2d> joined(whole.ring.size());
  for (std::size_t i = 0; i < joined.size(); ++i) joined[i] = whole.at(i);
  std::vector<std::uint32_t> triangles = triangulate(joined);
  for (std::uint32_t& index : triangles) index = whole.ring[index];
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
