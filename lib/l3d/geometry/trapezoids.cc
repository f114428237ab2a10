#include <l3d/geometry/trapezoids.h>
#include <l3d/math/box_2d.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace l3d {
namespace {

struct rising_edge {
  point_2d low, high;
  int winding;

  double x_at(double y) const { return y == high.y ? high.x : lerp(low, high, (y - low.y) / (high.y - low.y)).x; }
};

using edge_pair = std::pair<const rising_edge*, const rising_edge*>;

struct trapezoid {
  edge_pair sides;
  double bottom, top;
};

/// Sorts the edges from left to right just above `bottom`, and says how far up, to `top` at most, that order holds.
double sort_below_first_crossing(std::vector<const rising_edge*>& edges, double bottom, double top, double slack) {
  for (double tried = box_2d::infinity; top < tried;) {
    tried = top;
    std::ranges::stable_sort(edges, {}, [&](const rising_edge* edge) { return edge->x_at((bottom + tried) / 2); });
    for (std::size_t i = 1; i < edges.size(); ++i) {
      const auto gap = [&](double y) { return edges[i]->x_at(y) - edges[i - 1]->x_at(y); };
      const double below = gap(bottom), above = gap(tried);
      if (below >= -slack && above >= -slack) continue;
      const double crossing = bottom + (tried - bottom) * below / (below - above);
      if (crossing > bottom + slack) top = std::min(top, crossing);
    }
  }
  return top;
}

/// Sweeps a line upward. A trapezoid grows for as long as the same two edges bound a stretch of the inside.
std::vector<trapezoid> trapezoids_between(const std::vector<rising_edge>& edges, fill_rule rule, double slack) {
  std::vector<trapezoid> found;
  std::map<edge_pair, std::size_t> latest;
  std::vector<const rising_edge*> active;
  auto waiting = edges.begin();
  for (double y = -box_2d::infinity; waiting != edges.end() || !active.empty();) {
    for (; waiting != edges.end() && waiting->low.y <= y; ++waiting) active.push_back(&*waiting);
    double top = waiting != edges.end() ? waiting->low.y : box_2d::infinity;
    for (const rising_edge* edge : active) top = std::min(top, edge->high.y);
    top = sort_below_first_crossing(active, y, top, slack);

    int winding = 0;
    const rising_edge* left = nullptr;
    for (const rising_edge* edge : active) {
      if (!is_inside(winding, rule)) left = edge;
      winding += edge->winding;
      if (is_inside(winding, rule)) continue;
      const auto [entry, is_new] = latest.try_emplace({left, edge});
      if (is_new || found[entry->second].top != y) {
        entry->second = found.size();
        found.push_back({entry->first, y, y});
      }
      found[entry->second].top = top;
    }
    y = top;
    std::erase_if(active, [y](const rising_edge* edge) { return edge->high.y <= y; });
  }
  return found;
}

}  // namespace

std::vector<point_2d> filling_triangles(const outline& contours, fill_rule rule) {
  std::vector<rising_edge> edges;
  double magnitude = 0;
  contours.for_each_edge([&](const point_2d& from, const point_2d& to) {
    if (from.y != to.y) edges.push_back(from.y < to.y ? rising_edge{from, to, 1} : rising_edge{to, from, -1});
    magnitude = std::max({magnitude, std::abs(to.x), std::abs(to.y)});
  });
  std::ranges::stable_sort(edges, {}, [](const rising_edge& edge) { return edge.low.y; });
  const std::vector<trapezoid> pieces = trapezoids_between(edges, rule, 1e-12 * magnitude);

  // A trapezoid takes in its neighbours' corners, as a corner in the middle of a side would show as a crack.
  std::map<double, std::set<double>> corners_at;
  for (const auto& [sides, bottom, top] : pieces) {
    for (const double y : {bottom, top}) corners_at[y].insert({sides.first->x_at(y), sides.second->x_at(y)});
  }
  std::vector<point_2d> triangles;
  for (const auto& [sides, bottom, top] : pieces) {
    const auto fan = [&](double y, const point_2d& tip) {
      const std::set<double>& xs = corners_at[y];
      for (auto x = xs.find(sides.first->x_at(y)); *x < sides.second->x_at(y); ++x) {
        const point_2d a{*x, y}, b{*std::next(x), y};
        triangles.insert(triangles.end(), {tip, y == bottom ? a : b, y == bottom ? b : a});
      }
    };
    fan(bottom, {sides.first->x_at(top), top});
    fan(top, {sides.second->x_at(bottom), bottom});
  }
  return triangles;
}

}  // namespace l3d
