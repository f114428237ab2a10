#include <l3d/geometry/outline.h>
#include <l3d/geometry/section.h>
#include <l3d/geometry/trapezoids.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace l3d {
namespace {

/// How far apart two points of the mesh may lie and yet be meant as one.
double rounding_of(const std::vector<float3>& positions) {
  box bounds;
  for (const float3& p : positions) {
    if (is_finite(p.as_point())) bounds.include(p.as_point());
  }
  if (bounds.empty()) return 0;
  return 2e-6 * length(bounds.size()) + 2 * std::numeric_limits<float>::epsilon() * distance({}, bounds.center());
}

/// Numbers points, so that those within `tolerance` of each other share a number.
class point_numbers {
 public:
  explicit point_numbers(double tolerance) : cell_{2 * tolerance} {}

  std::size_t size() const { return points_.size(); }
  const point& operator[](std::size_t number) const { return points_[number]; }

  std::size_t number_of(const point& p) {
    if (const auto known = numbers_.find(cell_of(p)); known != numbers_.end()) return known->second;
    const vector reach = vector{cell_, cell_, cell_} / 2;
    for (const point& corner : box{p - reach, p + reach}.corners()) {
      const auto near = numbers_.find(cell_of(corner));
      if (near != numbers_.end() && distance(p, points_[near->second]) <= cell_) {
        return numbers_[cell_of(p)] = near->second;
      }
    }
    points_.push_back(p);
    return numbers_[cell_of(p)] = points_.size() - 1;
  }

 private:
  using cell = std::array<double, 3>;
  cell cell_of(const point& p) const {
    return {std::floor(p.x / cell_), std::floor(p.y / cell_), std::floor(p.z / cell_)};
  }

  double cell_;
  std::vector<point> points_;
  std::map<cell, std::size_t> numbers_;
};

/// The segments in which triangles meet the plane z = 0, joined at their ends.
class cut_graph {
 public:
  explicit cut_graph(double tolerance) : tolerance_{tolerance}, corners_{tolerance}, ends_{tolerance} {}

  void add(std::array<point, 3> triangle) {
    for (point& p : triangle) p = corners_[corners_.number_of(p)];
    std::size_t from = 0, to = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const point &a = triangle[i], &b = triangle[(i + 1) % 3];
      if (is_kept(a) && !is_kept(b)) from = crossing(a, b);
      if (is_kept(b) && !is_kept(a)) to = crossing(b, a);
    }
    if (from == to) return;
    steps_.resize(ends_.size());
    // Steps are taken from the back, so one against a triangle's winding is the last resort.
    steps_[from].push_back({to, used_.size(), true});
    steps_[to].insert(steps_[to].begin(), {from, used_.size(), false});
    used_.push_back(false);
  }

  /// Walks the segments, lifts out a loop whenever the walk meets itself, and backs out of dead ends.
  outline loops() && {
    outline found;
    std::vector<bool> on_walk(steps_.size());
    for (std::size_t start = 0; start < steps_.size(); ++start) {
      std::vector<step> walk{{.to = start}};
      on_walk[start] = true;
      while (!walk.empty()) {
        const std::optional<step> next = take_step_from(walk.back().to);
        if (!next) {
          on_walk[walk.back().to] = false;
          walk.pop_back();
        } else if (!on_walk[next->to]) {
          on_walk[next->to] = true;
          walk.push_back(*next);
        } else {
          std::vector<step> backward{*next};
          for (; walk.back().to != next->to; walk.pop_back()) {
            on_walk[walk.back().to] = false;
            backward.push_back(walk.back());
          }
          add_loop(std::move(backward), found);
        }
      }
    }
    return found;
  }

 private:
  struct step {
    std::size_t to = 0, segment = 0;
    bool with_winding = true;
  };

  bool is_kept(const point& p) const { return p.z > tolerance_; }

  std::size_t crossing(const point& kept, const point& lost) {
    const point p = lost.z >= -tolerance_ ? lost : lerp(kept, lost, kept.z / (kept.z - lost.z));
    return ends_.number_of({p.x, p.y, 0});
  }

  std::optional<step> take_step_from(std::size_t end) {
    while (!steps_[end].empty()) {
      const step next = steps_[end].back();
      steps_[end].pop_back();
      if (used_[next.segment]) continue;
      used_[next.segment] = true;
      return next;
    }
    return std::nullopt;
  }

  /// The loop runs as most of its triangles wind, so a few flipped ones do no harm.
  void add_loop(std::vector<step> loop, outline& found) const {
    if (2 * std::ranges::count(loop, true, &step::with_winding) < std::ssize(loop)) std::ranges::reverse(loop);
    for (const step& each : loop) found.add({ends_[each.to].x, ends_[each.to].y});
    found.end_contour();
  }

  double tolerance_;
  point_numbers corners_, ends_;
  std::vector<std::vector<step>> steps_;  ///< Those that leave each end.
  std::vector<bool> used_;
};

}  // namespace

mesh_data cross_section(const mesh_data& solid, const plane& cut) {
  const double tolerance = rounding_of(solid.positions);
  if (solid.kind != primitive::triangles || !(tolerance > 0)) return {};

  // Seen from behind the plane, x runs to the right and y up.
  const vector x = perpendicular(cut.normal()), y = cross(x, cut.normal());
  const point origin = cut.nearest_point({});
  const auto flattened = [&](const point& p) {
    return point{dot(p - origin, x), dot(p - origin, y), cut.signed_distance(p)};
  };

  cut_graph graph{tolerance};
  const std::size_t corner_count = solid.indices.empty() ? solid.positions.size() : solid.indices.size();
  const auto corner = [&](std::size_t i) {
    return flattened(solid.positions.at(solid.indices.empty() ? i : solid.indices[i]).as_point());
  };
  for (std::size_t i = 0; i + 2 < corner_count; i += 3) {
    const std::array triangle{corner(i), corner(i + 1), corner(i + 2)};
    const auto [lowest, highest] = std::minmax({triangle[0].z, triangle[1].z, triangle[2].z});
    const double margin = 4 * tolerance;  // Joining a corner to its twins may carry it across.
    if (lowest <= margin && highest >= -margin && std::isfinite(triangle[0].z + triangle[1].z + triangle[2].z)) {
      graph.add(triangle);
    }
  }

  mesh_data cap;
  for (const point_2d& p : filling_triangles(std::move(graph).loops(), fill_rule::non_zero)) {
    cap.positions.emplace_back(origin + x * p.x + y * p.y);
  }
  cap.normals.assign(cap.positions.size(), -cut.normal());
  complete(cap);
  return cap;
}

}  // namespace l3d
